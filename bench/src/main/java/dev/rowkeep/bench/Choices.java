package dev.rowkeep.bench;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the command line asks for. */
@Command(name = "bench/run", sortOptions = false, showDefaultValues = true)
final class Choices {
  @Parameters(paramLabel = "SUITE", arity = "1..*", description = "Suites to run, or 'all'.")
  List<String> suites = new ArrayList<>();

  @Option(names = "--rows", description = "The catalogue's usual size; other inputs follow it.")
  int rows = Lab.ROWS;

  @Option(names = "--rounds", description = "The most rounds that a figure is the median of.")
  int rounds = 3;

  @Option(names = "--every-cell", description = "Take slow jobs through all interfaces too.")
  boolean everyCell;

  @Option(names = "--stores", split = ",", description = "Of embedded and postgres.")
  List<StoreKind> stores = List.of(StoreKind.values());

  @Option(
      names = "--shapes",
      split = ",",
      description = "Of catalog, wide, long-text, no-key and composite-key.")
  List<TableShape> shapes = List.of(TableShape.values());
}
