package dev.rowkeep.engine.read.cell;

import dev.rowkeep.spi.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text, JSON and bytes, which have no layout to learn from cells. */
record Verbatim(CellFormat format) implements Codec {
  /** What DuckDB's JSON reader lets through and others do not. */
  private static final String NOT_JSON = "(?i),\\s*[\\]}]|nan|inf";

  private static final String JSON_STRING = "\"(?:[^\"\\\\]|\\\\.)*\"";

  @Override
  public String resemblance() {
    return "";
  }

  @Override
  public boolean resembles(String cell) {
    return true;
  }

  @Override
  public Guess widen(List<String> cells, @Nullable DecimalMark usual) {
    return new Guess(format, null);
  }

  @Override
  public String quick(String text) {
    if (format.type() == ColumnType.JSON) {
      return "CASE WHEN NOT %s OR NOT %s THEN TRY_CAST(%s AS JSON) END"
          .formatted(
              Patterns.sqlContains(text, NOT_JSON),
              Patterns.sqlContains(Patterns.sqlReplace(text, JSON_STRING, "0"), NOT_JSON),
              text);
    }
    return format.holdsText() ? text : "try(unhex(substr(" + text + ", 3)))";
  }

  @Override
  public String careful(String text) {
    return format.type() == ColumnType.BINARY
        ? "CASE WHEN %s THEN %s END"
            .formatted(Patterns.sqlMatches(text, "\\\\x(?:[0-9a-fA-F]{2})*"), quick(text))
        : quick(text);
  }

  @Override
  public String print(String value) {
    return format.type() == ColumnType.BINARY
        ? "('\\x' || lower(hex(" + value + ")))"
        : "CAST(" + value + " AS VARCHAR)";
  }

  @Override
  public String plain(String value) {
    return print(value);
  }
}
