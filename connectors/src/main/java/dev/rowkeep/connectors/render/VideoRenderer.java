package dev.rowkeep.connectors.render;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Renderer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a short MP4 of a product from its picture, title and price, through ffmpeg. */
public final class VideoRenderer implements Renderer {
  private static final String COLOUR = "colour";
  private static final String PROGRAM = "ffmpeg";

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
        Setting.of(COLOUR, Setting.Kind.TEXT, "The colour behind the video's text, like #14213d."),
        Setting.of(PROGRAM, Setting.Kind.TEXT, "Where ffmpeg is, if it is not on the PATH."),
        DurationSettings.LIMIT);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of();
  }

  @Override
  public Set<String> operatorSettings() {
    return Set.of(PROGRAM);
  }

  @Override
  public Blueprint inspect(Map<String, String> settings, Http http, Path workingFolder) {
    DurationSettings.limit(settings);
    String program = settings.getOrDefault(PROGRAM, PROGRAM);
    return new Blueprint(
        Integer.toString(colour(settings)),
        List.of(
            variable("picture", "image", "photo", "image url", "picture url", "img", "thumbnail"),
            variable("title", "name", "product", "product name"),
            variable("price", "unit price", "sale price", "amount")),
        program.contains("/")
            ? Map.of(PROGRAM, workingFolder.resolve(program).toString())
            : Map.of());
  }

  @Override
  public Maker open(Map<String, String> settings, Http http) {
    return new ProductVideo(
        http,
        settings.getOrDefault(PROGRAM, PROGRAM),
        colour(settings),
        DurationSettings.limit(settings));
  }

  private static Blueprint.Variable variable(String name, String... aliases) {
    return new Blueprint.Variable(name, true, false, List.of(aliases));
  }

  private static int colour(Map<String, String> settings) {
    String colour = settings.getOrDefault(COLOUR, "14213d").strip().replaceFirst("^#", "");
    if (!colour.matches("\\p{XDigit}{6}")) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The colour is not six hexadecimal digits.",
          "Write it like #14213d.");
    }
    return Integer.parseInt(colour, 16);
  }
}
