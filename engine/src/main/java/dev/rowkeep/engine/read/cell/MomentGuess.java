package dev.rowkeep.engine.read.cell;

import dev.rowkeep.engine.read.cell.Codec.Guess;
import dev.rowkeep.spi.ColumnType;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes a type, a date order and a strftime layout for cells that look like dates or times. */
final class MomentGuess {
  private static final String PARTS =
      "(?is)(.*?)("
          + MomentSpelling.ANY_DATE
          + ")(?:(\\D+)("
          + MomentSpelling.ANY_CLOCK
          + ")("
          + MomentSpelling.ZONE
          + ")?)?"
          + Patterns.SPACES;

  /** A cell cut up; parts that it lacks are empty. */
  private record Cell(
      String text, String weekday, String date, String between, String clock, String zone) {
    boolean ordered() {
      return Patterns.matches(date, MomentSpelling.ORDERED_DATE);
    }

    int number(int place) {
      return Integer.parseInt(date.split("\\D+")[place]);
    }

    /** 24-03-15 is as often year first as day first. */
    boolean mayStartWithYear() {
      return Patterns.matches(date, "\\d\\d-\\d\\d-\\d\\d") && number(2) <= 31;
    }

    Stream<DateOrder> orderShown() {
      if (!ordered()
          || mayStartWithYear()
          || number(0) > 31
          || (number(0) > 12) == (number(1) > 12)) {
        return Stream.empty();
      }
      return Stream.of(number(0) > 12 ? DateOrder.DMY : DateOrder.MDY);
    }

    boolean ambiguous() {
      return ordered()
          && Math.min(number(0), number(1)) <= 12
          && (mayStartWithYear() || number(0) != number(1));
    }

    String fraction() {
      return Patterns.find(clock, "(?<=\\d[.,])\\d+");
    }
  }

  private final CellFormat from;
  private final List<Cell> cells;
  private final boolean fullMonthNames;

  /** For each field, how many more cells write it with one digit than with a leading zero. */
  private final Map<Character, Integer> bare = new HashMap<>();

  MomentGuess(CellFormat from, List<String> texts) {
    this.from = from;
    cells = texts.stream().flatMap(this::cut).toList();
    // "May" says nothing either way.
    fullMonthNames =
        Patterns.commonest(
                cells.stream()
                    .map(cell -> Patterns.find(cell.date(), "(?i)\\b(?!may)[a-z]{3,}"))
                    .filter(name -> !name.isEmpty())
                    .map(name -> name.length() > 3))
            .orElse(false);
  }

  Guess guess() {
    DateOrder order =
        from.dateOrder() == null
            ? Patterns.commonest(cells.stream().flatMap(Cell::orderShown)).orElse(null)
            : from.dateOrder();
    CellFormat format = from.asMoment(type(), order);
    Optional<String> ambiguous =
        cells.stream()
            .filter(cell -> order == null && cell.ambiguous())
            .map(Cell::text)
            .findFirst();
    return new Guess(format.printedAs(layout(format)), ambiguous.orElse(null));
  }

  private Stream<Cell> cut(String text) {
    if (from.type() == ColumnType.TIME) {
      String clock = Patterns.find(text, "(?i)" + MomentSpelling.ANY_CLOCK);
      return clock.isEmpty() ? Stream.empty() : Stream.of(new Cell(text, "", "", "", clock, ""));
    }
    Matcher parts = Patterns.matcher(text, PARTS);
    if (!parts.matches()) {
      return Stream.empty();
    }
    Function<Integer, String> part = group -> Objects.requireNonNullElse(parts.group(group), "");
    return Stream.of(
        new Cell(text, part.apply(1), part.apply(2), part.apply(3), part.apply(4), part.apply(5)));
  }

  private ColumnType type() {
    if (from.userSet() || from.type() == ColumnType.TIME || from.type() == ColumnType.TIMESTAMPTZ) {
      return from.type();
    }
    if (cells.stream().anyMatch(cell -> !cell.zone().isEmpty())) {
      return ColumnType.TIMESTAMPTZ;
    }
    return cells.stream().anyMatch(cell -> !cell.clock().isEmpty())
        ? ColumnType.TIMESTAMP
        : from.type();
  }

  private String layout(CellFormat format) {
    boolean zoned = format.type() == ColumnType.TIMESTAMPTZ;
    // While the order is open, a layout that had one would read ambiguous cells.
    Stream<Cell> models =
        cells.stream()
            .filter(cell -> zoned != cell.zone().isEmpty())
            .filter(cell -> !cell.ordered() || format.dateOrder() != null);
    String layout =
        Patterns.commonest(models.map(cell -> layout(cell, format.dateOrder()))).orElse("");
    for (char field : "dmHI".toCharArray()) {
      // A day that was never below 10 is written like the month, and the reverse.
      char neighbour = field == 'd' ? 'm' : field == 'm' ? 'd' : field;
      if (bare.getOrDefault(field, bare.getOrDefault(neighbour, 0)) > 0) {
        layout = layout.replace("%" + field, "%-" + field);
      }
    }
    return layout.replace("%S", "%S" + fraction());
  }

  private String layout(Cell cell, @Nullable DateOrder order) {
    String weekday =
        Patterns.matcher(cell.weekday(), "[A-Za-z]+")
            .replaceAll(name -> name.group().length() > 4 ? "%A" : "%a");
    String clock = Patterns.matcher(cell.clock(), "[.,]\\d+").replaceAll("");
    String meridiem = Patterns.matcher(clock, "(?i)[ap].*").replaceAll("%p");
    return (Patterns.matches(weekday, "\\D*") ? weekday : "")
        + dateLayout(cell, order)
        + cell.between()
        + fields(meridiem, meridiem.equals(clock) ? "HMS" : "IMS")
        + cell.zone();
  }

  private String dateLayout(Cell cell, @Nullable DateOrder order) {
    if (Patterns.matches(cell.date(), "\\d{8}")) {
      return "%Y%m%d";
    }
    String date = Patterns.matcher(cell.date(), "(?<=\\d)[A-Za-z]{2}").replaceAll("");
    String named =
        Patterns.matcher(date, "[A-Za-z]+").replaceAll(name -> fullMonthNames ? "%B" : "%b");
    boolean yearFirst = Patterns.matches(date, "\\d{4}.*");
    if (!named.equals(date)) {
      return fields(named, yearFirst ? "yd" : "dy");
    }
    return fields(date, yearFirst || order == null ? "ymd" : order.name().toLowerCase(Locale.ROOT));
  }

  /** Puts the named fields in place of a text's numbers, and notes how each is padded. */
  private String fields(String text, String names) {
    Iterator<Integer> next = names.chars().iterator();
    return Patterns.matcher(text, "\\d+")
        .replaceAll(
            number -> {
              char field = (char) next.next().intValue();
              int length = number.group().length();
              if (length == 1) {
                bare.merge(field, 1, Integer::sum);
              } else if (number.group().startsWith("0")) {
                bare.merge(field, -1, Integer::sum);
              }
              return field == 'y' && length == 4 ? "%Y" : "%" + field;
            });
  }

  private String fraction() {
    int usual = Patterns.commonest(cells.stream().map(cell -> cell.fraction().length())).orElse(0);
    boolean varies = cells.stream().anyMatch(cell -> cell.fraction().length() != usual);
    boolean trimmed =
        (varies || from.declared() != null)
            && cells.stream().noneMatch(cell -> cell.fraction().endsWith("0"));
    if (trimmed) {
      return MomentCodec.TRIMMED_FRACTION;
    }
    return switch (usual) {
      case 0 -> "";
      case 3 -> ".%g";
      case 6 -> ".%f";
      default -> MomentCodec.TRIMMED_FRACTION;
    };
  }
}
