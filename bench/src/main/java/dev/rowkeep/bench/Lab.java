package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Slugs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** What a suite works with: scratch folders, the catalogue, a stopwatch and the report. */
final class Lab implements AutoCloseable {
  static final int ROWS = 500_000;

  /** The time allowed for each round that was asked for. */
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private final Choices choices;
  private final Path scratch = Files.createTempDirectory("rowkeep-bench");
  private final Map<String, List<Double>> samples = new HashMap<>();
  private String heading = "";
  private int failures;

  /** Something to time. */
  interface Action {
    void run() throws Exception;
  }

  /** A suite's body. */
  interface OnStore {
    void run(Lab lab, StoreKind store) throws Exception;
  }

  Lab(Choices choices) throws IOException {
    this.choices = choices;
  }

  Choices choices() {
    return choices;
  }

  /** The catalogue's usual size. */
  int rows() {
    return choices.rows;
  }

  /** A count that suits the catalogue of 500,000 rows, in proportion to the chosen size. */
  int scaled(int count) {
    return (int) Math.max(1, (long) count * rows() / ROWS);
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "");
  }

  /** A folder for generated input, which outlives the run if BENCH_DATA is set. */
  Path data(String name) throws IOException {
    String kept = System.getenv("BENCH_DATA");
    return Files.createDirectories((kept == null ? scratch : Path.of(kept)).resolve(name));
  }

  /** A shape's files, as large as the catalogue of the usual size. */
  Dataset dataset(TableShape shape) {
    return dataset(shape, shape.rowsAsLargeAs(rows()));
  }

  Dataset dataset(TableShape shape, int rows) {
    try {
      return new Dataset(shape, rows, data(Slugs.of(shape) + "-" + rows)).generated();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The folder with the catalogue's four versions, v1.csv to v4.csv. */
  Path catalog(int rows) {
    return dataset(TableShape.CATALOG, rows).folder();
  }

  /** Runs a round once to warm up and forgets its times, then runs the rounds that count. */
  void rounds(Action round) throws Exception {
    warmUp(round);
    repeat(round);
  }

  void warmUp(Action round) throws Exception {
    Map<String, List<Double>> earlier = new HashMap<>();
    samples.forEach((name, times) -> earlier.put(name, new ArrayList<>(times)));
    round.run();
    samples.clear();
    samples.putAll(earlier);
  }

  /** Runs a suite's body on each chosen store, with a table and times of its own. */
  void onEachStore(String suite, OnStore body) {
    for (StoreKind store : choices.stores) {
      samples.clear();
      table(suite + ", on " + store.label());
      attempt(suite, () -> body.run(this, store));
    }
  }

  /** Runs rounds with no warm-up. Long ones vary less, so none starts after some seconds. */
  void repeat(Action round) throws Exception {
    long end = System.nanoTime() + PATIENCE.toNanos() * choices.rounds;
    for (int i = 0; i < choices.rounds && System.nanoTime() < end; i++) {
      round.run();
    }
  }

  void time(String name, Action action) throws Exception {
    long started = System.nanoTime();
    action.run();
    note(name, (System.nanoTime() - started) / 1e9);
  }

  /** Times work whose result is then checked. */
  <T> T timed(String name, Callable<T> work) throws Exception {
    long started = System.nanoTime();
    T result = work.call();
    note(name, (System.nanoTime() - started) / 1e9);
    return result;
  }

  private void note(String name, double seconds) {
    samples.computeIfAbsent(name, absent -> new ArrayList<>()).add(seconds);
  }

  /** Reports a failure as a line of the table, so that the rest of the run goes on. */
  void attempt(String name, Action action) {
    if (!survive(action)) {
      line(name, "**failed**", "", "", "");
    }
  }

  /** Whether an action went well. A failure is counted and explained on stderr. */
  boolean survive(Action action) {
    try {
      action.run();
      return true;
    } catch (Exception | AssertionError e) {
      failures++;
      e.printStackTrace(System.err);
      return false;
    }
  }

  int failures() {
    return failures;
  }

  /** Fails unless a result is right, so that no figure is the time of a mistake. */
  static void expect(boolean isRight, String what, Object result) {
    if (!isRight) {
      throw new IllegalStateException(
          "Wrong result of %s: %s".formatted(what, Words.shorten(result.toString(), 1000)));
    }
  }

  boolean has(String name) {
    return samples.containsKey(name);
  }

  /** The median or, of two, the one less likely to have been a cold start. */
  double seconds(String name) {
    List<Double> sorted = requireNonNull(samples.get(name), name).stream().sorted().toList();
    return sorted.get((sorted.size() - 1) / 2);
  }

  /** Starts a table, whose heading is printed with its first line. */
  void table(String title) {
    heading =
        "%n| %s | Figure | Baseline | Ratio | Target |%n|---|---|---|---|---|%n".formatted(title);
  }

  void line(String... cells) {
    System.out.println(heading + "| " + String.join(" | ", cells) + " |");
    heading = "";
  }

  static String duration(double seconds) {
    return seconds >= 1
        ? String.format(Locale.ROOT, "%.2f s", seconds)
        : String.format(Locale.ROOT, seconds < 0.01 ? "%.1f ms" : "%.0f ms", 1000 * seconds);
  }

  /** Prints one timing beside another; a target of 0 means that there is none. */
  void report(String name, String baseline, double target) {
    report(name, seconds(name), baseline, seconds(baseline), target);
  }

  void report(String name, double seconds, String baseline, double bare, double target) {
    double ratio = seconds / bare;
    line(
        name,
        duration(seconds),
        baseline + ": " + duration(bare),
        String.format(Locale.ROOT, "%.2f", ratio),
        verdict(ratio, target));
  }

  /** Prints a figure that has no baseline. */
  void report(String name, double figure, String unit, double target) {
    line(name, Words.number(Math.round(figure)) + " " + unit, "", "", verdict(figure, target));
  }

  /** Runs a program to its end, and fails if it does. */
  static void exec(String... command) throws IOException, InterruptedException {
    check(
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start(),
        command[0]);
  }

  /** Points the link "origin" in a folder at a version of a file, and gives the link's path. */
  static String link(Path folder, Path version) throws IOException {
    String name = version.getFileName().toString();
    Path origin = folder.resolve("origin" + name.substring(name.indexOf('.')));
    Files.deleteIfExists(origin);
    return Files.createSymbolicLink(origin, version).toString();
  }

  static void check(Process process, String name) throws InterruptedException {
    if (process.waitFor() != 0) {
      throw new IllegalStateException(name + " exited with " + process.exitValue());
    }
  }

  /** Times DuckDB's own command line loading a file into a new database. */
  void timeBareLoad(String name, String reader, Path file) throws Exception {
    Path folder = newFolder();
    String load = "CREATE TABLE t AS FROM %s('%s')".formatted(reader, file);
    time(name, () -> exec("duckdb", folder.resolve("bare.duckdb").toString(), "-c", load));
    Folders.delete(folder);
  }

  @Override
  public void close() {
    Folders.delete(scratch);
  }

  private static String verdict(double figure, double target) {
    String limit = BigDecimal.valueOf(target).stripTrailingZeros().toPlainString();
    return target == 0 ? "" : "≤ " + limit + (figure <= target ? ", met" : ", **missed**");
  }
}
