package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.staging.OpenEnd;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.spi.FileChoice;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Tells a file that was cut inside a row from one that merely lacks a final line break. */
final class CutFile {
  private static final String GONE = "NOT _rk_orphaned AND change IN ('orphaned', 'deleted')";
  private static final int QUOTED_CHARS = 60;

  private final Queries changedRows;
  private final Plan plan;
  private final Guard.Stored stored;
  private final OpenEnd end;
  private final List<String> cells;

  CutFile(Queries changedRows, Plan plan, Guard.Stored stored, OpenEnd end) {
    this.changedRows = changedRows;
    this.plan = plan;
    this.stored = stored;
    this.end = end;
    this.cells = end.cells();
  }

  Optional<Objection> objection() {
    if (cells.isEmpty() || !looksCut()) {
      return Optional.empty();
    }
    String row = String.join(", ", cells);
    return Optional.of(
        Objection.exactly(
            "the file%s seems cut off inside its last row (%s)"
                .formatted(
                    end.file() == null ? "" : " '" + end.file() + "'",
                    Words.quote(
                        row.length() > QUOTED_CHARS
                            ? "…" + row.substring(row.length() - QUOTED_CHARS)
                            : row))));
  }

  private boolean looksCut() {
    Integer lastTime = plan.before().checkpoint().accepted().openCells();
    boolean endedWhole = lastTime == null || lastTime == 0;
    // A footer is short every time.
    boolean newlyShort = end.isShort() && lastTime != null && lastTime != cells.size();
    // A folder's new file has no earlier rows to show what it lacks.
    if (end.file() != null && newlyShort && plan.counts().changesRows()) {
      return true;
    }
    if (!plan.replacesRows()) {
      return false;
    }
    long lastGone = highestPosition(GONE + isOfThisFile());
    // What a cut leaves of a row is a new row, a changed one, or another's key over again.
    if (plan.counts().incoming() + plan.counts().duplicates() > 0) {
      long whole = highestPosition(isWhatWasCut());
      if (whole > Long.MIN_VALUE && (endedWhole || newlyShort || lastGone > whole)) {
        return true;
      }
    }
    return newlyShort && lastGone > Long.MIN_VALUE && lastGone == stored.lastPosition();
  }

  /** Empty where the rows do not tell. */
  private String isOfThisFile() {
    String file = end.file();
    return file == null || plan.shape().read().files().isEmpty()
        ? ""
        : plan.shape().columnsOf(List.of(FileChoice.COLUMN)).stream()
            .filter(column -> plan.before().findColumn(column.number()).isPresent())
            .map(column -> " AND %s = %s".formatted(text(column), literal(file)))
            .collect(Collectors.joining());
  }

  /** A condition on an earlier row: that the file's last row is the start of it. */
  private String isWhatWasCut() {
    List<Column> columns = plan.shape().columnsOf(end.headers());
    int last = cells.size() - 1;
    if (columns.size() <= last) {
      return "FALSE";
    }
    StringJoiner sameStart = new StringJoiner(" AND ").add("TRUE");
    List<String> sameKey = new ArrayList<>();
    for (int i = 0; i < last; i++) {
      String same = text(columns.get(i)) + " = " + literal(cells.get(i));
      if (plan.before().findColumn(columns.get(i).number()).isPresent()) {
        sameStart.add(same);
      }
      if (plan.shape().key().contains(columns.get(i))) {
        sameKey.add(same);
      }
    }
    boolean hasKey = !sameKey.isEmpty() && sameKey.size() == plan.shape().key().size();
    StringJoiner rest = new StringJoiner(", ", "concat(", ")");
    columns.subList(last, columns.size()).forEach(column -> rest.add(text(column)));
    return "NOT _rk_orphaned AND %s AND starts_with(%s, %s) AND %s <> %3$s"
        .formatted(
            hasKey ? String.join(" AND ", sameKey) : sameStart + isOfThisFile(),
            text(columns.get(last)),
            literal(cells.get(last)),
            rest);
  }

  private long highestPosition(String condition) {
    long[] highest = {Long.MIN_VALUE};
    changedRows.each(
        "SELECT _rk_position FROM earlier WHERE %s ORDER BY 1 DESC LIMIT 1".formatted(condition),
        row -> highest[0] = Math.max(highest[0], row.getLong(1)));
    return highest[0];
  }

  private static String text(Column column) {
    return "coalesce(%s, '')".formatted(column.textName());
  }

  /** A cell may hold a NUL character, which a query cannot. */
  private static String literal(String cell) {
    return "decode(from_hex('%s'))"
        .formatted(HexFormat.of().formatHex(cell.getBytes(StandardCharsets.UTF_8)));
  }
}
