package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.connection.Caller;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The options that every command takes. */
@Command(
    name = "rowkeep",
    synopsisSubcommandLabel = "COMMAND",
    description =
        "Keeps copies of sheets, files, APIs and databases as tables, and knows which row is which.",
    footer = {
      "%nTo start:",
      "  rowkeep demo",
      "  rowkeep add shop products.csv --key sku",
      "  rowkeep rows shop"
    })
final class RootCommand {
  @CommandLine.Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @CommandLine.Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  @CommandLine.Option(
      names = "--home",
      paramLabel = "FOLDER",
      scope = ScopeType.INHERIT,
      description = "Where Rowkeep keeps its files (ROWKEEP_HOME).")
  @Nullable String home;

  @CommandLine.Option(
      names = "--store",
      paramLabel = "ADDRESS",
      scope = ScopeType.INHERIT,
      description = "A PostgreSQL database to use as the store (ROWKEEP_STORE).")
  @Nullable String store;

  @CommandLine.Option(
      names = "--allow-hosts",
      paramLabel = "HOSTS",
      scope = ScopeType.INHERIT,
      description = "Hosts that may be private or use plain HTTP (ROWKEEP_ALLOW_HOSTS).")
  @Nullable String allowHosts;

  static boolean asksForHelpOrAnotherStore(String argument) {
    return List.of("-h", "--help", "--home", "--store").contains(argument.split("=", 2)[0]);
  }

  Map<Option, String> settings(Caller caller) {
    Map<Option, String> flags = new HashMap<>();
    if (home != null) {
      flags.put(Option.HOME, caller.workingFolder().resolve(home).toString());
    }
    if (store != null) {
      flags.put(Option.STORE, store);
    }
    if (allowHosts != null) {
      flags.put(Option.ALLOW_HOSTS, allowHosts);
    }
    return flags;
  }
}
