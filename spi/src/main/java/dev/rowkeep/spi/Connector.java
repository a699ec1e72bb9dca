package dev.rowkeep.spi;

import java.nio.file.Path;
import java.util.List;

/** A kind of origin. It only discovers and reads; comparing and storing belong to the engine. */
public interface Connector {
  /** A short stable word, such as {@code file} or {@code postgresql}. */
  String kind();

  /** Whether this connector reads that source. The first connector that does gets it. */
  boolean accepts(SourceConfig config);

  List<Setting> settings();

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
