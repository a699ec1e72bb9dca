package dev.rowkeep.spi;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** How enum constants are spelled for users: {@code OVERWRITE_DEDUP} is {@code overwrite-dedup}. */
public final class Slugs {
  private Slugs() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant spelled {@code text}; {@code what} names the choice in the error. */
  public static <E extends Enum<E>> E parse(Class<E> type, String text, String what) {
    List<E> constants = List.of(type.getEnumConstants());
    for (E constant : constants) {
      if (of(constant).equalsIgnoreCase(text.strip())) {
        return constant;
      }
    }
    throw new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "'%s' is not a known %s.".formatted(text, what),
        "Choose one of: " + constants.stream().map(Slugs::of).collect(joining(", ")) + ".");
  }
}
