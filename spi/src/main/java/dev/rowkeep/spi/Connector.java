package dev.rowkeep.spi;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A kind of origin. It only discovers and reads; comparing and storing belong to the engine. */
public interface Connector {
  /** A short stable word, such as {@code file} or {@code postgresql}. */
  String kind();

  /** Whether this connector reads that source. The first connector that does gets it. */
  boolean accepts(SourceConfig config);

  List<Setting> settings();

  /** An address for an empty form to show. One that ends in a colon is filled in. */
  default String example() {
    return kind() + ":";
  }

  /**
   * The settings that a form shows at once, by default up to the first secret; it folds the rest.
   */
  default Set<String> usualSettings() {
    Set<String> names = new HashSet<>();
    for (Setting setting : settings()) {
      names.add(setting.name());
      if (setting.kind() == Setting.Kind.SECRET || setting.kind() == Setting.Kind.SECRET_FILE) {
        break;
      }
    }
    return names;
  }

  /** By the setting's name, or {@link Prompt#ADDRESS}. A form words the others by name and help. */
  default Map<String, Prompt> prompts() {
    return Map.of();
  }

  /**
   * Whether reading this source can open this machine's files or start its programs. Nobody can set
   * up such a source over HTTP, so a connector that only calls out must say so.
   */
  default boolean reachesThisMachine(SourceConfig config) {
    return true;
  }

  /**
   * All in the config that decides who receives its secrets. When an edit over HTTP changes it, the
   * secrets must be given again.
   */
  default List<String> destination(SourceConfig config) {
    return List.of(config.address(), new TreeMap<>(config.settings()).toString());
  }

  /** The config to keep: one that means the same from any working folder. */
  default SourceConfig anchor(SourceConfig config, Path workingFolder) {
    return config;
  }

  /**
   * Looks at the origin once, when a connection is made, and returns the config with what it
   * noticed added to the settings. It changes nothing that the user gave.
   */
  default SourceConfig connect(SourceConfig config, SourceContext context) {
    return config;
  }

  /** Contacts nothing yet. One source serves one run, on one thread; the caller closes it. */
  Source open(SourceConfig config, SourceContext context);
}
