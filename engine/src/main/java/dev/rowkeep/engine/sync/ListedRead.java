package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.read.FileSet;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a listing of files means for a table, before any is parsed.
 *
 * @param isSpent whether all that it lists has been appended before
 */
public record ListedRead(String fingerprint, boolean isSpent, List<Warning> warnings) {
  /** In append, it leaves in {@code files} only those that are new to the table. */
  public static ListedRead of(RunContext context, StreamChoice stream, Table table, FileSet files) {
    List<Warning> warnings = new ArrayList<>(files.warnings());
    if (stream.mode() != Mode.APPEND) {
      files.requireAny();
      return new ListedRead(files.fingerprint(), false, warnings);
    }
    if (files.listed().isEmpty() && !table.exists()) {
      warnings.add(
          new Warning("no-files", files.noMatch() + " The first one will make the table."));
    }
    Optional<String> batch = new AppendedFiles(context, table, files).narrow();
    return new ListedRead(batch.orElse(""), batch.isEmpty(), warnings);
  }
}
