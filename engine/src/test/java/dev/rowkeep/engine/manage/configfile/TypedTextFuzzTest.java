package dev.rowkeep.engine.manage.configfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.testkit.Fuzz;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Schedules and configuration files, with slips of the hand. */
class TypedTextFuzzTest {
  private final Random random = Fuzz.random();

  @Test
  void aScheduleIsRefusedOrComesDueAndReadsBack() {
    Instant now = Instant.parse("2027-03-28T00:30:00Z");
    int accepted = 0;
    for (int round = 0; round < Fuzz.rounds(400); round++) {
      String text =
          Fuzz.mutate(
              random,
              Fuzz.pick(random, "15m", "7 d", "30 2 * * 1-5 Europe/Berlin", "*/5 0,12 29 2 *"),
              "*",
              "/",
              "31",
              "99999999999",
              "L",
              "SUN",
              "h");
      Runnable check =
          () -> {
            Schedule schedule = Schedule.parse(text);
            assertThat(Schedule.parse(schedule.text()).text()).isEqualTo(schedule.text());
            assertThat(schedule.label()).isNotBlank();
            assertThat(schedule.next(now, 0).orElseThrow()).isAfter(now);
          };
      accepted += Fuzz.isAccepted(text, check) ? 1 : 0;
    }
    assertThat(accepted).isBetween(Fuzz.rounds(20), Fuzz.rounds(380));
  }

  @Test
  void aConfigurationFileIsRefusedOrReviewed(@TempDir Path home) {
    String whole =
        """
        connections:
          t:
            source: 'scripted:'
            every: 15m
            streams:
              data: {mode: mirror, key: [id], order: [v], columns: {v: {name: V, type: text}}}
        """;
    try (Workbench bench = new Workbench(StoreKind.EMBEDDED, home)) {
      bench.origin.data().set("id,v", "1,a");
      bench.mirror("id");
      int accepted = 0;
      for (int round = 0; round < Fuzz.rounds(300); round++) {
        String text =
            Fuzz.mutate(
                random,
                whole,
                "~",
                "[]",
                "{}",
                ": ",
                "- ",
                "&a ",
                "*a",
                "!!binary ",
                "${",
                "---\n");
        Runnable review = () -> bench.engine.configuration().apply(text, bench.caller, true);
        accepted += Fuzz.isAccepted(text, review) ? 1 : 0;
      }
      assertThat(accepted).isBetween(Fuzz.rounds(10), Fuzz.rounds(280));
    }
  }
}
