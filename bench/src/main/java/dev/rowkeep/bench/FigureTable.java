package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.bench.TimedJob.Reach;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** The figures of one dataset on one store: a line for each job and a column for each interface. */
final class FigureTable {
  private static final int MOST_REPEATS = 15;
  private static final Duration TIME_PER_ROUND = Duration.ofMillis(200);

  private final Lab lab;
  private final StoreKind store;
  private final Dataset data;
  private final Map<String, TimedJob> jobs = new LinkedHashMap<>();
  private final Set<String> failed = new HashSet<>();

  FigureTable(Lab lab, StoreKind store, Dataset data) {
    this.lab = lab;
    this.store = store;
    this.data = data;
  }

  StoreKind store() {
    return store;
  }

  Dataset data() {
    return data;
  }

  String title() {
    return data.label() + ", on " + store.label();
  }

  /** The name under which the lab keeps a cell's times. */
  String key(String job, Door door) {
    return key(job + ", " + door.label());
  }

  String key(String baseline) {
    return title() + ": " + baseline;
  }

  /** Times a job once, and fails if its answer is wrong. */
  void once(TimedJob job, Installation site, Door door, TimedJob.Check check) throws Exception {
    jobs.putIfAbsent(job.name(), job);
    String key = key(job.name(), door);
    failed.add(key);
    site.forgetAnswer();
    Printed answer = lab.timed(key, () -> job.way(door).orElseThrow().go(site));
    Lab.expect(check.holds(door, answer), key, answer);
    failed.remove(key);
  }

  /** Times a job through each of these interfaces that offers it. A failure marks its cell. */
  void each(TimedJob job, Installation site, List<Door> doors, TimedJob.Check check) {
    for (Door door : doors) {
      if (job.way(door).isPresent()) {
        Lab.Action action = () -> once(job, site, door, check);
        lab.survive(job.reach() == Reach.PAGE ? () -> repeat(action) : action);
      }
    }
  }

  /** Times a baseline, and gives its result. */
  <T> T bare(String baseline, Callable<T> work) throws Exception {
    AtomicReference<T> result = new AtomicReference<>();
    repeat(() -> result.set(lab.timed(key(baseline), work)));
    return requireNonNull(result.get());
  }

  void print() {
    List<Door> doors =
        Stream.of(Door.values()).filter(door -> door != Door.BESIDE || store.forwards()).toList();
    System.out.printf(
        "%n| %s | Baseline | %s |%n|---|---|%s%n",
        title(),
        doors.stream().map(Door::label).collect(joining(" | ")),
        "---|".repeat(doors.size()));
    for (TimedJob job : jobs.values()) {
      System.out.printf(
          "| %s | %s: %s | %s |%n",
          job.name(),
          job.baseline(),
          Lab.duration(lab.seconds(key(job.baseline()))),
          doors.stream().map(door -> cell(job, door)).collect(joining(" | ")));
    }
  }

  /** A cell's time, if it was taken and the answer was right. */
  Optional<Double> seconds(String job, Door door) {
    return Optional.of(key(job, door))
        .filter(key -> lab.has(key) && !failed.contains(key))
        .map(lab::seconds);
  }

  private String cell(TimedJob job, Door door) {
    if (job.way(door).isEmpty()) {
      return "";
    }
    double bare = lab.seconds(key(job.baseline()));
    // Beside a query that takes no time, a ratio would only show what any call costs.
    boolean isComparable = bare >= (door.isCommand() ? 0.1 : 0.01);
    return seconds(job.name(), door)
        .map(
            time ->
                Lab.duration(time)
                    + (isComparable ? String.format(Locale.ROOT, " (%.2f)", time / bare) : ""))
        .orElse(failed.contains(key(job.name(), door)) ? "**failed**" : "–");
  }

  private void repeat(Lab.Action action) throws Exception {

    long end = System.nanoTime() + TIME_PER_ROUND.toNanos() * lab.choices().rounds;
    for (int i = 0; i < MOST_REPEATS && System.nanoTime() < end; i++) {
      action.run();
    }
  }
}
