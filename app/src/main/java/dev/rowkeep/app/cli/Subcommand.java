package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.spi.Connector;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** One command, with its parsed options in its fields. */
interface Subcommand {
  /** Gives the exit status. */
  int run(Session session);

  /** A command that leaves the user's store alone is never handed to a server. */
  default boolean usesStore() {
    return true;
  }

  /** Adds the operator settings that were given as this command's options. */
  default void addSettings(Map<Option, String> flags) {}

  /** Adds the options that depend on which connectors are installed. */
  default void addOptions(CommandSpec spec, List<Connector> connectors) {}
}
