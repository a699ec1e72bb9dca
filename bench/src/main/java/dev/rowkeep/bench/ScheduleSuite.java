package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** How late scheduled syncs start when there are many. */
final class ScheduleSuite {

  private static final Duration EVERY = Duration.ofMinutes(5);

  /** The clock runs this many times as fast, so the scheduler has that much more to do a second. */
  private static final int SPEED = 10;

  private ScheduleSuite() {}

  /** Connections come due evenly over one interval. Lateness is in real time. */
  static void lateness(Lab lab) throws Exception {
    int count = lab.scaled(1000);
    Instant start = Instant.parse("2026-03-01T12:00:00Z");
    AtomicReference<java.time.InstantSource> time = new AtomicReference<>(() -> start);
    java.time.InstantSource switchable = () -> requireNonNull(time.get()).instant();
    Path home = lab.newFolder();
    Settings settings =
        Settings.load(
            Map.of(Option.HOME, home.toString(), Option.ALLOW_HOSTS, "127.0.0.1"), Map.of());
    try (LoopbackOrigin origin = new LoopbackOrigin();
        Engine engine =
            Engine.open(
                settings,
                BuiltInConnectors.all(),
                List.of(),
                switchable.withZone(ZoneOffset.UTC),
                () -> {})) {
      origin.serve(
          IntStream.range(0, 100)
              .mapToObj("%d,item %1$d\n"::formatted)
              .collect(joining("", "id,name\n", "")));
      for (int i = 0; i < count; i++) {
        time.set(java.time.InstantSource.fixed(start.plus(offset(i, count))));
        String name = "c" + i;
        engine
            .connections()
            .add(
                new Connections.Addition(
                    name,
                    new SourceConfig(origin.url("d.csv"), Map.of()),
                    "5m",
                    Product.keyed("id")),
                new Caller(home, Map.of()),
                new SyncRequest(name, null, Set.of(), Map.of(), Progress.NONE));
      }
      long began = System.nanoTime();
      time.set(() -> start.plus(EVERY).plusNanos((System.nanoTime() - began) * SPEED));
      engine.scheduler().start(Map.of());
      Eventually.until(
          "the last has run",
          () ->
              origin.requests().size() >= 2 * count
                  && engine.syncs().runs("c" + (count - 1), 2).size() == 2);
      engine.scheduler().close();

      List<Double> late = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        List<Run> runs = engine.syncs().runs("c" + i, 10);
        Run scheduled = runs.get(runs.size() - 2);
        if (scheduled.outcome() != Outcome.UNCHANGED) {
          throw new IllegalStateException("Expected no change but got " + scheduled);
        }
        late.add(
            Duration.between(start.plus(EVERY).plus(offset(i, count)), scheduled.startedAt())
                    .toMillis()
                / (double) SPEED);
      }
      Collections.sort(late);
      lab.report("Median lateness", late.get(count / 2), "ms", 0);
      lab.report("Worst lateness", late.get(count - 1), "ms", 5000);
    }
  }

  private static Duration offset(int connection, int count) {
    return EVERY.multipliedBy(connection).dividedBy(count);
  }
}
