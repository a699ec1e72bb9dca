package dev.rowkeep.engine.read.cell;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What users are told about the type of one column. */
record TypeWarnings(String column) {
  private static final int LONGEST_EXAMPLE = 60;

  Warning ambiguous(CellFormat tried, String cell) {
    return warning(
            tried.codec() instanceof NumberCodec ? "decimal-mark-unknown" : "date-order-unknown",
            "Column " + quoted(column) + " is kept as text. " + howToSettle(tried, cell))
        .with(readings(tried));
  }

  Warning widened(CellFormat was, String cell) {
    return warning(
            "type-widened",
            "Column %s is now text, because %s does not fit its type, %s. %s"
                .formatted(quoted(column), quoted(cell), name(was), howToForce(was)))
        .with(Remedy.column("type", forced(was)));
  }

  Warning staysText(CellFormat tried, String cell) {
    return warning(
            "type-mixed",
            "Column %s is kept as text, because %s does not fit the type of its other cells. %s"
                .formatted(quoted(column), quoted(cell), howToForce(tried)))
        .with(Remedy.column("type", forced(tried)));
  }

  Warning errors(Findings.Tally errors) {
    return warning("cell-errors", unread(errors, "holding an error") + " Correct the source.");
  }

  Warning misfits(CellFormat format, Findings.Tally misfits, @Nullable String ambiguous) {
    String unread = unread(misfits, "not fitting its type, " + name(format));
    return ambiguous == null
        ? warning("cell-misfits", unread + " Correct the source, or make the column text.")
            .with(Remedy.column("type", "text"))
        : warning("cell-misfits", unread + " " + howToSettle(format, ambiguous))
            .with(readings(format));
  }

  private Warning warning(String code, String message) {
    return new Warning(code, message).about(Subject.column(column));
  }

  private String unread(Findings.Tally cells, String reason) {
    boolean one = cells.count == 1;
    return String.format(
        Locale.ROOT,
        "Column %s has %,d %s %s, such as %s. %s as empty, and the text is kept.",
        quoted(column),
        cells.count,
        one ? "cell" : "cells",
        reason,
        quoted(cells.examples.get(0)),
        one ? "It reads" : "They read");
  }

  private static String howToSettle(CellFormat tried, String cell) {
    return (tried.codec() instanceof NumberCodec
            ? "The mark in %s could set off decimals or thousands. Say which mark is for decimals."
            : "The order of day, month and year in %s is unclear. Set the column's date order.")
        .formatted(quoted(cell));
  }

  private static Remedy[] readings(CellFormat tried) {
    return (tried.codec() instanceof NumberCodec
            ? Stream.of("comma", "point").map(mark -> Remedy.column("decimal-mark", mark))
            : Stream.of("dmy", "mdy", "ymd").map(order -> Remedy.column("date-order", order)))
        .toArray(Remedy[]::new);
  }

  private static String howToForce(CellFormat format) {
    return "To read such cells as empty instead, set its type to " + forced(format) + ".";
  }

  /** An integer's misfits may have fractions, and a decimal reads both. */
  private static String forced(CellFormat format) {
    return format.type() == ColumnType.INTEGER ? "decimal" : name(format);
  }

  private static String name(CellFormat format) {
    return format.type().name().toLowerCase(Locale.ROOT);
  }

  private static String quoted(String text) {
    String line = Patterns.matcher(text, "\\p{Cc}").replaceAll(" ");
    return line.codePointCount(0, line.length()) > LONGEST_EXAMPLE
        ? '"' + line.substring(0, line.offsetByCodePoints(0, LONGEST_EXAMPLE)) + "…\""
        : '"' + line + '"';
  }
}
