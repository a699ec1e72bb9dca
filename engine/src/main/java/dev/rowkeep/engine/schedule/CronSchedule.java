package dev.rowkeep.engine.schedule;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Five cron fields and a time zone. A time of day comes once on the day that clocks change: an hour
 * later if it is skipped, and the first time if it is repeated.
 */
final class CronSchedule implements Schedule {
  static final int FIELDS = 5;
  private static final int GAPS_SAMPLED = 200;

  private final String fields;
  private final ZoneId zone;
  private final ExecutionTime times;

  private CronSchedule(String fields, ZoneId zone) {
    this.fields = fields;
    this.zone = zone;
    CronParser parser = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
    this.times = ExecutionTime.forCron(parser.parse(fields).validate());
  }

  static CronSchedule parse(String text) {
    List<String> words = List.of(text.split("\\s+", -1));
    if (words.size() > FIELDS + 1) {
      throw Schedule.invalid(text, ": cron has five fields, and then the time zone");
    }
    CronSchedule schedule;
    try {
      ZoneId zone = ZoneId.of(words.size() > FIELDS ? words.get(FIELDS) : "UTC");
      schedule = new CronSchedule(String.join(" ", words.subList(0, FIELDS)), zone);
    } catch (DateTimeException e) {
      throw Schedule.invalid(text, ": its sixth word is not a time zone");
    } catch (IllegalArgumentException e) {
      throw Schedule.invalid(text, " (%s)".formatted(e.getMessage()));
    }
    if (schedule.after(Instant.EPOCH).isEmpty()) {
      throw Schedule.invalid(text, ": that day never comes");
    }
    return schedule;
  }

  @Override
  public String text() {
    return fields + " " + zone.getId();
  }

  @Override
  public String label() {
    return "Cron %s (%s)".formatted(fields, zone.getId());
  }

  /** Each failure doubles the number of turns until the next try. */
  @Override
  public Optional<Instant> next(Instant start, int failures) {
    Instant latest = start.plus(LONGEST_BACKOFF);
    Optional<Instant> next = after(start);
    for (long turns = 1; turns < 1L << Math.min(failures, Integer.SIZE); turns++) {
      Optional<Instant> later = next.flatMap(this::after).filter(time -> !time.isAfter(latest));
      if (later.isEmpty()) {
        break;
      }
      next = later;
    }
    return next;
  }

  @Override
  public Duration shortestGap() {
    return Collections.min(gaps());
  }

  @Override
  public Duration longestGap() {
    return Collections.max(gaps());
  }

  private List<Duration> gaps() {
    List<Duration> gaps = new ArrayList<>();
    LocalDateTime time = onTheWallAfter(LocalDateTime.of(2001, 1, 1, 0, 0)).orElseThrow();
    while (gaps.size() < GAPS_SAMPLED && time.getYear() < 2010) {
      LocalDateTime next = onTheWallAfter(time).orElseThrow();
      gaps.add(Duration.between(time, next));
      time = next;
    }
    return gaps;
  }

  private Optional<Instant> after(Instant time) {
    ZonedDateTime from = time.atZone(zone);
    boolean everyHour = fields.split(" ", -1)[1].equals("*");
    // The wall clock may show earlier times again, or this may be a skipped time come late.
    Optional<LocalDateTime> wall = onTheWallAfter(from.toLocalDateTime().minusHours(1));
    Instant soonest = null;
    for (; wall.isPresent(); wall = onTheWallAfter(wall.get())) {
      ZonedDateTime first = wall.get().atZone(zone);
      for (ZonedDateTime turn :
          everyHour ? List.of(first, first.withLaterOffsetAtOverlap()) : List.of(first)) {
        if (turn.isAfter(from) && (soonest == null || turn.toInstant().isBefore(soonest))) {
          soonest = turn.toInstant();
        }
      }
      if (first.isAfter(from) && first.toLocalDateTime().equals(wall.get())) {
        break;
      }
    }
    return Optional.ofNullable(soonest);
  }

  private Optional<LocalDateTime> onTheWallAfter(LocalDateTime time) {
    return times
        .nextExecution(time.withNano(0).atZone(ZoneOffset.UTC))
        .map(ZonedDateTime::toLocalDateTime);
  }
}
