package dev.rowkeep.engine.read.staging;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Leaves totals and subtotals out of a staged table. The whole table is searched only if its first
 * or last rows show one.
 */
public final class TotalsLines {
  private static final Notice LEFT_OUT =
      Notice.newRule("totals-lines", "totals lines are left out");

  /** Notes may follow a report's totals. */
  public static final int LAST_ROWS = 12;

  /** A column with more lines like totals than this has "Total" as one of its values. */
  private static final int MOST_LINES = 20_000;

  private static final int COLUMNS_ADDED = 24;

  /** How many subtotals a wider one may cover. The grand total may cover any number. */
  private static final int MOST_GROUPS = 60;

  /**
   * @param sums the lines whose numbers are the sums of the rows above them
   * @param likely other lines that call themselves totals
   */
  private record Found(List<Line> sums, List<Line> likely) {}

  private final TextTable table;
  private final ReadContext reading;
  private final List<Line> atEnd;
  private final boolean mayOccur;
  private final List<Warning> warnings = new ArrayList<>();

  /** The table's last row is at {@code lastPlace}. */
  public TotalsLines(TextTable table, long lastPlace, Heading heading, ReadContext reading) {
    this.table = table;
    this.reading = reading;
    List<Line> last = table.lines("rowid > " + (lastPlace - LAST_ROWS), LAST_ROWS);
    this.atEnd = suspects(last, heading, line -> line.number() == lastPlace);
    this.mayOccur = mayOccur(!atEnd.isEmpty(), heading, reading);
  }

  /** Whether a table that ends with these {@link #LAST_ROWS} could have any. */
  public static boolean mayOccur(List<Line> last, Heading heading, ReadContext reading) {
    List<Line> atEnd = suspects(last, heading, line -> line.equals(last.get(last.size() - 1)));
    return mayOccur(!atEnd.isEmpty(), heading, reading);
  }

  private static boolean mayOccur(boolean isSuspectAtEnd, Heading heading, ReadContext reading) {
    return !reading.config().isOn(ReadContext.KEEP_TOTALS)
        && (isSuspectAtEnd
            || heading.body().stream().anyMatch(line -> TotalsLabel.of(line) == TotalsLabel.PLAIN));
  }

  private static List<Line> suspects(
      List<Line> last, Heading heading, Predicate<Line> mayLackLabel) {
    // Where the first column is often empty, that is no sign.
    boolean startsAreFilled =
        heading.body().stream().filter(row -> row.cell(0).isBlank()).count() < 2;
    return last.stream()
        .filter(
            line ->
                switch (TotalsLabel.of(line)) {
                  case PLAIN, LOOSE -> true;
                  case MISSING -> startsAreFilled && mayLackLabel.test(line);
                  case NONE -> false;
                })
        .toList();
  }

  /** Whether some row could be one, so that its fate depends on all the others. */
  public boolean mayOccur() {
    return mayOccur;
  }

  /** Says how many rows went. The others keep their places. */
  public int leaveOut() {
    if (!mayOccur) {
      return 0;
    }
    Found found = find();
    if (!found.sums.isEmpty()) {
      table.drop(found.sums);
      reading.notice(LEFT_OUT);
      warnings.add(
          new Warning(
                  "totals-left-out",
                  "Left out %s whose numbers are the sums of the rows above, such as '%s'."
                      .formatted(
                          Words.count(found.sums.size(), "totals line"),
                          found.sums.get(0).excerpt(reading)))
              .with(Remedy.set(ReadContext.KEEP_TOTALS, "true")));
    }
    if (!found.likely.isEmpty()) {
      warnings.add(
          new Warning(
              "totals-row",
              ("The row '%s' looks like a totals line, but is not the sum of the rows above it, so it was"
                      + " kept. Remove it at the origin if sums should not count it.")
                  .formatted(found.likely.get(found.likely.size() - 1).excerpt(reading))));
    }
    return found.sums.size();
  }

  /** What {@link #leaveOut} did, and what it left alone. */
  public List<Warning> warnings() {
    return warnings;
  }

  private Found find() {
    SortedMap<Long, Line> suspects = new TreeMap<>();
    String firstFilled =
        IntStream.range(0, Math.min(table.width(), 6))
            .mapToObj("nullif(trim(c%d), '')"::formatted)
            .collect(joining(", ", "coalesce(", ")"));
    List<Line> labelled =
        table.lines(
            "regexp_matches(%s, %s)"
                .formatted(firstFilled, Sql.text("(?i)^(?:" + TotalsLabel.WORD + ")|totals?:?$")),
            MOST_LINES);
    Stream.concat(
            labelled.size() == MOST_LINES
                ? Stream.empty()
                : labelled.stream().filter(line -> TotalsLabel.of(line) == TotalsLabel.PLAIN),
            atEnd.stream())
        .forEach(line -> suspects.put(line.number(), line));
    List<Integer> columns =
        IntStream.range(0, table.width())
            .filter(column -> suspects.values().stream().anyMatch(line -> line.hasValueAt(column)))
            .limit(COLUMNS_ADDED)
            .boxed()
            .toList();
    return suspects.isEmpty()
        ? new Found(List.of(), List.of())
        : judge(suspects, columns, addUp(table, suspects, columns));
  }

  /** A suspect by itself, or the rows between it and the suspect before. */
  private record Stretch(long suspect, boolean isItself) {}

  private static Map<Stretch, ColumnSums> addUp(
      TextTable table, SortedMap<Long, Line> suspects, List<Integer> columns) {
    Map<Stretch, ColumnSums> sums = new HashMap<>();
    table
        .work()
        .each(
            """
            SELECT suspect, place = suspect, %s FROM (SELECT rowid AS place, * FROM %s)
              ASOF JOIN (SELECT unnest(%s) AS suspect) ON place <= suspect GROUP BY 1, 2"""
                .formatted(ColumnSums.sql(columns), table.name(), suspects.keySet()),
            row ->
                sums.put(
                    new Stretch(row.getLong(1), row.getBoolean(2)),
                    ColumnSums.from(row, 3, columns.size())));
    return sums;
  }

  private static Found judge(
      SortedMap<Long, Line> suspects, List<Integer> columns, Map<Stretch, ColumnSums> sums) {
    Found found = new Found(new ArrayList<>(), new ArrayList<>());
    ColumnSums none = ColumnSums.none(columns.size());
    // The rows under each total so far, with the groups that a wider total covers joined.
    List<ColumnSums> groups = new ArrayList<>();
    ColumnSums open = none;
    ColumnSums all = none;
    ColumnSums kept = none;
    for (Line line : suspects.values()) {
      ColumnSums above = sums.getOrDefault(new Stretch(line.number(), false), none);
      ColumnSums own = sums.getOrDefault(new Stretch(line.number(), true), none);
      open = open.plus(above);
      all = all.plus(above);
      ColumnSums span = open;
      int start = groups.size();
      int deepest = Math.max(0, start - MOST_GROUPS);
      while (!isTotal(line, own, span, columns) && start > deepest) {
        span = span.plus(groups.get(--start));
      }
      if (Stream.of(span, all, all.plus(kept))
          .anyMatch(rows -> isTotal(line, own, rows, columns))) {
        found.sums.add(line);
        boolean coversGroups = isTotal(line, own, span, columns);
        groups.subList(coversGroups ? start : groups.size(), groups.size()).clear();
        groups.add(coversGroups ? span : open);
      } else {
        kept = kept.plus(own);
        groups.add(open);
        if (TotalsLabel.of(line) == TotalsLabel.PLAIN) {
          found.likely.add(line);
        }
      }
      open = none;
    }
    return found;
  }

  private static boolean isTotal(
      Line line, ColumnSums own, ColumnSums rows, List<Integer> columns) {
    long terms = 0;
    boolean hasAverages = false;
    boolean isLarge = false;
    for (int i = 0; i < columns.size(); i++) {
      String cell = line.cell(columns.get(i));
      if (!line.hasValueAt(columns.get(i)) || (own.isZero(i) && rows.isZero(i))) {
        continue;
      }
      long added = rows.termsThatGive(own, i, cell);
      if (added == 0 && !rows.surround(own, i) && !cell.contains("%")) {
        return false;
      }
      hasAverages |= added == 0;
      isLarge |= added > 0 && cell.strip().length() > 1;
      terms = Math.max(terms, added);
    }
    boolean isBare = !hasAverages && TotalsLabel.wordsIn(line) <= 1;
    // With a weaker label, 1 + 2 = 3 would be too easily met by chance.
    return TotalsLabel.of(line) == TotalsLabel.PLAIN
        ? terms > 1 || (terms == 1 && isBare)
        : isBare && (terms > 2 || (terms == 2 && isLarge));
  }
}
