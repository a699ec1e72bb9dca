package dev.rowkeep.spi;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** What the engine lends a source for one run. */
public interface SourceContext {
  /**
   * Starts the name under which an SSH server's key is {@link #settle settled}. Such a choice is
   * saved at once, and outlasts a change of the address.
   */
  String HOST_KEY_OF = "host key of ";

  Http http();

  /** A new path for scratch data, removed when the run ends. */
  Path newSpoolFile();

  /** The streams in a file: a workbook's sheets, or else the lone one. */
  List<StreamInfo> streamsIn(SpooledFile file);

  /** For a source that must look into an xlsx file before it hands it over. */
  default WorkbookView workbook(SpooledFile file) {
    throw new UnsupportedOperationException("This context reads no workbooks.");
  }

  /** The names of the streams that the connection has from earlier runs. It asks the store. */
  default List<String> knownStreams() {
    return List.of();
  }

  /** The home folder, where the operator puts such things as JDBC drivers. */
  Path home();

  /** Stores a credential that the origin has replaced, at once and however the run ends. */
  void replaceSetting(String name, String value);

  /** What {@link #settle} was last told under this name, in this run or an earlier one. */
  default Optional<String> settled(String name) {
    return Optional.empty();
  }

  /**
   * Remembers a choice that the origin's replies have settled, such as a tab's id; "" forgets it.
   * It is saved on the connection when a run syncs a table, and lasts until the address changes.
   * Users see the name and the value, so neither may be secret.
   */
  default void settle(String name, String value) {}

  /** Adds to the run's log, from any thread. The engine bounds the log and hides secrets in it. */
  void log(String text);

  /** Keeps a text out of the run's log and errors, as the values of secret settings are. */
  void hide(String secret);

  Progress progress();

  Clock clock();
}
