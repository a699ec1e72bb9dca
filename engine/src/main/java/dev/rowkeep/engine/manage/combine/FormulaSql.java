package dev.rowkeep.engine.manage.combine;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Turns a formula, as a spreadsheet would have it, into one expression of DuckDB's SQL. */
final class FormulaSql {
  private static final int LONGEST = 2000;
  private static final int DEEPEST = 40;
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?U)\\[(?:[^]]|]])*+]|\"(?:[^\"]|\"\")*+\"|'(?:[^']|'')*+'|“[^”]*”"
              + "|[0-9]*\\.[0-9]+|\\w+|<>|!=|<=|>=|\\S");

  /** From the loosest to the tightest. */
  private static final List<String> OPERATORS =
      List.of("(?i)or", "(?i)and", "[=<>]|[<>!]=|<>", "&", "[-+]", "[*/]", "\\^");

  private static final int VALUE = OPERATORS.size();

  /** {@code level} is that of its loosest operator, or VALUE if it needs no brackets anywhere. */
  private record Term(String sql, int level) {
    String within(int outer) {
      return level < outer ? "(" + sql + ")" : sql;
    }
  }

  private final Deque<String> tokens = new ArrayDeque<>();
  private final List<Slot> columns;
  private int depth;

  private FormulaSql(List<Slot> columns) {
    this.columns = columns;
  }

  static String of(String formula, List<Slot> columns) {
    if (formula.length() > LONGEST) {
      throw wrong("The formula has over 2,000 characters.", "Split it into several columns.");
    }
    FormulaSql parser = new FormulaSql(columns);
    TOKEN.matcher(formula).results().map(MatchResult::group).forEach(parser.tokens::add);
    parser.takes("=");
    Term whole = parser.term(0);
    if (!parser.tokens.isEmpty()) {
      throw parser.unexpected();
    }
    return whole.sql();
  }

  private Term term(int level) {
    if (level == VALUE) {
      return signed();
    }
    Term left = term(level + 1);
    while (next().matches(OPERATORS.get(level))) {
      left = join(left, tokens.remove().toUpperCase(Locale.ROOT), term(level + 1), level);
    }
    return left;
  }

  private static Term join(Term left, String operator, Term right, int level) {
    boolean isUnequal = operator.matches("<>|!=");
    if (operator.equals("&")) {
      return value("concat(%s, %s)", left.sql(), right.sql());
    }
    if (right.sql().equals("''") && (isUnequal || operator.equals("="))) {
      return new Term("concat(%s) %s ''".formatted(left.sql(), operator), level);
    }
    String second =
        operator.equals("/") && !right.sql().matches("[0-9.]*[1-9][0-9.]*")
            ? "nullif(%s, 0)".formatted(right.sql())
            : right.within(level + 1);
    return isUnequal
        ? value("(%s IS DISTINCT FROM %s)", left.within(level + 1), second)
        : new Term(left.within(level) + " " + operator + " " + second, level);
  }

  private Term signed() {
    if (++depth > DEEPEST) {
      throw wrong("The formula is nested too deeply.", "Split it into several columns.");
    }
    Term term = takes("-") ? value("(-%s)", signed().within(VALUE)) : operand();
    depth--;
    return takes("%") ? value("(%s * 0.01)", term.within(VALUE)) : term;
  }

  private Term operand() {
    if (takes("\\(")) {
      Term inner = term(0);
      close();
      return inner;
    }
    if (!next().matches("(?sU)\\w+|[\\[\"'“.0-9].+")) {
      throw unexpected();
    }
    String token = tokens.remove();
    if (token.matches("(?s)[\\[\"'“].+")) {
      String end = token.substring(token.length() - 1);
      String inner = token.substring(1, token.length() - 1).replace(end + end, end);
      return token.startsWith("[") ? column(inner) : value("%s", Sql.text(inner));
    }
    if (token.matches("[a-zA-Z]\\w*") && takes("\\(")) {
      return call(token.toLowerCase(Locale.ROOT), arguments());
    }
    return token.matches("(?i)[0-9.]+|true|false") ? value("%s", token) : column(token);
  }

  private List<Term> arguments() {
    List<Term> arguments = new ArrayList<>();
    if (!next().equals(")")) {
      do {
        arguments.add(term(0));
      } while (takes("[,;]"));
    }
    close();
    return arguments;
  }

  /** A function that is not listed is DuckDB's, as most have the same name there. */
  private static Term call(String name, List<Term> terms) {
    String all = each(terms, "%s", ", ");
    if (terms.size() == 1 && name.matches("sum|min|max|average|count")) {
      return value("%s(%s) OVER ()", name.equals("average") ? "avg" : name, all);
    }
    return switch (name) {
      case "and", "or" -> value("(%s)", each(terms, "(%s)", " " + name + " "));
      case "not" -> value("(NOT (%s))", all);
      case "if" -> value("if(%s%s)", outcomes(terms, "%s"), terms.size() == 2 ? ", NULL" : "");
      case "isblank" -> value("(concat(%s) = '')", all);
      case "iferror" -> value("coalesce(%s)", outcomes(terms, "try(%s)"));
      case "sum" -> value("(%s)", each(terms, "coalesce(%s, 0)", " + "));
      case "min" -> value("least(%s)", all);
      case "max" -> value("greatest(%s)", all);
      case "value" -> value("CAST(%s AS DOUBLE)", all);
      case "int" -> value("floor(%s)", all);
      case "mid" -> value("substr(%s)", textFirst(terms));
      case "left", "right", "len", "trim" -> value("%s(%s)", name, textFirst(terms));
      case "date" -> value("make_date(%s)", all);
      case "substitute" -> value("replace(%s)", textFirst(terms));
      case "concatenate" -> value("concat(%s)", all);
      default -> value("%s(%s)", name, all);
    };
  }

  /** Empty text stands for an empty cell, which goes with numbers too. */
  private static String outcomes(List<Term> terms, String form) {
    return each(
        terms.stream().map(term -> term.sql().equals("''") ? value("NULL") : term).toList(),
        form,
        ", ");
  }

  /** A spreadsheet takes a number for its digits. */
  private static String textFirst(List<Term> terms) {
    List<Term> cast = new ArrayList<>(terms);
    if (!cast.isEmpty()) {
      cast.set(0, value("CAST(%s AS VARCHAR)", terms.get(0).sql()));
    }
    return each(cast, "%s", ", ");
  }

  private static String each(List<Term> terms, String form, String between) {
    return terms.stream().map(term -> form.formatted(term.sql())).collect(joining(between));
  }

  private Term column(String name) {
    Slot column =
        RowsSoFar.find(columns, name)
            .orElseThrow(
                () ->
                    wrong(
                        "There is no column %s.".formatted(Words.quote(name)),
                        "Put a column's name in square brackets, and text in quotes."));
    return value("%s", OfferedTable.sql(column.name()));
  }

  private static Term value(String form, Object... parts) {
    return new Term(form.formatted(parts), VALUE);
  }

  private String next() {
    return tokens.isEmpty() ? "" : tokens.element();
  }

  private boolean takes(String pattern) {
    return next().matches(pattern) && tokens.poll() != null;
  }

  private void close() {
    if (!takes("\\)")) {
      throw tokens.isEmpty() ? wrong("A bracket is still open.", "Close it.") : unexpected();
    }
  }

  private RowkeepException unexpected() {
    if (tokens.isEmpty()) {
      return wrong("The formula ends too soon.", "Add a column, a number or a text.");
    }
    return next().matches("[\\[\"'“]")
        ? wrong("A %s is still open.".formatted(next()), "Close it.")
        : wrong(
            "%s does not belong there.".formatted(Words.quote(next())),
            "Join values with + - * / or &, and write decimals with a point.");
  }

  private static RowkeepException wrong(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_QUERY, message, fix);
  }
}
