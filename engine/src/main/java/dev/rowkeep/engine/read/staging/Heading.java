package dev.rowkeep.engine.read.staging;

import dev.rowkeep.engine.read.staging.FirstRow.Verdict;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the table starts among the first rows of a file or sheet.
 *
 * @param header null when there is none
 * @param body the sampled rows below it
 * @param skipped the rows above it that were taken for titles, unless its names were expected
 */
public record Heading(@Nullable Line header, List<Line> body, List<Line> skipped, Basis basis) {
  private static final Notice NO_HEADER =
      Notice.newRule("no-header", "a first row that is like the data below it is not the header");

  /** Why the first row is, or is not, the header. */
  public enum Basis {
    PLAIN,
    /** It is like the rows below, and the table does not know yet that it has no header. */
    FIRST_ROW_IS_DATA,
    DOUBTFUL
  }

  /** The lines start at the header row if that is set, and there is at least one. */
  public static Heading of(List<Line> lines, ReadContext reading, List<String> known) {
    if (reading.config().isOn(ReadContext.NO_HEADER)) {
      return new Heading(null, lines, List.of(), Basis.PLAIN);
    }
    int place = reading.headerRow() > 0 ? 0 : HeaderFinder.find(lines, known);
    Line first = lines.get(place);
    List<Line> below = lines.subList(place + 1, lines.size());
    List<Line> skipped = lines.subList(0, first.matches(known) > 1 ? 0 : place);
    Verdict verdict = reading.headerRow() > 0 ? Verdict.NAMES : FirstRow.judge(first, below);
    boolean hadNone = hasNoNames(known);
    if (verdict == Verdict.DATA || (verdict == Verdict.DOUBTFUL && hadNone)) {
      return new Heading(
          null,
          lines.subList(place, lines.size()),
          skipped,
          hadNone ? Basis.PLAIN : Basis.FIRST_ROW_IS_DATA);
    }
    boolean isKnown = first.matches(known) * 2 > first.filled();
    return new Heading(
        first, below, skipped, verdict == Verdict.NAMES || isKnown ? Basis.PLAIN : Basis.DOUBTFUL);
  }

  /** A table without a header knows its columns by empty names, and its key by a made-up one. */
  private static boolean hasNoNames(List<String> known) {
    return known.contains("")
        && known.stream().allMatch(name -> name.matches("(?i)(column.\\d+)?"));
  }

  /** Whether the first row's words stand over numbers or dates, as only names do. */
  public boolean hasPlainNames() {
    return header != null
        && HeaderFinder.standsOverValues(Stream.concat(Stream.of(header), body.stream()).toList());
  }

  public List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; header != null && i < header.span(); i++) {
      Limits.checkName(header.cell(i));
      fields.add(Field.untyped(header.cell(i)));
    }
    return fields;
  }

  /** The unit is "line" or "row". */
  public String describe(String unit) {
    return header == null ? "no header" : "header on " + unit + " " + header.number();
  }

  /** What was left out as a title or not taken for names. Throws if that cannot be told. */
  public List<Warning> review(String unit, ReadContext reading) {
    Line top = header == null ? body.get(0) : header;
    Remedy isHeader = Remedy.set(ReadContext.HEADER_ROW, Long.toString(top.number()));
    if (basis == Basis.DOUBTFUL) {
      Remedy isData = Remedy.set(ReadContext.NO_HEADER, "true");
      throw new RowkeepException(
              ErrorCode.BAD_FORMAT,
              "The first row ('%s') is much like the rows below it, so it may be data or column names."
                  .formatted(top.excerpt(reading)),
              "Say that there is no header, or that this is the header row.")
          .with(
              skipped.isEmpty()
                  ? isData
                  : isData.and(ReadContext.HEADER_ROW, Long.toString(top.number())),
              isHeader);
    }
    List<Warning> warnings = new ArrayList<>();
    if (basis == Basis.FIRST_ROW_IS_DATA) {
      reading.notice(NO_HEADER);
      warnings.add(
          new Warning(
                  "no-header",
                  ("The first row ('%s') is like the rows below it, so it was kept as data and the columns"
                          + " were numbered. If it holds their names, set the header row.")
                      .formatted(top.excerpt(reading)))
              .with(isHeader));
    }
    if (!skipped.isEmpty()) {
      warnings.add(
          new Warning(
                  "title-skipped",
                  ("The table starts on %s %d, and the text above it ('%s') was left out"
                          + " as a title. If that is wrong, set the header row.")
                      .formatted(unit, top.number(), skipped.get(0).excerpt(reading)))
              .with(Remedy.set(ReadContext.HEADER_ROW, Long.toString(skipped.get(0).number()))));
    }
    if (header != null && startsWithSecondHeader()) {
      warnings.add(
          new Warning(
                  "second-header",
                  ("The first row ('%s') looks like units or more column names, and was kept like any other."
                          + " Remove it at the origin, or if it holds the column names, make it the header row.")
                      .formatted(body.get(0).excerpt(reading)))
              .with(Remedy.set(ReadContext.HEADER_ROW, Long.toString(body.get(0).number()))));
    }
    return warnings;
  }

  private boolean startsWithSecondHeader() {
    return body.size() > 2 && body.get(0).isAllLabels() && HeaderFinder.standsOverValues(body);
  }
}
