package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Privacy;
import dev.rowkeep.engine.connection.PrivacyRules;
import dev.rowkeep.engine.connection.SourceRead;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.Warning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A look at one read of a stream, with nothing compared or saved.
 *
 * @param columns those that were sent, as the table has them or would name them
 * @param rows the first few, as the origin spelled them; empty text for NULL
 * @param keys the columns that would make a good key, best first
 */
public record Sample(
    List<Column> columns,
    List<List<String>> rows,
    long total,
    List<Column> keys,
    String dialect,
    List<Warning> warnings,
    Repeats repeats) {
  private static final int ROWS = 6;

  /** How many rows the stream's key would leave out, and the first few of them. */
  public record Repeats(long count, List<List<String>> rows) {
    public static final Repeats NONE = new Repeats(0, List.of());
  }

  public static Sample read(OpenSource source, StreamChoice stream, Table table, Store store) {
    try (SourceRead read = source.read(stream, Extent.ALL, null);
        WorkArea work = store.openWorkArea()) {
      read.intake().expect(table.columns().stream().map(Column::origin).toList());
      Staged staged = read.intakeIn(work).stage(work.sql(), SentRows.STAGE);
      if (!table.exists()) {
        List<String> names = Privacy.namesOf(staged.fields());
        for (String name : stream.privacy().names()) {
          if (names.stream().noneMatch(column -> Privacy.covers(name, column))) {
            throw PrivacyRules.noSuchColumn(name, names);
          }
        }
      }
      Shape shape = shape(stream, table, staged);
      List<Column> columns = shape.sent();
      return new Sample(
          columns,
          firstRows(work.sql(), shape.cells(columns), "TRUE"),
          staged.rows(),
          KeySuggestions.find(work.sql(), shape),
          staged.dialect(),
          staged.warnings(),
          repeats(work.sql(), stream, shape));
    }
  }

  /** The columns that a read with these headers would give the table. */
  public static List<Column> columnsFor(List<String> headers, StreamChoice stream, Table table) {
    List<Field> fields = headers.stream().map(Field::untyped).toList();
    return shape(stream, table, Staged.own(fields, 0)).sent();
  }

  private static Shape shape(StreamChoice stream, Table table, Staged staged) {
    // As if appending, so that a key or cursor that has gone missing does not stop the look.
    StreamChoice.Choices plain = StreamChoice.Choices.of(Mode.APPEND);
    StreamChoice keyless =
        new StreamChoice(stream.id(), stream.table(), stream.info(), stream.presence(), plain);
    return new Shape(table, staged, new Rules(keyless, Extent.ALL, false), Instant.EPOCH);
  }

  /** Among several files, a key that comes again is a newer version of its row. */
  private static Repeats repeats(Sql sql, StreamChoice stream, Shape shape) {
    List<Column> key =
        stream.keyInUse().stream()
            .flatMap(name -> ColumnLookup.byOrigin(shape.sent(), name).stream())
            .toList();
    if (key.isEmpty() || shape.read().files().size() > 1) {
      return Repeats.NONE;
    }
    long count =
        sql.run(
            """
      CREATE OR REPLACE TEMP TABLE repeated AS SELECT line FROM (SELECT rowid AS line, %s AS key FROM %s)
      WHERE key IS NOT NULL QUALIFY row_number() OVER (PARTITION BY key ORDER BY line) > 1"""
                .formatted(RowHashes.ofKey(shape.cells(key), stream.info()), SentRows.STAGE));
    return new Repeats(
        count, firstRows(sql, shape.cells(shape.sent()), "rowid IN (FROM repeated)"));
  }

  private static List<List<String>> firstRows(Sql sql, List<String> cells, String condition) {
    if (cells.isEmpty()) {
      return List.of();
    }
    return sql.list(
        "SELECT %s FROM %s WHERE %s ORDER BY rowid LIMIT %d"
            .formatted(String.join(", ", cells), SentRows.STAGE, condition, ROWS),
        row -> {
          List<String> texts = new ArrayList<>();
          for (int i = 1; i <= cells.size(); i++) {
            texts.add(Objects.requireNonNullElse(row.getString(i), ""));
          }
          return texts;
        });
  }
}
