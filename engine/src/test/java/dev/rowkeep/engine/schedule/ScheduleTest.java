package dev.rowkeep.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.spi.RowkeepException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
  private static final Instant NOON = Instant.parse("2026-03-02T12:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "Manual, manual, Manual only",
    "60m, 1h, Every hour",
    "' 15 M', 15m, Every 15 minutes",
    "90s, 90s, Every 90 seconds",
    "1d, 24h, Every 24 hours",
    "168h, 7d, Every 7 days",
    "0  9 * * MON-FRI, 0 9 * * MON-FRI UTC, Cron 0 9 * * MON-FRI (UTC)"
  })
  void hasOneSpellingAndALabel(String typed, String text, String label) {
    assertThat(Schedule.parse(typed).text()).isEqualTo(text);
    assertThat(Schedule.parse(text).label()).isEqualTo(label);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "59s",
        "hourly",
        "999999999d",
        "61 * * * *",
        "0 9 * * * Mars/Base",
        "0 0 9 * * *",
        "0 0 30 2 *",
        "a b c d e",
        "*/0 * * * *",
        "- - - - -"
      })
  void refusesWhatIsNoSchedule(String typed) {
    assertThatThrownBy(() -> Schedule.parse(typed))
        .isInstanceOf(RowkeepException.class)
        .hasMessageContaining("is not a schedule");
  }

  @ParameterizedTest
  @CsvSource({
    "1h, 0, PT1H",
    "1h, 1, PT2H",
    "1h, 4, PT16H",
    "1h, 5, PT24H",
    "5m, 1000, PT24H",
    "7d, 3, PT168H",
    "0 * * * *, 2, PT4H",
    "0 * * * *, 40, PT24H",
    "0 12 * * *, 3, PT24H",
    "0 12 * * 1, 3, PT168H"
  })
  void failuresDoubleTheWaitUpToADayButNeverShortenIt(
      String schedule, int failures, Duration wait) {
    assertThat(Schedule.parse(schedule).next(NOON, failures)).contains(NOON.plus(wait));
  }

  @ParameterizedTest
  @CsvSource({
    "30 2 * * *, Europe/Berlin",
    "30 1 * * *, America/New_York",
    "0 0 * * *, America/Santiago",
    "15 2 * * *, Australia/Lord_Howe"
  })
  void aDailyTimeComesOnceOnEveryDayOfTheYear(String fields, ZoneId zone) {
    Instant start =
        java.time.LocalDate.of(2026, 1, 1).atStartOfDay(zone).toInstant().minusSeconds(1);
    Schedule schedule = Schedule.parse(fields + " " + zone);
    assertThat(turns(schedule, start, 365).stream().map(turn -> turn.atZone(zone).getDayOfYear()))
        .containsExactlyElementsOf(IntStream.rangeClosed(1, 365).boxed().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-03-28T23:00:00Z", "2026-10-24T23:00:00Z"})
  void aScheduleForEveryHourKeepsItsPaceWhenClocksChange(Instant start) {
    assertThat(turns(Schedule.parse("*/15 * * * * Europe/Berlin"), start, 20))
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, 20).mapToObj(i -> start.plusSeconds(900L * i)).toList());
  }

  @Test
  void cronKnowsItsGapsAndTakesEitherKindOfDay() {
    Schedule workdays = Schedule.parse("0,10 9 * * 1-5");
    assertThat(workdays.shortestGap()).hasMinutes(10);
    assertThat(workdays.longestGap()).isEqualTo(Duration.ofDays(3).minusMinutes(10));
    assertThat(Schedule.parse("0 0 29 2 *").shortestGap()).hasDays(1461);
    assertThat(turns(Schedule.parse("0 12 4 * 0"), NOON, 2))
        .containsExactly(NOON.plus(Duration.ofDays(2)), NOON.plus(Duration.ofDays(6)));
  }

  /** Each run starts a moment after its turn, as real ones do. */
  private static List<Instant> turns(Schedule schedule, Instant start, int count) {
    return Stream.iterate(
            schedule.next(start, 0).orElseThrow(),
            turn -> schedule.next(turn.plusMillis(300), 0).orElseThrow())
        .limit(count)
        .toList();
  }
}
