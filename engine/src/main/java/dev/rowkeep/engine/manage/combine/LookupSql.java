package dev.rowkeep.engine.manage.combine;

import static dev.rowkeep.engine.manage.combine.OfferedTable.sql;
import static dev.rowkeep.engine.manage.combine.RowsSoFar.PLACE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.combine.CombineStep.Lookup;
import dev.rowkeep.engine.manage.combine.CombineStep.Repeats;
import dev.rowkeep.engine.manage.combine.StepReport.Note;
import dev.rowkeep.engine.manage.combine.StepReport.Part;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** Writes a lookup, and says how well its two columns match. */
final class LookupSql {
  private static final int EXAMPLES = 3;

  /** Keeps the matches of one row in their own table's order. */
  private static final String RENUMBERED =
      "this.* REPLACE (row_number() OVER (ORDER BY this.%1$s, other.%1$s) AS %1$s)"
          .formatted(PLACE);

  private final RowsSoFar rows;
  private final Lookup step;
  private final OfferedTable other;
  private final Slot sought;
  private final Slot match;

  LookupSql(RowsSoFar rows, Lookup step, OfferedTable other) {
    this.rows = rows;
    this.step = step;
    this.other = other;
    sought = require(rows.columns(), step.column());
    match = require(other.columns(), step.match());
  }

  /** Matches on a column that both have, a key for choice, and adds all that the rows lack. */
  static Lookup guess(RowsSoFar rows, OfferedTable other) {
    List<String> theirs = other.columns().stream().map(Slot::name).toList();
    String match =
        theirs.stream()
            .min(
                Comparator.comparing((String name) -> !rows.has(name))
                    .thenComparing(name -> !other.key().contains(name))
                    .thenComparing(name -> !rows.key().contains(name)))
            .orElseThrow();
    String column =
        RowsSoFar.find(rows.columns(), match)
            .map(Slot::name)
            .orElse(rows.key().isEmpty() ? rows.columns().get(0).name() : rows.key().get(0));
    List<String> added = theirs.stream().filter(n -> !n.equals(match) && !rows.has(n)).toList();
    return new Lookup(other.name(), column, match, added, Repeats.EACH, false, false);
  }

  RowsSoFar after(JsonNode census) {
    List<Slot> taken = step.columns().stream().map(name -> require(other.columns(), name)).toList();
    List<Slot> added = new ArrayList<>();
    boolean isEach = step.repeats() == Repeats.EACH;
    boolean multiplies = isEach && census.path("repeated").asLong() > 0;
    StringJoiner cells = new StringJoiner(", ").add(multiplies ? RENUMBERED : "this.*");
    for (Slot column : taken) {
      String name =
          Names.unique(
              rows.has(column.name()) ? column.name() + " (" + other.title() + ")" : column.name(),
              wanted -> rows.has(wanted) || RowsSoFar.find(added, wanted).isPresent());
      added.add(new Slot(name, column.type()));
      cells.add(
          "other." + sql(column.name()) + (name.equals(column.name()) ? "" : " AS " + sql(name)));
    }
    return rows.then(
        "SELECT %s\nFROM %s AS this\n%sJOIN %s AS other ON %s = %s"
            .formatted(
                cells,
                rows.name(),
                step.onlyMatched() ? "" : "LEFT ",
                multiplies ? numbered(taken) : isEach ? other.sql() : oneRowEach(taken),
                compared("this.", sought, step.loose()),
                isEach ? compared("other.", match, step.loose()) : "other._rk_match"),
        added);
  }

  private String oneRowEach(List<Slot> taken) {
    String key = compared("", match, step.loose());
    StringJoiner cells = new StringJoiner(", ").add(key + " AS _rk_match");
    boolean isFirst = step.repeats() == Repeats.FIRST;
    for (Slot column : taken) {
      String cell =
          isFirst
              ? "%1$s"
              : RowsSoFar.isNumber(column) ? "sum(%1$s) AS %1$s" : "arg_min(%1$s, %2$s) AS %1$s";
      cells.add(cell.formatted(sql(column.name()), PLACE));
    }
    return "(\n  SELECT %s%s\n  FROM %s\n  %s\n)"
        .formatted(
            isFirst ? "DISTINCT ON (_rk_match) " : "",
            cells,
            numbered(taken),
            isFirst ? "ORDER BY " + PLACE : "GROUP BY _rk_match");
  }

  private String numbered(List<Slot> taken) {
    List<Slot> read = RowsSoFar.plus(List.of(match), taken).stream().distinct().toList();
    return "(SELECT %s, %s AS %s FROM %s)"
        .formatted(RowsSoFar.list(read), RowsSoFar.NUMBERING, PLACE, other.sql());
  }

  /** Gives the facts that {@link #notes} and {@link #after} take. */
  String census() {
    return rows.ending(
        """
        SELECT count(*) AS total, count(times) AS matched, sum(times) AS joined,
          count(*) FILTER (times > 1) AS repeated, count(*) FILTER (times IS NULL AND near) AS near,
          to_json(min(DISTINCT sought, %1$d) FILTER (times IS NULL)) AS missed,
          to_json(min(DISTINCT sought, %1$d) FILTER (times > 1)) AS repeats
        FROM (SELECT %2$s AS sought, other.times, %3$s IN (SELECT %4$s FROM %5$s) AS near
          FROM %6$s AS this
          LEFT JOIN (SELECT %7$s AS found, count(*) AS times FROM %5$s GROUP BY 1) AS other
          ON %8$s = other.found)"""
            .formatted(
                EXAMPLES,
                RowsSoFar.asText(sought, "this." + sql(sought.name())),
                loosely("this.", sought),
                loosely("", match),
                other.sql(),
                rows.name(),
                compared("", match, step.loose()),
                compared("this.", sought, step.loose())));
  }

  List<Note> notes(JsonNode census) {
    long total = census.path("total").asLong();
    long matched = census.path("matched").asLong();
    long repeated = census.path("repeated").asLong();
    List<Note> notes = new ArrayList<>();
    notes.add(
        new Note(
            Part.RESULT,
            "%s of %s matched.".formatted(Words.number(matched), Words.count(total, "row"))));
    if (matched < total) {
      notes.add(
          new Note(
              Part.GAPS,
              "There is no match for %s."
                  .formatted(examples(total - matched, census.path("missed")))));
    }
    if (census.path("near").asLong() > 0) {
      notes.add(
          new Note(
              Part.GAPS,
              "%s more would match if capitals and outer spaces were ignored."
                  .formatted(Words.number(census.path("near").asLong()))));
    }
    if (repeated > 0) {
      long extra = census.path("joined").asLong() - matched;
      notes.add(
          new Note(
              Part.REPEATS,
              "%s has more than one match for %s.%s"
                  .formatted(
                      Words.quote(other.title()),
                      examples(repeated, census.path("repeats")),
                      step.repeats() == Repeats.EACH
                          ? " Each match makes a row, so the result has %s more."
                              .formatted(Words.count(extra, "row"))
                          : "")));
    }
    return notes;
  }

  private static String examples(long rows, JsonNode values) {
    String listed = Words.quoteAll(values.valueStream().map(JsonNode::asText).toList());
    if (values.isEmpty()) {
      return Words.count(rows, "row") + " with an empty cell";
    }
    return rows == values.size() ? listed : Words.count(rows, "row") + ", such as " + listed;
  }

  /** A number in one table and text in the other are compared as text. */
  private String compared(String table, Slot column, boolean loose) {
    String value = table + sql(column.name());
    if (RowsSoFar.areAlike(sought, match) && !(loose && column.type().equals("VARCHAR"))) {
      return value;
    }
    return loose ? loosely(table, column) : RowsSoFar.asText(column, value);
  }

  private static String loosely(String table, Slot column) {
    return "lower(trim(%s))".formatted(RowsSoFar.asText(column, table + sql(column.name())));
  }

  private static Slot require(List<Slot> columns, String name) {
    return RowsSoFar.find(columns, name)
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.NOT_FOUND,
                    "There is no column %s any more.".formatted(Words.quote(name)),
                    "Choose another."));
  }
}
