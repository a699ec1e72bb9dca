package dev.rowkeep.engine.manage.derived;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.query.sandbox.QueryOutline;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A query, and those of the tables that it names which exist, as they are at one moment.
 *
 * @param mark differs whenever the query or an input does
 */
record TableQuery(QueryOutline outline, List<Input> inputs, String mark) {
  /** Functions, and bare words, that can give something else each time. */
  private static final Pattern VOLATILE =
      Pattern.compile(
          "now|today|age|ago|random|(gen_random_)?uuid(v\\d)?|(get_)?current_\\w*(date|time|timestamp|_id)"
              + "|localtime(stamp)?|transaction_timestamp|txid_current|pg_\\w+_time");

  static TableQuery of(Sql sql, String text, QueryOutline outline) {
    List<Input> inputs =
        outline.tables().stream().flatMap(name -> Input.find(sql, name).stream()).toList();
    String marks = inputs.stream().map(input -> input.mark(sql)).collect(Collectors.joining());
    return new TableQuery(outline, inputs, RandomSecrets.digest(text + marks));
  }

  ColumnTrace trace() {
    return new ColumnTrace(outline, inputs);
  }

  boolean isOrdered() {
    return outline.tree().at("/statements/0/node/modifiers").findValues("type").stream()
        .anyMatch(type -> type.asText().equals("ORDER_MODIFIER"));
  }

  /** Whether the same inputs may give other rows, as when it uses the date. */
  boolean isVolatile() {
    Stream<String> bareWords =
        outline.tree().findValues("column_names").stream()
            .map(parts -> parts.path(0).asText().toLowerCase(Locale.ROOT))
            .filter(word -> word.startsWith("current_") || word.startsWith("localtime"));
    return outline.tree().findValues("sample").stream().anyMatch(sample -> !sample.isEmpty())
        || Stream.concat(outline.tree().findValuesAsText("function_name").stream(), bareWords)
            .anyMatch(word -> VOLATILE.matcher(word.toLowerCase(Locale.ROOT)).matches());
  }

  /** Only of its own tables does Rowkeep know when they change. */
  void requireInputs() {
    for (QueryOutline.Name name : outline.tables()) {
      Input input =
          inputs.stream()
              .filter(each -> each.name().equals(name))
              .findAny()
              .orElseThrow(
                  () ->
                      new RowkeepException(
                          ErrorCode.INVALID_QUERY,
                          "Rowkeep keeps no table or view %s."
                              .formatted(Words.quote(name.schema() + "." + name.table())),
                          "Check the name, which is like views.CONNECTION__STREAM, and that it has synced."));
      if (!input.ref().isInStore()) {
        throw new RowkeepException(
            ErrorCode.NOT_IN_STORE,
            "The rows of %s are in Iceberg, and a query reads only tables in the store."
                .formatted(Words.quote(input.reference())),
            "Join them in Spark, or add that source again without the Spark engine.");
      }
    }
  }
}
