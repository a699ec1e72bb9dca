package dev.rowkeep.connectors.render;

import dev.rowkeep.connectors.render.design.Palette;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Renderer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The product design as a small MP4, with three variables that every row must fill. */
public final class VideoRenderer implements Renderer {
  private static final List<String> VARIABLES = List.of("picture", "title", "price");

  private final DesignRenderer designs = new DesignRenderer();

  @Override
  public String kind() {
    return "video";
  }

  @Override
  public String title() {
    return "Product video";
  }

  @Override
  public String summary() {
    return "A short MP4 from a picture, a title and a price. It needs no account.";
  }

  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.of(kind(), Setting.Kind.FLAG, "A short MP4 of a picture, a title and a price."),
        DesignRenderer.COLOUR,
        DesignRenderer.PROGRAM,
        DurationSettings.LIMIT);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of();
  }

  @Override
  public Set<String> operatorSettings() {
    return Set.of(DesignRenderer.PROGRAM.name());
  }

  @Override
  public Blueprint inspect(Map<String, String> settings, Http http, Path workingFolder) {
    Blueprint product = designs.inspect(asDesign(settings), http, workingFolder);
    // The colour alone, as stored templates have it, so that saving one again makes no row due.
    int colour =
        Palette.parse(settings.getOrDefault(DesignRenderer.COLOUR.name(), "14213d")).getRGB()
            & 0xffffff;
    return new Blueprint(
        Integer.toString(colour),
        product.variables().stream()
            .filter(variable -> VARIABLES.contains(variable.name()))
            .map(
                variable ->
                    new Blueprint.Variable(variable.name(), true, false, variable.aliases()))
            .toList(),
        product.added());
  }

  @Override
  public Optional<TextCheck> textCheck(Map<String, String> settings) {
    return designs.textCheck(asDesign(settings));
  }

  @Override
  public Maker open(Map<String, String> settings, Http http) {
    return designs.open(asDesign(settings), http);
  }

  private static Map<String, String> asDesign(Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    all.putAll(
        Map.of(
            DesignRenderer.KIND,
            "product",
            DesignRenderer.AS,
            "mp4",
            DesignRenderer.SIZE,
            "720x720"));
    return all;
  }
}
