package dev.rowkeep.connectors.render;

import dev.rowkeep.connectors.render.design.Artwork;
import dev.rowkeep.connectors.render.design.Size;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Renderer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Draws a design of layers for each row, as a picture, a page or a video. */
public final class DesignRenderer implements Renderer {
  static final String KIND = "design";
  static final String AS = "as";
  static final String SIZE = "size";
  static final Setting COLOUR =
      Setting.of("colour", Setting.Kind.TEXT, "The main colour, like #14213d.");
  static final Setting PROGRAM =
      Setting.of("ffmpeg", Setting.Kind.TEXT, "Where ffmpeg is, if it is not on the PATH.");

  private static final String ACCENT = "accent";
  private static final String LOGO = "logo";
  private static final String LOGO_FILE = "logo-file";
  private static final String ACTION = "action";

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public String title() {
    return "Picture or video";
  }

  @Override
  public String summary() {
    return "A price tag, a product post, a sale or a badge, as PNG, JPEG, PDF or MP4.";
  }

  @Override
  public List<Setting> settings() {
    return List.of(
        new Setting(
            KIND,
            Setting.Kind.FILE,
            "A file of layers to draw, or a built-in design.",
            Artwork.BUILT_IN),
        new Setting(
            AS,
            Setting.Kind.TEXT,
            "What to make of the design.",
            Stream.of(DesignMaker.Form.values()).map(Slugs::of).toList()),
        Setting.of(SIZE, Setting.Kind.TEXT, "square, story, wide, or pixels such as 1200x630."),
        COLOUR,
        Setting.of(ACCENT, Setting.Kind.TEXT, "The colour of prices and buttons, like #fca311."),
        Setting.of(LOGO, Setting.Kind.TEXT, "The web address of your logo."),
        Setting.of(LOGO_FILE, Setting.Kind.TEXT, "The path of your logo, in place of an address."),
        Setting.of(ACTION, Setting.Kind.TEXT, "A call to action, such as 'Shop now'."),
        PROGRAM,
        DurationSettings.LIMIT);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of();
  }

  @Override
  public Set<String> operatorSettings() {
    return Set.of(PROGRAM.name(), LOGO_FILE);
  }

  @Override
  public String textOf(String choice) {
    return Artwork.textOf(choice);
  }

  @Override
  public Blueprint inspect(Map<String, String> given, Http http, Path workingFolder) {
    Map<String, String> added = new HashMap<>();
    for (String name : operatorSettings()) {
      String path = given.get(name);
      if (path != null && (name.equals(LOGO_FILE) || path.contains("/"))) {
        added.put(name, workingFolder.resolve(path).toString());
      }
    }
    Map<String, String> settings = new HashMap<>(given);
    settings.putAll(added);
    DesignMaker maker = maker(settings, http);
    if (!settings.getOrDefault(LOGO, "").matches("(?is)(https?://.+)?")) {
      throw invalid(
          "The logo is not a web address.",
          "Give a link that starts with https://, or a path as logo-file.");
    }
    maker
        .artwork()
        .objection(Map.of())
        .ifPresent(
            reason -> {
              throw invalid("The design or its call to action cannot be drawn.", reason);
            });
    String logoFile = settings.get(LOGO_FILE);
    if (logoFile != null) {
      maker.artwork().checkLogoFile();
    }
    List<Object> design =
        List.of(
            textOf(settings.getOrDefault(KIND, "")),
            maker.form(),
            size(settings),
            Stream.of(COLOUR.name(), ACCENT, LOGO, ACTION)
                .map(name -> settings.getOrDefault(name, ""))
                .toList(),
            logoFile == null ? "" : digest(logoFile));
    return new Blueprint(design.toString(), maker.artwork().variables(), added);
  }

  @Override
  public Optional<TextCheck> textCheck(Map<String, String> settings) {
    // Colours and sizes may be variables of an environment that is not at hand, and do not matter.
    Artwork artwork =
        new Artwork(
            textOf(settings.getOrDefault(KIND, "")),
            Size.parse("square"),
            new Artwork.Brand(null, null, "", false, ""));
    return Optional.of(artwork::objection);
  }

  @Override
  public Maker open(Map<String, String> settings, Http http) {
    return maker(settings, http);
  }

  private DesignMaker maker(Map<String, String> settings, Http http) {
    DesignMaker.Form form =
        Slugs.parse(
            DesignMaker.Form.class,
            settings.getOrDefault(AS, "png").replaceFirst("(?i)jpeg", "jpg"),
            "kind of output");
    Size size = size(settings);
    if (form == DesignMaker.Form.MP4 && (size.width() % 2 != 0 || size.height() % 2 != 0)) {
      throw invalid(
          "A video's width and height must be even.", "Add a pixel to the one that is not.");
    }
    Artwork.Brand brand =
        new Artwork.Brand(
            settings.get(COLOUR.name()),
            settings.get(ACCENT),
            settings.getOrDefault(LOGO_FILE, settings.getOrDefault(LOGO, "")).strip(),
            settings.containsKey(LOGO_FILE),
            settings.getOrDefault(ACTION, ""));
    return new DesignMaker(
        new Artwork(textOf(settings.getOrDefault(KIND, "")), size, brand),
        form,
        new Film(
            settings.getOrDefault(PROGRAM.name(), PROGRAM.name()),
            DurationSettings.limit(settings)),
        http);
  }

  private static Size size(Map<String, String> settings) {
    return Size.parse(settings.getOrDefault(SIZE, "square"));
  }

  private static UUID digest(String file) {
    try {
      return UUID.nameUUIDFromBytes(Files.readAllBytes(Path.of(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static RowkeepException invalid(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }
}
