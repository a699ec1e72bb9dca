package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Slugs;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs the suites named on the command line, and prints their Markdown tables as they end. */
public final class Benchmarks {
  /** What 'all' runs, in this order. */
  private static final Map<String, Suite> PARTS = new LinkedHashMap<>();

  private static final Map<String, Suite> SUITES = new TreeMap<>();

  static {
    PARTS.put("matrix", MatrixSuite::usual);
    PARTS.put("shapes", ShapesSuite::all);
    PARTS.put("matrix-large", MatrixSuite::large);
    PARTS.put("matrix-shapes", MatrixSuite::shapes);
    PARTS.put("grid", GridSuite::run);
    PARTS.put("sql", SqlSuite::run);
    PARTS.put("join", JoinSuite::run);
    PARTS.put("published", PublishedSuite::speed);
    PARTS.put("peers", PeersSuite::run);
    PARTS.put("formats", FormatsSuite::run);
    PARTS.put("deliveries", DeliveriesSuite::run);
    PARTS.put("api", ApiSuite::pages);
    PARTS.put("external", ExternalSuite::records);
    PARTS.put("postgres-source", PostgresSuite::asSource);
    PARTS.put("postgres-changes", PostgresSuite::changes);
    PARTS.put("log", ChangeLogSuite::run);
    PARTS.put("continuous", lab -> lab.onEachStore("continuous", ContinuousSuite::run));
    PARTS.put("incremental", PostgresSuite::incremental);
    PARTS.put("render", RenderSuite::run);
    PARTS.put("designs", DesignSuite::run);
    PARTS.put("history", HistorySuite::run);
    PARTS.put("published-load", PublishedSuite::load);
    PARTS.put("schedule", ScheduleSuite::lateness);
    PARTS.put("server", ServerSuite::memory);
    PARTS.put("spark", SparkSuite::run);
    PARTS.put("workers", WorkersSuite::run);
    SUITES.putAll(PARTS);
    SUITES.put("mirror", ShapesSuite::catalog);
    SUITES.put("render-large", RenderSuite::allRendered);
    SUITES.put("data", Benchmarks::generate);
  }

  /** A group of measurements. */
  interface Suite {
    void run(Lab lab) throws Exception;
  }

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    Choices choices = parse(args);
    int failures = 0;
    for (String name : choices.suites) {
      long started = System.nanoTime();
      try (Lab lab = new Lab(choices)) {
        lab.table(name);
        lab.attempt(name, () -> requireNonNull(SUITES.get(name)).run(lab));
        failures += lab.failures();
        System.err.printf(
            "%s took %.0f s, with %s.%n",
            name, (System.nanoTime() - started) / 1e9, Words.count(lab.failures(), "failure"));
      }
    }
    System.exit(failures == 0 ? 0 : 1);
  }

  private static Choices parse(String[] args) {
    Choices choices = new Choices();
    CommandLine line =
        new CommandLine(choices)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(
                TableShape.class, name -> Slugs.parse(TableShape.class, name, "shape"));
    try {
      line.parseArgs(args);
      choices.suites =
          choices.suites.stream()
              .flatMap(name -> name.equals("all") ? PARTS.keySet().stream() : Stream.of(name))
              .toList();
      if (SUITES.keySet().containsAll(choices.suites)) {
        return choices;
      }
    } catch (CommandLine.ParameterException e) {
      System.err.println(e.getMessage());
    }
    line.usage(System.err);
    System.err.println("The suites are: " + String.join(" ", SUITES.keySet()));
    System.exit(2);
    return choices;
  }

  private static void generate(Lab lab) throws IOException {
    for (TableShape shape : lab.choices().shapes) {
      Dataset data = lab.dataset(shape);
      lab.report(data.label(), data.megabytes(), "MB", 0);
    }
    lab.catalog(10 * lab.rows());
    FormatsSuite.files(lab);
    ExternalSuite.lines(lab);
  }
}
