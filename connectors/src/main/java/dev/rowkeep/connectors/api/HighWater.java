package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The highest cursor value of an incremental read, kept in the origin's spelling as its state. */
final class HighWater {
  private static final Duration LOOK_BACK = Duration.ofMinutes(5);
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,40}(\\.\\d{1,40})?");
  private static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:([T ])(\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)"
              + " ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");

  /** Seconds would pass this only in the year 5138, so a larger number counts milliseconds. */
  private static final BigDecimal FIRST_MILLIS = BigDecimal.TEN.pow(11);

  /** {@code rank} is the number itself, or a moment's seconds since 1970. */
  private record Value(String text, BigDecimal rank, boolean isMoment) {}

  private final Endpoint endpoint;
  private final String cursor;
  private final SinceFormat format;
  private final BigDecimal startedAt;
  private @Nullable Value highest;
  private boolean sawRecords;
  private boolean sawValue;

  HighWater(Endpoint endpoint, String cursor, @Nullable String state, Instant now) {
    this.endpoint = endpoint;
    this.cursor = cursor;
    this.format =
        Slugs.parse(SinceFormat.class, endpoint.get("since-format").orElse("as-cursor"), "format");
    this.startedAt = seconds(now);
    this.highest = state == null ? null : parse(state);
  }

  /** The parameter that asks for everything from a little before the state; none without one. */
  Map<String, JsonNode> filter() {
    String name = endpoint.require("since-param", "the parameter that filters by the cursor");
    return highest == null ? Map.of() : Map.of(name, since(highest));
  }

  void observe(ApiPage page) {
    sawRecords |= page.records().size() > 0;
    for (String text : page.records().valuesOf(cursor)) {
      Value value = parse(text);
      sawValue |= value != null;
      // A moment after the read began would hide rows that changed meanwhile or, far off, all rows.
      if (value == null || (value.isMoment() && value.rank().compareTo(startedAt) > 0)) {
        continue;
      }
      if (highest == null || value.rank().compareTo(highest.rank()) > 0) {
        highest = value;
      }
    }
  }

  @Nullable String state() {
    if (sawRecords && !sawValue && highest == null) {
      throw new RowkeepException(
              ErrorCode.CURSOR_COLUMN_MISSING,
              "No record has a number or an ISO 8601 time in the cursor field '%s'."
                  .formatted(cursor),
              "Choose a field such as updated_at as the cursor.")
          .with(Remedy.stream("cursor", null));
    }
    return highest == null ? null : highest.text();
  }

  private @Nullable Value parse(String text) {
    if (NUMBER.matcher(text).matches()) {
      BigDecimal number = new BigDecimal(text);
      boolean isMoment = format != SinceFormat.AS_CURSOR;
      boolean millis = format == SinceFormat.UNIX_MS || number.compareTo(FIRST_MILLIS) >= 0;
      return new Value(text, isMoment && millis ? number.movePointLeft(3) : number, isMoment);
    }
    Matcher moment = MOMENT.matcher(text);
    if (!moment.matches()) {
      return null;
    }
    try {
      LocalDateTime local =
          LocalDateTime.parse(moment.group(1) + "T" + Objects.toString(moment.group(3), "00:00"));
      ZoneOffset offset = ZoneOffset.of(Objects.toString(moment.group(4), "Z"));
      return new Value(text, seconds(local.toInstant(offset)), true);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Starting early catches ties and records that the API shows late. */
  private JsonNode since(Value state) {
    Optional<String> lookBack = endpoint.get("look-back");
    if (!state.isMoment()) {
      if (!NUMBER.matcher(lookBack.orElse("1")).matches()) {
        throw ApiSettings.invalid("look-back", "a number, or set 'since-format' to unix");
      }
      BigDecimal from = state.rank().subtract(new BigDecimal(lookBack.orElse("1")));
      return new DecimalNode(state.rank().signum() < 0 ? from : from.max(BigDecimal.ZERO));
    }
    Duration back = lookBack.map(o -> ApiSettings.duration("look-back", o)).orElse(LOOK_BACK);
    Instant from = Instant.ofEpochSecond(state.rank().longValue() - back.toSeconds());
    return switch (format) {
      case UNIX -> new LongNode(from.getEpochSecond());
      case UNIX_MS -> new LongNode(from.toEpochMilli());
      case ISO -> new TextNode(from.toString());
      case DATE -> new TextNode(LocalDate.ofInstant(from, ZoneOffset.UTC).toString());
      case AS_CURSOR -> new TextNode(spelledLike(state.text(), from));
    };
  }

  /** A time without a zone goes back without one, since only the API knows which it meant. */
  private static String spelledLike(String example, Instant from) {
    Matcher moment = MOMENT.matcher(example);
    if (!moment.matches() || moment.group(4) != null) {
      return from.toString();
    }
    String pattern = moment.group(2) == null ? "" : "'" + moment.group(2) + "'HH:mm:ss";
    return DateTimeFormatter.ofPattern("uuuu-MM-dd" + pattern, Locale.ROOT)
        .format(from.atOffset(ZoneOffset.UTC));
  }

  private static BigDecimal seconds(Instant instant) {
    return BigDecimal.valueOf(instant.getEpochSecond())
        .add(BigDecimal.valueOf(instant.getNano(), 9));
  }
}
