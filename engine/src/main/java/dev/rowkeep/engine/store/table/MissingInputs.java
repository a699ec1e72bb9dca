package dev.rowkeep.engine.store.table;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.Optional;
import java.util.stream.Stream;

/** The standing warnings of a table whose query uses a column that no longer arrives. */
public final class MissingInputs {
  private static final String CODE = "input-column-missing";
  private static final String WHY = "which has only old values, since a source no longer sends it.";

  private MissingInputs() {}

  public static Warning ofColumn(String column, String input) {
    return new Warning(CODE, "%s is made from %s, %s".formatted(Words.quote(column), input, WHY))
        .about(Subject.column(column));
  }

  public static Warning ofRows(String input) {
    return new Warning(CODE, "The query matches or sorts rows by %s, %s".formatted(input, WHY));
  }

  /** The one that bears on a column. */
  public static Optional<Warning> of(Table table, Column column) {
    return Stream.ofNullable(table.checkpoint().lastRead())
        .flatMap(last -> last.warnings().stream())
        .filter(warning -> warning.code().equals(CODE))
        .filter(w -> w.subject().column() == null || column.origin().equals(w.subject().column()))
        .findFirst();
  }
}
