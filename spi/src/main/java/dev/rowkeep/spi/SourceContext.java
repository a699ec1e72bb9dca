package dev.rowkeep.spi;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/** What the engine lends a source for one run. */
public interface SourceContext {
  Http http();

  /** A new path for scratch data, removed when the run ends. */
  Path newSpoolFile();

  /** The streams in a file: a workbook's sheets, or else the lone one. */
  List<StreamInfo> streamsIn(SpooledFile file);

  /** Where users put JDBC drivers. It need not exist. */
  Path driversFolder();

  /** Stores a credential that the origin has replaced, at once and however the run ends. */
  void replaceSetting(String name, String value);

  Progress progress();

  Clock clock();
}
