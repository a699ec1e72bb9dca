package dev.rowkeep.engine.read.cell;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Warning;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What users are told about the type of one column. */
record TypeWarnings(String column) {
  private static final int LONGEST_EXAMPLE = 60;

  Warning ambiguous(CellFormat tried, String cell) {
    return new Warning(
        tried.codec() instanceof NumberCodec ? "decimal-mark-unknown" : "date-order-unknown",
        "Column " + quoted(column) + " is kept as text. " + howToSettle(tried, cell));
  }

  Warning widened(CellFormat was, String cell) {
    return new Warning(
        "type-widened",
        "Column %s is now text, because %s does not fit its type, %s. %s"
            .formatted(quoted(column), quoted(cell), name(was), howToForce(was)));
  }

  Warning staysText(CellFormat tried, String cell) {
    return new Warning(
        "type-mixed",
        "Column %s is kept as text, because %s does not fit the type of its other cells. %s"
            .formatted(quoted(column), quoted(cell), howToForce(tried)));
  }

  Warning errors(Findings.Tally errors) {
    return new Warning("cell-errors", unread(errors, "holding an error") + " Correct the source.");
  }

  Warning misfits(CellFormat format, Findings.Tally misfits, @Nullable String ambiguous) {
    return new Warning(
        "cell-misfits",
        unread(misfits, "not fitting its type, " + name(format))
            + " "
            + (ambiguous == null
                ? "Correct the source, or run " + command("--type text") + "."
                : howToSettle(format, ambiguous)));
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

  private String howToSettle(CellFormat tried, String cell) {
    return tried.codec() instanceof NumberCodec
        ? "The mark in %s could set off decimals or thousands. Say which mark is for decimals with %s (or point)."
            .formatted(quoted(cell), command("--decimal-mark comma"))
        : "The order of day, month and year in %s is unclear. Set it with %s (or mdy, or ymd)."
            .formatted(quoted(cell), command("--date-order dmy"));
  }

  private String howToForce(CellFormat format) {
    // An integer's misfits may have fractions, and a decimal reads both.
    String type = format.type() == ColumnType.INTEGER ? "decimal" : name(format);
    return "To read such cells as empty instead, run " + command("--type " + type) + ".";
  }

  private String command(String option) {
    String word =
        Patterns.matches(column, "\\w+") ? column : "'" + column.replace("'", "'\\''") + "'";
    return "`rowkeep column TABLE " + word + " " + option + "`";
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
