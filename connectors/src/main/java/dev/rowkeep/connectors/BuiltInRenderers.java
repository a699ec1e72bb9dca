package dev.rowkeep.connectors;

import dev.rowkeep.connectors.render.CommandRenderer;
import dev.rowkeep.connectors.render.DesignRenderer;
import dev.rowkeep.connectors.render.FileRenderer;
import dev.rowkeep.connectors.render.Json2VideoRenderer;
import dev.rowkeep.connectors.render.VideoRenderer;
import dev.rowkeep.connectors.render.WebhookRenderer;
import dev.rowkeep.spi.render.Renderer;
import java.util.List;

/** The renderers that come with Rowkeep. */
public final class BuiltInRenderers {
  private BuiltInRenderers() {}

  public static List<Renderer> all() {
    return List.of(
        new DesignRenderer(),
        new FileRenderer(),
        new VideoRenderer(),
        new WebhookRenderer(),
        new Json2VideoRenderer(),
        new CommandRenderer());
  }
}
