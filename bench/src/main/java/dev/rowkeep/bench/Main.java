package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.Slugs;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine;

/** Runs the suites named on the command line, and prints a Markdown table for each. */
public final class Main {
  private static final Map<String, Suite> SUITES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("api", ApiSuite::pages),
              Map.entry("server", ServerSuite::memoryAndCalls),
              Map.entry("external", ExternalSuite::records),
              Map.entry("mirror", MirrorSuite::warm),
              Map.entry("shapes", ShapesSuite::run),
              Map.entry("data", Main::generate),
              Map.entry("grid", GridSuite::embedded),
              Map.entry("grid-postgres", GridSuite::postgres),
              Map.entry("published", PublishedSuite::speed),
              Map.entry("published-load", PublishedSuite::load),
              Map.entry("schedule", ScheduleSuite::lateness),
              Map.entry("history", HistorySuite::embedded),
              Map.entry("history-postgres", HistorySuite::postgres),
              Map.entry("render", RenderSuite::run),
              Map.entry("memory", MirrorSuite::memory),
              Map.entry("postgres-store", PostgresSuite::asStore),
              Map.entry("pgloader", PostgresSuite::pgloader),
              Map.entry("formats", FormatsSuite::run),
              Map.entry("postgres-source", PostgresSuite::asSource),
              Map.entry("incremental", PostgresSuite::incremental)));

  /** A group of measurements. */
  interface Suite {
    void run(Lab lab) throws Exception;
  }

  private Main() {}

  public static void main(String[] args) throws Exception {
    Choices choices = parse(args);
    int failures = 0;
    for (String name : choices.suites) {
      System.out.printf(
          "%n| %s | Figure | Baseline | Ratio | Target |%n|---|---|---|---|---|%n", name);
      try (Lab lab = new Lab(choices)) {
        lab.attempt(name, () -> requireNonNull(SUITES.get(name)).run(lab));
        failures += lab.failures();
      }
    }
    System.exit(failures == 0 ? 0 : 1);
  }

  private static Choices parse(String[] args) {
    Choices choices = new Choices();
    CommandLine line =
        new CommandLine(choices)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(Shape.class, name -> Slugs.parse(Shape.class, name, "shape"));
    try {
      line.parseArgs(args);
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
    for (Shape shape : lab.choices().shapes) {
      Dataset data = lab.dataset(shape);
      lab.report(data.label(), data.megabytes(), "MB", 0);
    }
  }
}
