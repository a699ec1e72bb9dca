package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.ColumnDrift;
import dev.rowkeep.spi.Mode;
import java.util.List;

/** A stream's columns as its source describes them in this run. */
record SourceColumns(StreamChoice stream, List<String> definitions) {
  /** What a cursor is saved with. */
  List<String> now() {
    return definitions.isEmpty() ? namesAndTypes() : definitions;
  }

  ColumnDrift since(Checkpoint.Cursor cursor, Table table) {
    List<String> then = cursor.columns();
    if (then != null) {
      return ColumnDrift.between(then, now());
    }
    // Store format 7 did not watch a database's columns, so its table may have missed a change.
    if (definitions.isEmpty()) {
      return ColumnDrift.NONE;
    }
    if (stream.mode() == Mode.INCREMENTAL_DEDUP) {
      return ColumnDrift.ALTERED;
    }
    return ColumnDrift.between(
        table.columns().stream()
            .filter(column -> !column.isMissing())
            .map(column -> column.origin() + " " + column.format().declared())
            .toList(),
        namesAndTypes());
  }

  private List<String> namesAndTypes() {
    return stream.info().fields().stream().map(field -> field.name() + " " + field.type()).toList();
  }
}
