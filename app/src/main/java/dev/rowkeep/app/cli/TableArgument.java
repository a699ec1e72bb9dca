package dev.rowkeep.app.cli;

import picocli.CommandLine.Parameters;

/** The first argument of a command that acts on one table. */
final class TableArgument {
  @Parameters(
      index = "0",
      paramLabel = "TABLE",
      description = "CONNECTION/STREAM, or a connection that has one stream.")
  String name = "";
}
