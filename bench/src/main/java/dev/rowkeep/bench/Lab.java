package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.spool.Folders;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What a suite works with: scratch folders, the catalogue, a stopwatch and the report. */
final class Lab implements AutoCloseable {
  static final int ROWS = 500_000;

  /** Each figure is the median of this many rounds. */
  static final int ROUNDS = Integer.getInteger("rounds", 5);

  private final Path scratch = Files.createTempDirectory("rowkeep-bench");
  private final Map<String, List<Double>> samples = new HashMap<>();

  /** Something to time. */
  interface Action {
    void run() throws Exception;
  }

  Lab() throws IOException {}

  Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "");
  }

  /** A folder for generated input, which outlives the run if BENCH_DATA is set. */
  Path data(String name) throws IOException {
    String kept = System.getenv("BENCH_DATA");
    return Files.createDirectories((kept == null ? scratch : Path.of(kept)).resolve(name));
  }

  /** The folder with the four versions of {@link MakeCatalog}'s catalogue. */
  Path catalog(int rows) throws IOException {
    Path folder = data("catalog-" + rows);
    if (!Files.exists(folder.resolve("expected.json"))) {
      MakeCatalog.main(new String[] {folder.toString(), Integer.toString(rows), "1"});
    }
    return folder;
  }

  /** Runs a round once to warm up and forgets its times, then runs the rounds that count. */
  void rounds(Action round) throws Exception {
    Set<String> earlier = Set.copyOf(samples.keySet());
    round.run();
    samples.keySet().retainAll(earlier);
    for (int i = 0; i < ROUNDS; i++) {
      round.run();
    }
  }

  void time(String name, Action action) throws Exception {
    long started = System.nanoTime();
    action.run();
    samples
        .computeIfAbsent(name, absent -> new ArrayList<>())
        .add((System.nanoTime() - started) / 1e9);
  }

  double seconds(String name) {
    List<Double> sorted = requireNonNull(samples.get(name), name).stream().sorted().toList();
    return sorted.get(sorted.size() / 2);
  }

  /** Prints one timing beside another; a target of 0 means that there is none. */
  void report(String name, String baseline, double target) {
    double ratio = seconds(name) / seconds(baseline);
    System.out.printf(
        Locale.ROOT,
        "| %s | %.3f s | %s: %.3f s | %.2f | %s |%n",
        name,
        seconds(name),
        baseline,
        seconds(baseline),
        ratio,
        verdict(ratio, target));
  }

  /** Prints a figure that has no baseline. */
  void report(String name, double figure, String unit, double target) {
    System.out.printf(
        Locale.ROOT, "| %s | %.0f %s | | | %s |%n", name, figure, unit, verdict(figure, target));
  }

  /** Runs a program to its end, and fails if it does. */
  static void exec(String... command) throws IOException, InterruptedException {
    check(start(command), command[0]);
  }

  static Process start(String... command) throws IOException {
    return new ProcessBuilder(command)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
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
