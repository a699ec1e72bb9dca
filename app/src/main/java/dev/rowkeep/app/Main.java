package dev.rowkeep.app;

import dev.rowkeep.app.cli.Cli;
import dev.rowkeep.app.cli.Terminal;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.connection.Caller;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/** Runs one command with this process's folder, environment and streams. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // PostgreSQL's driver logs failures that Rowkeep then reports in its own words.
    System.setProperty("java.util.logging.config.class", Object.class.getName());
    Terminal terminal =
        new Terminal(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            // Java cannot tell for each stream, so the launcher says.
            Boolean.getBoolean("rowkeep.stdout.terminal"),
            Boolean.getBoolean("rowkeep.stderr.terminal"));
    Caller caller = new Caller(Path.of("").toAbsolutePath(), System.getenv());
    System.exit(
        new Cli(BuiltInConnectors.all(), Clock.systemUTC()).run(List.of(args), caller, terminal));
  }
}
