package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.read.staging.FieldGaps;
import dev.rowkeep.engine.read.staging.OpenEnd;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Notation;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a read put into the work area.
 *
 * @param fields one for each of the table's columns c0, c1, …, named as the origin sent them
 * @param headerIsComplete whether a column that is not among the fields is really gone
 * @param dialect how the input was read, for people
 * @param suggestsDecimalComma whether it was saved as is usual where 1,5 is a number
 * @param openEnds one for each delimited file that lacks a final line break
 * @param displays how a sheet shows the numbers in some of the columns c0, c1, …
 * @param notations how the origin says that some of the fields are written, by their places
 * @param formats how each field of a query is written, by its place; empty for any other read
 */
public record Staged(
    List<Field> fields,
    long rows,
    boolean headerIsComplete,
    String dialect,
    boolean suggestsDecimalComma,
    List<Warning> warnings,
    List<Notice> notices,
    List<OpenEnd> openEnds,
    FieldGaps gaps,
    Map<String, Display> displays,
    Map<Integer, Notation> notations,
    Map<Integer, CellFormat> formats,
    Withheld withheld) {

  /** Rows that Rowkeep put there itself. */
  public static Staged own(List<Field> fields, long rows) {
    return whole(fields, rows, "", Map.of(), Map.of(), List.of());
  }

  /** The rows of a query. */
  public static Staged computed(
      List<Field> fields,
      long rows,
      Map<Integer, CellFormat> formats,
      Map<String, Display> displays,
      List<Warning> warnings) {
    return whole(fields, rows, "SQL", formats, displays, warnings);
  }

  private static Staged whole(
      List<Field> fields,
      long rows,
      String dialect,
      Map<Integer, CellFormat> formats,
      Map<String, Display> displays,
      List<Warning> warnings) {
    return new Staged(
        fields,
        rows,
        true,
        dialect,
        false,
        warnings,
        List.of(),
        List.of(),
        FieldGaps.NONE,
        displays,
        Map.of(),
        formats,
        Withheld.NOTHING);
  }

  public boolean isComputed() {
    return !formats.isEmpty();
  }

  public Staged with(FieldGaps newGaps, Notice why) {
    List<Notice> all = Stream.concat(notices.stream(), Stream.of(why)).toList();
    return new Staged(
        fields,
        rows,
        headerIsComplete,
        dialect,
        suggestsDecimalComma,
        warnings,
        all,
        openEnds,
        newGaps,
        displays,
        notations,
        formats,
        withheld);
  }

  public Staged with(Withheld newWithheld, List<Warning> more) {
    return new Staged(
        fields,
        rows,
        headerIsComplete,
        dialect,
        suggestsDecimalComma,
        Stream.concat(warnings.stream(), more.stream()).toList(),
        notices,
        openEnds,
        gaps,
        displays,
        notations,
        formats,
        newWithheld);
  }
}
