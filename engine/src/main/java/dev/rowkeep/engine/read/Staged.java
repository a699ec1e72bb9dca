package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.read.csv.RegularCsv;
import dev.rowkeep.engine.read.staging.FieldGaps;
import dev.rowkeep.engine.read.staging.Loaded;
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
 * @param files those of a folder or an archive, in the order of their lines; none for other reads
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
    Withheld withheld,
    List<StagedFile> files) {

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
        Withheld.NOTHING,
        List.of());
  }

  static Staged of(RegularCsv csv) {
    Loaded loaded = csv.loaded();
    return own(loaded.fields(), 0)
        .outline(loaded.fields(), loaded.dialect(), csv.form().delimiter() == ';')
        .withFindings(loaded.rows(), loaded.warnings(), List.of(), csv.openEnd().stream().toList());
  }

  /** How it was read, with nothing of what its rows hold. */
  Staged outline(List<Field> newFields) {
    return outline(newFields, dialect, suggestsDecimalComma);
  }

  private Staged outline(List<Field> newFields, String newDialect, boolean hasDecimalCommas) {
    return new Staged(
        newFields,
        0,
        headerIsComplete,
        newDialect,
        hasDecimalCommas,
        List.of(),
        List.of(),
        List.of(),
        gaps,
        displays,
        Map.of(),
        Map.of(),
        Withheld.NOTHING,
        List.of());
  }

  /** With what is said of it said of this file. */
  Staged about(String file) {
    return withFindings(
        rows,
        warnings.stream().map(warning -> StagedFile.about(file, warning)).toList(),
        notices.stream().map(notice -> StagedFile.about(file, notice)).toList(),
        openEnds.stream().map(end -> end.of(file)).toList());
  }

  Staged withFindings(long count, List<Warning> said, List<Notice> noticed, List<OpenEnd> ends) {
    return new Staged(
        fields,
        count,
        headerIsComplete,
        dialect,
        suggestsDecimalComma,
        said,
        noticed,
        ends,
        gaps,
        displays,
        notations,
        formats,
        withheld,
        files);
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
        withheld,
        files);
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
        newWithheld,
        files);
  }
}
