package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.StagedFile;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What becomes of lines that are known by the same, in SQL that DuckDB and Spark read alike. */
public final class Duplicates {
  /** How many of the skipped keys a warning names. */
  public static final int EXAMPLES = 3;

  private static final Notice LAST_WINS =
      Notice.newRule(
          "last-record-wins", "of a key's records, the highest cursor and then the last counts");

  public static final Notice NEWEST_FILE_WINS =
      Notice.newRule("newest-file-wins", "of the rows with one key, the newest file's counts");

  private Duplicates() {}

  /** DuckDB's SQL for these lines with a "recency", which is higher in a newer file. */
  public static String withRecency(String lines, Shape shape) {
    List<StagedFile> files = shape.read().files();
    if (shape.read().rows() == 0 || files.isEmpty()) {
      return "(SELECT *, 0 AS recency FROM %s)".formatted(lines);
    }
    Map<String, Integer> ranks = new HashMap<>();
    oldestFirst(files).forEach(file -> ranks.put(file.name(), ranks.size()));
    List<Long> firstLines = new ArrayList<>();
    List<Integer> recencies = new ArrayList<>();
    long line = 0;
    for (StagedFile file : files) {
      if (file.rows() > 0) {
        firstLines.add(line);
        recencies.add(ranks.get(file.name()));
        line += file.rows();
      }
    }
    return "(FROM %s ASOF JOIN (SELECT unnest(%s) AS first_line, unnest(%s) AS recency) ON line >= first_line)"
        .formatted(lines, firstLines, recencies);
  }

  static List<StagedFile> oldestFirst(List<StagedFile> files) {
    return files.stream().sorted(StagedFile.OLDEST_FIRST).toList();
  }

  /**
   * A select list of a line's "place" among its like, from 1, and its "place_in_file". {@code
   * byCursor} if lines have a "cursor_value".
   */
  public static String places(Shape shape, boolean byCursor) {
    Rules rules = shape.rules();
    boolean hasFiles = !shape.read().files().isEmpty();
    boolean lastWins =
        rules.keepsLast() || (byCursor && rules.isOrdered() && rules.mode().needsCursor());
    String order =
        lastWins
            ? "CASE WHEN _rk_key IS NULL THEN line ELSE -line END"
            : rules.isOrdered() ? "line" : "_rk_hash, line";
    if (hasFiles && rules.skipsDuplicates()) {
      order = "CASE WHEN _rk_key IS NULL THEN 0 ELSE -recency END, " + order;
    }
    if (byCursor && rules.skipsDuplicates()) {
      order = "cursor_value DESC NULLS LAST, " + order;
    }
    String place = "row_number() OVER (PARTITION BY %s%s ORDER BY %s)";
    return "%s AS place, %s AS place_in_file"
        .formatted(
            place.formatted(Loading.IDENTITY, "", order),
            place.formatted(Loading.IDENTITY, hasFiles ? ", recency" : "", order));
  }

  /** Whether a line with this "place" is left out. */
  public static String isSkipped(Rules rules) {
    return "%s AND _rk_key IS NOT NULL AND place > 1".formatted(rules.skipsDuplicates());
  }

  /** Whether it is a fault that it is left out. To give way to a newer file's line is none. */
  public static String isCounted(Rules rules) {
    return isSkipped(rules) + " AND place_in_file > 1";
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
