package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.read.cell.NumberFormat;
import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.RowSpool;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.Progress;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notes where the format of a column's numbers changes, and works out each column's display. */
public final class CellDisplays implements AutoCloseable {
  /** The work table with what cells show in columns that vary: line, field and shown. */
  public static final String SHOWN = "rowkeep_shown";

  /** A column's rarer formats are not shown. */
  private static final int MOST_FORMATS = 100;

  private final RowSpool runs;

  /** By slot, the format of its latest number; null if it has none yet. */
  private final List<@Nullable String> latest = new ArrayList<>();

  private final BitSet formatted = new BitSet();
  private final BitSet mixed = new BitSet();

  CellDisplays(ReadContext reading) {
    this.runs = new RowSpool(reading, Progress.NONE);
  }

  /** The place counts the sheet's spooled rows from 0. */
  void note(int place, int slot, SheetRow.Cell cell) {
    while (latest.size() <= slot) {
      latest.add(null);
    }
    boolean isOutright = !cell.shown().isEmpty();
    String before = latest.get(slot);
    char first = cell.text().charAt(0);
    boolean mayBeNumber = first == '-' || (first >= '0' && first <= '9');
    if (!isOutright && (!mayBeNumber || cell.format().equals(before))) {
      return;
    }
    latest.set(slot, isOutright ? null : cell.format());
    if (before != null || isOutright) {
      mixed.set(slot);
    }
    if (isOutright || !cell.format().isEmpty() || formatted.get(slot)) {
      formatted.set(slot);
      runs.write(
          new String[] {
            Integer.toString(slot), Integer.toString(place), cell.format(), cell.shown()
          });
    }
  }

  void addTo(Fingerprint fingerprint) {
    runs.finish().forEach(segment -> fingerprint.add(segment.path()));
  }

  /**
   * The displays of the table's columns, by their names there. {@code order} has the slot of each.
   */
  Map<String, Display> of(TextTable table, List<Integer> order) {
    if (mixed.intersects(formatted)) {
      table.another("rowkeep_runs").load(runs.finish(), 4);
      table
          .work()
          .run(
              "CREATE OR REPLACE TEMP TABLE "
                  + SHOWN
                  + " (line BIGINT, field VARCHAR, shown VARCHAR)");
    }
    Map<String, Display> displays = new HashMap<>();
    for (int field = 0; field < order.size(); field++) {
      int slot = order.get(field);
      if (formatted.get(slot)) {
        Display display =
            mixed.get(slot)
                ? ofMixed(table, field, slot)
                : new Display("" + latest.get(slot), false);
        if (display.varies() || !display.format().isEmpty()) {
          displays.put("c" + field, display);
        }
      }
    }
    return displays;
  }

  /** The odd formats may all have been in titles and totals, which the table no longer has. */
  private static Display ofMixed(TextTable table, int field, int slot) {
    Sql work = table.work();
    work.run(
        """
        CREATE OR REPLACE TEMP TABLE rowkeep_formats AS
        SELECT line, cell, coalesce(code, '') AS code, nullif(shown, '') AS shown
        FROM (SELECT rowid AS place, row_number() OVER (ORDER BY rowid) - 1 AS line, c%d AS cell FROM %s)
        ASOF LEFT JOIN (SELECT c1::BIGINT AS top, c2 AS code, c3 AS shown FROM rowkeep_runs WHERE c0 = '%d')
          ON place >= top
        WHERE cell ~ '%s' OR (place = top AND shown <> '')"""
            .formatted(field, table.name(), slot, NumberFormat.NUMBER));
    List<String> formats =
        work.list(
            "SELECT code FROM rowkeep_formats GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT "
                + MOST_FORMATS,
            row -> row.getString(1));
    boolean varies =
        formats.size() > 1 || work.number("SELECT count(shown) FROM rowkeep_formats") > 0;
    for (String format : varies ? formats : List.<String>of()) {
      work.run(
          """
          INSERT INTO %s SELECT line, 'c%d', coalesce(shown, %s) AS look FROM rowkeep_formats
          WHERE code = ? AND look IS NOT NULL"""
              .formatted(
                  SHOWN,
                  field,
                  format.isEmpty() ? "NULL" : new NumberFormat(format).showSql("cell")),
          format);
    }
    return new Display(formats.isEmpty() ? "" : formats.get(0), varies);
  }

  @Override
  public void close() {
    runs.close();
  }
}
