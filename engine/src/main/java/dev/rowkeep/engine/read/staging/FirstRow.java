package dev.rowkeep.engine.read.staging;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Tells whether a table's first row names its columns, or is data like the rows below it. */
final class FirstRow {
  enum Verdict {
    NAMES,
    DATA,
    DOUBTFUL
  }

  private static final String MONTH =
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
  private static final Pattern FIGURE_OR_ADDRESS = Pattern.compile("[\\d@]|://");
  private static final int LONGEST_VALUE = 400;

  /** What a cell looks like: the first of these that matches it. */
  private enum Kind {
    NOTHING("|-+|\\?|#?n/?a|nan|null|none|\\\\N"),
    TIME("\\d\\d?:\\d\\d(?::[\\d.]+)?(?: ?[ap]m)?"),
    DATE(
        "(?:\\d{1,4}([-/.])\\d\\d?\\1\\d{1,4}|\\d{4}-\\d\\d|\\d\\d?[ -]%1$s[ -]\\d{2,4}|%1$s \\d\\d?,? \\d{4})(?:[T ,]+\\d.*)?"
            .formatted(MONTH)),
    PERCENT("[+-]?[\\d.,]+\\h?%"),
    NUMBER("[\\p{Sc}\\h(+-]{0,4}\\.?\\d[\\d\\h.,']*(?:e[+-]?\\d+)?\\h?[\\p{Sc})]?"),
    ADDRESS("[^@\\s]+@[^@\\s]+\\.[a-z]+|https?://\\S+"),
    OTHER_FIGURE("[\\d\\p{Punct}\\h]+"),
    WORD("(?s).*");

    private final Pattern pattern;

    Kind(String pattern) {
      this.pattern = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    }

    static Kind of(String cell) {
      String text = cell.length() > LONGEST_VALUE ? "a" : cell.strip();
      int place = 0;
      while (!values()[place].pattern.matcher(text).matches()) {
        place++;
      }
      return values()[place];
    }
  }

  private final Line first;
  private final List<Line> below;

  /** The columns in which it has a number over numbers. */
  private final List<Integer> numbers = new ArrayList<>();

  private FirstRow(Line first, List<Line> below) {
    this.first = first;
    this.below = below;
  }

  static Verdict judge(Line first, List<Line> below) {
    if (first.cells().stream().noneMatch(cell -> FIGURE_OR_ADDRESS.matcher(cell).find())) {
      return Verdict.NAMES;
    }
    if (below.isEmpty()) {
      boolean hasAmount =
          first.cells().stream().anyMatch(cell -> cell.matches("\\W*\\d+[.,]\\d\\d\\W*"));
      return hasAmount ? Verdict.DOUBTFUL : Verdict.NAMES;
    }
    return new FirstRow(first, below.subList(0, Math.min(below.size(), 20))).judge();
  }

  private Verdict judge() {
    int telling = 0;
    int unlike = 0;
    for (int column = 0; column < first.span(); column++) {
      Kind kind = Kind.of(first.cell(column));
      Kind usual = usualKind(column);
      if (kind == Kind.NOTHING || usual == Kind.NOTHING || (kind == Kind.WORD && usual == kind)) {
        continue;
      }
      if (kind == Kind.WORD) {
        return Verdict.NAMES;
      } else if (kind != usual) {
        unlike++;
      } else if (kind == Kind.NUMBER || kind == Kind.PERCENT) {
        numbers.add(column);
      } else {
        telling++;
      }
    }
    if (unlike > 0) {
      return unlike > telling + numbers.size() / 2 ? Verdict.NAMES : Verdict.DOUBTFUL;
    }
    return telling > 0 ? Verdict.DATA : byNumbers();
  }

  private Kind usualKind(int column) {
    List<Kind> filled =
        below.stream()
            .map(line -> Kind.of(line.cell(column)))
            .filter(kind -> kind != Kind.NOTHING)
            .toList();
    return filled.stream()
        .filter(kind -> Collections.frequency(filled, kind) * 4 > filled.size() * 3)
        .findFirst()
        .orElse(filled.isEmpty() ? Kind.NOTHING : Kind.WORD);
  }

  /** Years, sizes and other steps of a scale make good names, even over numbers. */
  private Verdict byNumbers() {
    boolean cornerIsEmpty = first.cell(0).isBlank() && usualKind(0) != Kind.NOTHING;
    if (numbers.isEmpty() || cornerIsEmpty) {
      return Verdict.NAMES;
    }
    boolean startsRow = numbers.get(0) == 0;
    if (numbers.stream().allMatch(column -> isYear(first, column))) {
      boolean overYears =
          numbers.stream()
              .allMatch(column -> below.stream().allMatch(line -> isYear(line, column)));
      boolean inARun = numbers.size() > 1 && steps(first).allMatch(step -> Math.abs(step) == 1);
      if (!overYears || inARun) {
        return Verdict.NAMES;
      }
      return startsRow ? Verdict.DATA : Verdict.DOUBTFUL;
    }
    if (isScale(first) && below.stream().filter(this::isScale).count() * 2 < below.size()) {
      return Verdict.NAMES;
    }
    boolean rises = numbers.size() > 1 && steps(first).allMatch(step -> step > 0);
    boolean hasAmount =
        numbers.stream().anyMatch(column -> !first.cell(column).strip().matches("\\d+"));
    return startsRow || (hasAmount && !rises) ? Verdict.DATA : Verdict.DOUBTFUL;
  }

  private static boolean isYear(Line line, int column) {
    return line.cell(column).strip().matches("(?:1[789]|2[01])\\d\\d");
  }

  /** Even steps, or more rises in a row than chance gives. */
  private boolean isScale(Line line) {
    return steps(line).allMatch(step -> step > 0)
        && (numbers.size() > 5 || (numbers.size() > 2 && steps(line).distinct().count() == 1));
  }

  /** From each number to the next, to six places; NaN where one cannot be read. */
  private DoubleStream steps(Line line) {
    return IntStream.range(1, numbers.size())
        .mapToDouble(i -> number(line, numbers.get(i)) - number(line, numbers.get(i - 1)))
        .map(step -> Math.rint(step * 1e6) / 1e6);
  }

  private static double number(Line line, int column) {
    String digits = line.cell(column).replace(',', '.').replaceAll("[^\\d.-]", "");
    return digits.matches("-?\\d+(?:\\.\\d+)?") ? Double.parseDouble(digits) : Double.NaN;
  }
}
