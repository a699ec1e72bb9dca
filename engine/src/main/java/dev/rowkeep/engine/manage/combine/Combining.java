package dev.rowkeep.engine.manage.combine;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.manage.combine.CombineStep.Computed;
import dev.rowkeep.engine.manage.combine.CombineStep.Lookup;
import dev.rowkeep.engine.manage.combine.CombineStep.Stack;
import dev.rowkeep.engine.manage.combine.StepReport.Note;
import dev.rowkeep.engine.manage.combine.StepReport.Part;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.query.export.RemoteQueries;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the query for lookups, stacked tables and formulas, trying each step on the rows. */
public final class Combining {
  public static final int MOST_STEPS = 20;

  private static final Pattern NO_FUNCTION = Pattern.compile("Function with name (\\w+) does not");
  private static final Pattern NOT_A_NUMBER =
      Pattern.compile("convert string ['\"](.*)['\"] to (INT|DECIMAL|DOUBLE)");

  private final Store store;
  private final RemoteQueries queries;

  /**
   * @param query leaves out the steps that have failed or are not filled in
   * @param key the first table's key if it still tells the rows apart, else empty
   */
  public record Combination(List<StepReport> steps, String query, List<String> key) {
    public boolean hasFailed() {
      return steps.stream().anyMatch(StepReport::hasFailed);
    }
  }

  public Combining(Store store, RemoteQueries queries) {
    this.store = store;
    this.queries = queries;
  }

  /** All that are in the store and show a column. */
  public List<OfferedTable> tables() {
    return store.read(
        sql -> {
          List<OfferedTable> offered = new ArrayList<>();
          for (Connection connection : ConnectionRecords.all(sql)) {
            Map<Long, Table> tables = TableRef.allInStore(sql, connection);
            for (StreamChoice stream : ConnectionRecords.streams(sql, connection.id())) {
              Table table = tables.get(stream.id());
              if (table != null && table.exists() && !table.visible().isEmpty()) {
                offered.add(OfferedTable.of(new TableRef(connection, stream, table)));
              }
            }
          }
          return offered;
        });
  }

  /** Tables are named as in the views schema, and must be among those {@code offered}. */
  public Combination combine(List<OfferedTable> offered, String table, List<CombineStep> steps) {
    Writer writer = new Writer(offered, named(offered, table));
    List<StepReport> reports = steps.stream().limit(MOST_STEPS).map(writer::take).toList();
    RowsSoFar rows = writer.rows;
    return new Combination(reports, rows.query(), isKey(rows) ? rows.key() : List.of());
  }

  private boolean isKey(RowsSoFar rows) {
    String key = rows.key().stream().map(OfferedTable::sql).collect(joining(", "));
    String test = "SELECT count(*) = count(DISTINCT row(%s)) AS holds FROM %s";
    return !key.isEmpty()
        && ask(rows.ending(test.formatted(key, rows.name()))).path("holds").asBoolean();
  }

  /** The one row that a query gives. */
  private JsonNode ask(String query) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    queries.run(query, ExportFormat.JSON, out);
    return Json.read(out.toString(StandardCharsets.UTF_8), JsonNode.class).path(0);
  }

  private static OfferedTable named(List<OfferedTable> offered, String name) {
    return offered.stream()
        .filter(table -> table.name().equals(name))
        .findAny()
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.NOT_FOUND,
                    "The table %s has no columns to combine.".formatted(Words.quote(name)),
                    "Sync it first, or choose another."));
  }

  /** DuckDB's words for the commonest slips are not those of a spreadsheet. */
  private static String explain(Problem problem) {
    String message = problem.message();
    Matcher function = NO_FUNCTION.matcher(message);
    if (function.find()) {
      return "There is no function %s.".formatted(Words.quote(function.group(1)));
    }
    Matcher text = NOT_A_NUMBER.matcher(message);
    if (text.find()) {
      return "The text %s stands where a number is needed.".formatted(Words.quote(text.group(1)));
    }
    if (message.contains("No function matches")) {
      return message.contains("VARCHAR") && message.matches(".*'([-+*/^]|round|sum|avg)\\(.*")
          ? "This does arithmetic on text. Join texts with &, or turn a text into a number with VALUE()."
          : "A function or sign here got the wrong kind or number of values: "
              + message.replaceFirst(".*?('.*').*", "$1.");
    }
    return message.matches("[\\w ]+ Error: .*")
        ? message.replaceFirst("[\\w ]+ Error: ", "")
        : message + " " + problem.fix();
  }

  private final class Writer {
    private final List<OfferedTable> offered;
    private final OfferedTable first;
    private RowsSoFar rows;

    Writer(List<OfferedTable> offered, OfferedTable first) {
      this.offered = offered;
      this.first = first;
      rows = RowsSoFar.of(first);
    }

    StepReport take(CombineStep given) {
      List<Slot> before = rows.columns();
      CombineStep step = given;
      try {
        if (given instanceof Lookup lookup
            && !lookup.table().isEmpty()
            && lookup.column().isEmpty()) {
          step = LookupSql.guess(rows, named(offered, lookup.table()));
        }
        return new StepReport(step, before, apply(step));
      } catch (RowkeepException e) {
        return new StepReport(step, before, List.of(new Note(Part.ERROR, explain(e.problem()))));
      }
    }

    private List<Note> apply(CombineStep step) {
      if (step instanceof Lookup lookup && !lookup.table().isEmpty()) {
        LookupSql sql = new LookupSql(rows, lookup, named(offered, lookup.table()));
        JsonNode census = ask(sql.census());
        rows = sql.after(census);
        return sql.notes(census);
      }
      if (step instanceof Stack stack && !stack.table().isEmpty()) {
        OfferedTable other = named(offered, stack.table());
        StackSql sql = new StackSql(rows, first.title(), other, stack.labelled());
        long added = ask("SELECT count(*) AS total FROM " + other.sql()).path("total").asLong();
        rows = sql.after();
        return sql.notes(added);
      }
      return step instanceof Computed computed && !computed.formula().isBlank()
          ? compute(Names.trim(computed.name()), computed.formula())
          : List.of();
    }

    private List<Note> compute(String name, String formula) {
      if (name.isEmpty() || rows.has(name)) {
        String error = name.isEmpty() ? "Give the column a name." : "Another column has this name.";
        return List.of(new Note(Part.NAME_ERROR, error));
      }
      String column = OfferedTable.sql(name);
      String select =
          "SELECT *, %s AS %s\nFROM %s"
              .formatted(FormulaSql.of(formula, rows.columns()), column, rows.name());
      JsonNode census =
          ask(
              rows.ending(
                  "SELECT count(*) AS total, count(%1$s) AS filled, typeof(any_value(%1$s)) AS type FROM (%2$s)"
                      .formatted(column, select)));
      rows = rows.then(select, List.of(new Slot(name, census.path("type").asText())));
      long total = census.path("total").asLong();
      long filled = census.path("filled").asLong();
      String result = "%s of %s filled.".formatted(Words.number(filled), Words.count(total, "row"));
      String gaps = "An empty cell or a division by zero gives an empty result.";
      return List.of(new Note(Part.RESULT, result), new Note(Part.GAPS, gaps))
          .subList(0, filled < total ? 2 : 1);
    }
  }
}
