package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.read.staging.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Joins a header of several rows into one: "Plan" merged over "Units" gives "Plan Units". Titles,
 * notes and data are merged too, so a row joins only on evidence that it holds names.
 */
final class HeaderBand {
  private static final int MOST_ROWS = 6;

  /** A few words that do not read like a title or a note. */
  private static final Pattern GROUP_NAME =
      Pattern.compile(
          "(?i)(?!.*(\\d[-/.]\\d+[-/.]\\d|\\b(report|list|draft|confidential|printed|exported|ltd|inc)\\b))"
              + "[^\\s:*]+(\\s+[^\\s:]+){0,2}");

  private static final Pattern PERIOD = Pattern.compile("(19|20)\\d\\d(-\\d\\d){0,2}");

  private final List<Line> lines;
  private final List<CellRange> merges;
  private int top;
  private int bottom;

  /** The merges' columns count as the lines' cells do. */
  private HeaderBand(List<Line> lines, List<CellRange> merges, int header) {
    this.lines = lines;
    this.merges = merges;
    this.top = header;
    this.bottom = header;
  }

  /** The lines, with the rows of the header that the one at this place is part of as one. */
  static List<Line> join(List<Line> lines, List<CellRange> merges, int header) {
    HeaderBand band = new HeaderBand(lines, merges, header);
    band.grow();
    if (band.top == band.bottom) {
      return lines;
    }
    List<Line> joined = new ArrayList<>(lines.subList(0, band.top));
    joined.add(band.names());
    joined.addAll(lines.subList(band.bottom + 1, lines.size()));
    return joined;
  }

  /** The lines, with the first below any merged titles or # comments set off as by an empty row. */
  static List<Line> belowTitles(List<Line> lines, List<CellRange> merges) {
    HeaderBand band = new HeaderBand(lines, merges, 0);
    int place = 0;
    while (place + 1 < lines.size() && band.isTitle(place)) {
      place++;
    }
    List<Line> marked = new ArrayList<>(lines);
    marked.set(place, new Line(lines.get(place).number(), lines.get(place).cells(), place > 0));
    return marked;
  }

  private boolean isTitle(int place) {
    Line line = lines.get(place);
    int start = filled(lines.get(place + 1)).min().orElse(0);
    boolean isMerged =
        merges.stream()
            .anyMatch(
                merge ->
                    merge.firstRow() == line.number()
                        && merge.firstColumn() <= start
                        && merge.lastColumn() > start);
    return line.filled() == 1 && (isMerged || line.cell(0).startsWith("# "));
  }

  private void grow() {
    while (bottom + 1 < lines.size()
        && hasRoom()
        && (isOneHeader(bottom) || (namesGroups(bottom) && couldBeNames(lines.get(bottom + 1))))) {
      bottom++;
    }
    while (top > 0 && hasRoom() && (isOneHeader(top - 1) || namesGroups(top - 1))) {
      top--;
    }
  }

  private boolean hasRoom() {
    return bottom - top + 1 < MOST_ROWS;
  }

  /** Whether the line at this place and the next belong together, whichever is known as names. */
  private boolean isOneHeader(int place) {
    Line upper = lines.get(place);
    Line lower = lines.get(place + 1);
    List<CellRange> groups = groups(upper, lower);
    List<Integer> ungrouped =
        filled(upper)
            .filter(column -> groups.stream().noneMatch(g -> g.hasColumn(column)))
            .boxed()
            .toList();
    boolean namesSpanBoth =
        merges.stream()
            .filter(merge -> merge.hasRow(upper.number()) && merge.hasRow(lower.number()))
            .filter(merge -> merge.lastRow() - merge.firstRow() < MOST_ROWS)
            .anyMatch(merge -> isFilledBelow(place + 1, merge.firstColumn()));
    if (namesSpanBoth) {
      return !groups.isEmpty() || (upper.isAllLabels() && couldBeNames(lower));
    }
    boolean leavesGaps = ungrouped.stream().allMatch(column -> lower.cell(column).isBlank());
    boolean mayBeData = place == bottom && !(leavesGaps && couldBeNames(lower));
    if (groups.isEmpty() || lower.afterGap() || mayBeData) {
      return false;
    }
    return repeats(groups, lower)
        || (leavesGaps && ungrouped.stream().anyMatch(column -> isFilledBelow(place + 1, column)));
  }

  private static boolean couldBeNames(Line line) {
    return filled(line)
        .allMatch(column -> line.hasLabelAt(column) || PERIOD.matcher(line.cell(column)).matches());
  }

  /** Whether the line has nothing but short names for groups of the next one's cells. */
  private boolean namesGroups(int place) {
    Line upper = lines.get(place);
    Line lower = lines.get(place + 1);
    List<CellRange> groups = groups(upper, lower);
    boolean isNeeded =
        !groups.isEmpty()
            && groups.get(0).firstColumn() > filled(lower).min().orElse(0)
            && hasTwins(groups, lower);
    return !lower.afterGap()
        && (isNeeded || (groups.size() > 1 && groups.size() == upper.filled()))
        && filled(upper)
            .allMatch(column -> GROUP_NAME.matcher(upper.cell(column).strip()).matches());
  }

  /** The upper line's merged cells that stand over two or more cells of the lower one. */
  private List<CellRange> groups(Line upper, Line lower) {
    return merges.stream()
        .filter(merge -> merge.hasRow(upper.number()) && !merge.hasRow(lower.number()))
        .filter(merge -> under(merge, lower).size() > 1 && !text(merge).isBlank())
        .toList();
  }

  /** Whether two of the groups have the same cells under them, as Units and Sales twice. */
  private static boolean repeats(List<CellRange> groups, Line lower) {
    return groups.stream().map(group -> under(group, lower)).distinct().count() < groups.size();
  }

  /** Whether a name under a group stands elsewhere in its line too. */
  private static boolean hasTwins(List<CellRange> groups, Line lower) {
    return groups.stream()
        .flatMap(group -> under(group, lower).stream())
        .anyMatch(name -> Collections.frequency(lower.cells(), name) > 1);
  }

  private static List<String> under(CellRange merge, Line line) {
    return filled(line).filter(merge::hasColumn).mapToObj(line::cell).toList();
  }

  private static IntStream filled(Line line) {
    return IntStream.range(0, line.span()).filter(column -> !line.cell(column).isBlank());
  }

  /** A note or a logo beside the table has nothing under it. */
  private boolean isFilledBelow(int place, int column) {
    return place + 1 == lines.size()
        || lines.stream().skip(place + 1L).anyMatch(line -> !line.cell(column).isBlank());
  }

  private String text(CellRange merge) {
    return lines.stream()
        .filter(line -> line.number() == merge.firstRow())
        .map(line -> line.cell(merge.firstColumn()))
        .findAny()
        .orElse("");
  }

  private Line names() {
    List<Line> band = lines.subList(top, bottom + 1);
    List<String> names = new ArrayList<>();
    for (int column = 0; column < band.get(0).cells().size(); column++) {
      List<String> parts = new ArrayList<>();
      for (Line line : band) {
        String part = shownAt(line, column).strip();
        if (!part.isEmpty() && !parts.contains(part)) {
          parts.add(part);
        }
      }
      int own = column;
      boolean isUsed = lines.stream().skip(top).anyMatch(line -> !line.cell(own).isBlank());
      names.add(isUsed ? String.join(" ", parts) : "");
    }
    return new Line(band.get(0).number(), names, band.get(0).afterGap());
  }

  private String shownAt(Line line, int column) {
    Optional<CellRange> merge =
        merges.stream().filter(m -> m.hasRow(line.number()) && m.hasColumn(column)).findAny();
    return merge.map(this::text).orElse(line.cell(column));
  }
}
