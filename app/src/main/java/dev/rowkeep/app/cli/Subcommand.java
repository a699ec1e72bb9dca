package dev.rowkeep.app.cli;

import dev.rowkeep.spi.Connector;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** One command, with its parsed options in its fields. */
interface Subcommand {
  /** Gives the exit status. */
  int run(Session session);

  /** Adds the options that depend on which connectors are installed. */
  default void addOptions(CommandSpec spec, List<Connector> connectors) {}
}
