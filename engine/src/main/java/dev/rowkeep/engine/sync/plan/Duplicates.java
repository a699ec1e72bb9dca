package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Optional;

/** What becomes of lines that are known by the same, in SQL that DuckDB and Spark read alike. */
public final class Duplicates {
  /** How many of the skipped keys a warning names. */
  public static final int EXAMPLES = 3;

  private static final Notice LAST_WINS =
      Notice.newRule(
          "last-record-wins", "of a key's records, the highest cursor and then the last counts");

  private Duplicates() {}

  /** A line's place among its like, from 1. {@code byCursor} if lines have a "cursor_value". */
  public static String place(Rules rules, boolean byCursor) {
    boolean lastWins =
        rules.keepsLast() || (byCursor && rules.isOrdered() && rules.mode().needsCursor());
    String order =
        lastWins
            ? "CASE WHEN _rk_key IS NULL THEN line ELSE -line END"
            : rules.isOrdered() ? "line" : "_rk_hash, line";
    if (byCursor && rules.skipsDuplicates()) {
      order = "cursor_value DESC NULLS LAST, " + order;
    }
    return "row_number() OVER (PARTITION BY %s ORDER BY %s)".formatted(Loading.IDENTITY, order);
  }

  /** Whether a line with this "place" is left out. */
  public static String isSkipped(Rules rules) {
    return "%s AND _rk_key IS NOT NULL AND place > 1".formatted(rules.skipsDuplicates());
  }

  public static Optional<Notice> notice(Rules rules, Counts counts) {
    return Optional.of(LAST_WINS).filter(rule -> rules.keepsLast() && counts.duplicates() > 0);
  }

  public static Warning warning(long skipped, List<String> examples, Shape shape) {
    if (shape.read().isComputed()) {
      return new Warning(
          "duplicate-keys",
          "The query gives the same key more than once, such as %s, so %s left out. A join repeats a row for each match that it has in the other table. Remove those doubles there, group them in the query, or add a column to the key."
              .formatted(
                  Words.quoteAll(examples),
                  Words.count(skipped, "row") + (skipped == 1 ? " is" : " are")));
    }
    return new Warning(
        "duplicate-keys",
        "Skipped %s with a key that another line has, such as %s; %s is kept."
            .formatted(
                Words.count(skipped, "line"),
                Words.quoteAll(examples),
                shape.cursor() != null
                    ? "the one with the highest cursor"
                    : shape.rules().keepsLast() ? "the last" : "the first"));
  }
}
