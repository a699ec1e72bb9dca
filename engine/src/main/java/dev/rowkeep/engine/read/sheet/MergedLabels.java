package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.RowSpool;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Gives a label that is merged down a column to each of its rows. An amount counts only once. */
final class MergedLabels implements AutoCloseable {
  private static final Notice FILLED =
      Notice.newRule("merged-labels", "a label that is merged down its rows fills them");
  private static final String IS_NUMBER = "regexp_full_match(label, '-?(0|[1-9]\\d*)(\\.\\d+)?')";
  private static final Pattern SUMMED =
      Pattern.compile(
          "(?i).*(total|\\b(sum|amount|qty|quantity|count|number of)\\b).*", Pattern.DOTALL);
  private static final Pattern DESCRIBES =
      Pattern.compile(
          "(?is)(.*[\\W_])?(id|no|nr|number|#|code|sku|zip|phone|order|invoice|year|quarter|month|week|price|rate)\\W*");

  private final ReadContext reading;
  private final RowSpool spool;
  private final BitSet slots = new BitSet();
  private int lastPlace = -1;

  MergedLabels(ReadContext reading) {
    this.reading = reading;
    this.spool = new RowSpool(reading, Progress.NONE);
  }

  /** The places count the sheet's spooled rows from 0. */
  void add(int slot, int first, int last) {
    slots.set(slot);
    lastPlace = Math.max(lastPlace, last);
    spool.write(
        new String[] {Integer.toString(slot), Integer.toString(first), Integer.toString(last)});
  }

  boolean reach(int place) {
    return lastPlace >= place;
  }

  void addTo(Fingerprint fingerprint) {
    spool.finish().forEach(segment -> fingerprint.add(segment.path()));
  }

  /** Fills the rows that the table still has. {@code order} has the slot of each of its columns. */
  List<Warning> fill(TextTable table, List<Field> fields, List<Integer> order) {
    if (slots.isEmpty()) {
      return List.of();
    }
    TextTable merges = table.another("rowkeep_merges");
    merges.load(spool.finish(), 3);
    List<String> keptOnce = new ArrayList<>();
    boolean leads = true;
    long characters = 0;
    for (int column = 0; column < order.size(); column++) {
      String labels =
          """
          (SELECT m.c1::BIGINT AS top, m.c2::BIGINT AS bottom, t.c%d AS label FROM rowkeep_merges m
          JOIN %s t ON t.rowid = m.c1::BIGINT WHERE m.c0 = '%d' AND label IS NOT NULL)"""
              .formatted(column, table.name(), order.get(column));
      long size =
          slots.get(order.get(column))
              ? table
                  .work()
                  .number(
                      "SELECT least(coalesce(sum(strlen(label) * (bottom - top)), 0), 1e15) FROM "
                          + labels)
              : 0;
      if (size == 0) {
        leads = leads && !table.has("c" + column + " IS NOT NULL");
        continue;
      }
      characters += size;
      reading.limits().checkUnpacked(characters);
      String name = fields.get(column).name();
      // Numbers that label their rows stand to the left of what they label, or are named so.
      boolean numbersLabel =
          !SUMMED.matcher(name).matches() && (leads || DESCRIBES.matcher(name).matches());
      fill(
          table,
          column,
          numbersLabel ? labels : "(FROM %s WHERE NOT %s)".formatted(labels, IS_NUMBER));
      if (!numbersLabel
          && table.work().number("SELECT count(*) FROM %s WHERE %s".formatted(labels, IS_NUMBER))
              > 0) {
        keptOnce.add(name);
      }
    }
    merges.discard();
    return keptOnce.isEmpty()
        ? List.of()
        : List.of(
            new Warning(
                "merged-amount",
                ("A number that is merged down several rows of %s is in the first of them alone, so that sums count it"
                        + " once. If it belongs to each row, unmerge it and fill it down.")
                    .formatted(Words.quoteAll(keptOnce))));
  }

  private void fill(TextTable table, int column, String labels) {
    long filled =
        table
            .work()
            .run(
                """
                UPDATE %1$s SET c%2$d = label FROM (
                  SELECT place, label FROM (SELECT rowid AS place FROM %1$s WHERE c%2$d IS NULL)
                  ASOF JOIN %3$s ON place > top WHERE place <= bottom)
                WHERE %1$s.rowid = place"""
                    .formatted(table.name(), column, labels));
    if (filled > 0) {
      reading.notice(FILLED);
    }
  }

  @Override
  public void close() {
    spool.close();
  }
}
