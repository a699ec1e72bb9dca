package dev.rowkeep.spi.render;

import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A way to make something from a row. Choosing rows and keeping outputs belong to the engine. */
public interface Renderer {
  /** What the engine and its users need to know before a batch. */
  enum Trait {
    /** Each render costs money, so a batch asks first. */
    BILLED,
    /** Each takes microseconds and may be repeated freely, so they are taken on by the thousand. */
    INSTANT,
    /** It takes whatever variables it is given. */
    ANY_VARIABLES,
    /** Its service has templates to choose from: see {@link Renderer#choices}. */
    LISTS_TEMPLATES
  }

  /** A short stable word. The setting of the same name chooses this renderer, and is needed. */
  String kind();

  /** Its name in the web app. */
  String title();

  /** What it makes, in a sentence. */
  String summary();

  List<Setting> settings();

  Set<Trait> traits();

  /** The settings that name a program, a path or where a key goes. Nobody gives them over HTTP. */
  default Set<String> operatorSettings() {
    return Set.of();
  }

  /** The settings that follow from the name of the file that the main setting was read from. */
  default Map<String, String> impliedBy(String fileName) {
    return Map.of();
  }

  /** The values that the main setting can take at a service, with a label for each. */
  default Map<String, String> choices(Map<String, String> settings, Http http) {
    return Map.of();
  }

  /** The text that one of the main setting's own choices stands for, for users to copy. */
  default String textOf(String choice) {
    return choice;
  }

  /** Gives the reason why a row's values cannot be rendered, if there is one. */
  interface TextCheck {
    Optional<String> objection(Map<String, String> values);
  }

  /**
   * Asked about each due row that has other characters than ASCII. An objection makes it invalid.
   */
  default Optional<TextCheck> textCheck(Map<String, String> settings) {
    return Optional.empty();
  }

  /** Checks the settings when a template is saved. It makes nothing and costs nothing. */
  Blueprint inspect(Map<String, String> settings, Http http, Path workingFolder);

  /** Contacts nothing yet. The settings include those that {@link #inspect} added. */
  Maker open(Map<String, String> settings, Http http);
}
