package dev.rowkeep.app.cli;

import picocli.CommandLine.Option;

/** The --json option of every command that reports. */
final class JsonOption {
  @Option(names = "--json", description = "Print the result as JSON.")
  boolean on;

  /** Prints the value as JSON if that was asked for, and else has it told in words. */
  void report(Terminal terminal, Object value, Runnable inWords) {
    if (on) {
      terminal.printJson(value);
    } else {
      inWords.run();
    }
  }
}
