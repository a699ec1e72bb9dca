package dev.rowkeep.engine.history;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Remembered;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.RenameHint;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.engine.sync.run.OwnRuns;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes one column of two when the user says that the source only renamed it. */
public final class Renames {
  private final Store store;
  private final Remembered<Table, List<Suggestion>> suggested;
  private final OwnRuns runs;
  private final List<Attachment> attachments;

  /**
   * @param column the user's name for the column that vanished
   * @param header what the source seems to call it now
   */
  public record Suggestion(String column, String header, int percent, String message) {}

  public Renames(Store store, OwnRuns runs, List<Attachment> attachments) {
    this.attachments = attachments;
    this.store = store;
    suggested = new Remembered<>(store, (sql, table) -> suggestions(sql, table));
    this.runs = runs;
  }

  public List<Suggestion> suggestions(String table) {
    return store.read(sql -> suggestions(sql, TableRef.find(sql, table).table()));
  }

  /** For a table that the caller has just read. */
  public List<Suggestion> suggestions(Table table) {
    return suggested.get(table);
  }

  private static List<Suggestion> suggestions(Sql sql, Table table) {
    return RenameHint.of(sql, table.id()).stream()
        .filter(hint -> stillStands(sql, table, hint))
        .map(
            hint ->
                new Suggestion(
                    table.column(hint.column()).name(),
                    hint.header(),
                    hint.percent(),
                    hint.sentence(table)))
        .toList();
  }

  /** The user says that they are different columns. */
  public void dismiss(String table, String column) {
    store.change(
        sql -> {
          Table found = TableRef.find(sql, table).table();
          RenameHint.forget(sql, found.id(), found.column(column).number());
        });
  }

  /**
   * The column keeps its number, name and type, and follows the header from now on. The table has
   * no column for that header yet if the sync that brought it failed or was held.
   */
  public Run repair(String table, String column, String header) {
    return LockedTable.on(
        store,
        table,
        target -> {
          Table before = target.table();
          Column kept = before.column(column);
          Column twin =
              ColumnLookup.byOrigin(
                      before.columns().stream().filter(other -> !other.equals(kept)).toList(),
                      header)
                  .orElse(null);
          target.stream().requireConnected();
          if (twin == null) {
            requireSeen(before, kept, header);
          } else {
            requireSuccessor(kept, twin);
          }
          Column renamed = kept.withOrigin(twin == null ? header : twin.origin()).withAbsence(null);
          return runs.run(
              target,
              Run.Cause.REPAIR,
              (work, stamp) -> {
                OwnRuns.Effect merged = merge(work, target, kept, renamed, twin, stamp);
                return new OwnRuns.Effect(
                    merged.after(),
                    merged.counts(),
                    List.of(
                        new Warning(
                            "column-repaired",
                            "The column %s now follows the header %s."
                                .formatted(
                                    Words.quote(kept.name()), Words.quote(renamed.origin())))),
                    sql -> {
                      if (twin != null) {
                        attachments.forEach(
                            each -> each.mergeColumn(sql, before, twin.number(), kept.number()));
                      }
                      merged.writes().accept(sql);
                      RenameHint.forget(sql, before.id(), kept.number());
                    });
              });
        });
  }

  private static boolean stillStands(Sql sql, Table table, RenameHint hint) {
    Optional<Column> old = table.findColumn(hint.column());
    Optional<Column> twin =
        table.columns().stream().filter(column -> column.origin().equals(hint.header())).findAny();
    if (old.isEmpty() || twin.isPresent()) {
      return old.filter(Column::isMissing).isPresent()
          && twin.filter(column -> !column.isMissing()).isPresent();
    }
    return sql.number(
            "SELECT count(*) FROM rowkeep.stream_results JOIN rowkeep.runs ON id = run_id"
                + " WHERE stream_id = ? AND run_id >= ? AND outcome IN ('applied', 'unchanged') AND cause <> 'repair'",
            table.id(),
            hint.run())
        == 0;
  }

  /**
   * A mistyped header would make the column vanish at the next sync, so a read must have had it.
   */
  private void requireSeen(Table table, Column kept, String header) {
    boolean seen =
        store.read(
            sql ->
                RenameHint.of(sql, table.id()).stream().anyMatch(h -> h.header().equals(header)));
    boolean blocksSyncs = table.identity().key().contains(kept.number());
    if (header.isBlank() || !(seen || blocksSyncs)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The source has sent no column %s.".formatted(Words.quote(header)),
          "Sync first, or check the spelling against the likely renames.");
    }
  }

  private static void requireSuccessor(Column kept, Column twin) {
    if (!kept.isMissing() || twin.isMissing()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          kept.isMissing()
              ? "The source does not send %s either.".formatted(Words.quote(twin.name()))
              : "The source still sends %s.".formatted(Words.quote(kept.name())),
          "Name first the column that vanished, and then the header that took its place.");
    }
  }

  private static OwnRuns.Effect merge(
      WorkArea work,
      TableRef target,
      Column kept,
      Column renamed,
      @Nullable Column twin,
      Stamp stamp) {
    Table before = target.table();
    List<Integer> key =
        before.identity().key().stream()
            .map(number -> twin != null && number == twin.number() ? kept.number() : number)
            .toList();
    Table wanted =
        before
            .withColumns(
                before.columns().stream()
                    .filter(column -> !column.equals(twin))
                    .map(column -> column.equals(kept) ? renamed : column)
                    .toList())
            .withRows(new Table.Identity(before.identity().mode(), key), before.tally());
    StoredRows stored = new StoredRows(work, before);
    // An orphan can now be the double of a live row, and must queue behind it.
    Rewrite rewrite = new Rewrite(work, target, stamp);
    rewrite.wantRequeued(
        wanted,
        "(SELECT * REPLACE (%s AS %s) FROM (SELECT %s FROM %s))"
            .formatted(
                twin == null ? kept.textName() : mergedCell(before, kept, twin),
                kept.textName(),
                stored.asText(before.columns()),
                stored.whole()));
    return rewrite.ofAll(wanted);
  }

  /** A row that has not been sent under the new header has its value under the old one. */
  private static String mergedCell(Table table, Column kept, Column twin) {
    Mode mode = table.identity().mode();
    Stamp renamedAt = new Stamp(requireNonNull(kept.absence()).since(), null);
    String sentSince =
        mode == Mode.APPEND || mode.needsCursor()
            ? "_rk_changed_at >= " + renamedAt.timeSql()
            : "TRUE";
    return "CASE WHEN NOT _rk_orphaned AND %s THEN %s ELSE coalesce(%2$s, %s) END"
        .formatted(sentSince, twin.textName(), kept.textName());
  }
}
