package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs the suites named on the command line, and prints a Markdown table for each. */
public final class Main {
  private static final Map<String, Suite> SUITES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("api", ApiSuite::pages),
              Map.entry("server", ServerSuite::memoryAndCalls),
              Map.entry("external", ExternalSuite::records),
              Map.entry("mirror", MirrorSuite::warm),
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
    if (args.length == 0 || !SUITES.keySet().containsAll(List.of(args))) {
      System.err.println("Name one or more of: " + String.join(" ", SUITES.keySet()));
      System.exit(2);
    }
    for (String name : args) {
      System.out.printf(
          "%n| %s | Figure | Baseline | Ratio | Target |%n|---|---|---|---|---|%n", name);
      try (Lab lab = new Lab()) {
        requireNonNull(SUITES.get(name)).run(lab);
      }
    }
    System.exit(0);
  }
}
