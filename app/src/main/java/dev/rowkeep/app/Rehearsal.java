package dev.rowkeep.app;

import dev.rowkeep.app.cli.Cli;
import dev.rowkeep.app.cli.Terminal;
import dev.rowkeep.app.demo.Demo;
import dev.rowkeep.app.forward.CommandServer;
import dev.rowkeep.app.forward.Invocation;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.connection.Caller;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/**
 * Plays the everyday commands in a throwaway home folder. The launcher runs it once to learn which
 * classes belong in the class-data archive, which makes every later start quicker.
 */
public final class Rehearsal {
  private static final List<String> COMMANDS =
      List.of(
          "--help",
          "--version",
          "sync shop --json",
          "rows shop",
          "rows shop --format json",
          "columns shop --json",
          "status",
          "runs shop",
          "remove stock --yes",
          "add large large.csv --key id");

  /** Enough for the file to take the paths of large files. */
  private static final int LARGE_ROWS = 20_000;

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    try (Demo demo = new Demo()) {
      Caller caller = demo.caller(Map.of());
      Path home = caller.workingFolder();
      StringBuilder large = new StringBuilder("id,note\n");
      for (int id = 0; id < LARGE_ROWS; id++) {
        large.append(id).append(',').append("word ".repeat(12)).append('\n');
      }
      Files.writeString(home.resolve("large.csv"), large);
      demo.steps().stream()
          .filter(step -> !step.drawsText())
          .forEach(step -> play(step.arguments(), caller));
      COMMANDS.forEach(command -> play(List.of(command.split(" ")), caller));
      Files.writeString(home.resolve("large.csv"), large.append("-1,more\n"));
      play(List.of("sync", "large"), caller);
      try (CommandServer unused = new CommandServer(home, Map.of(), Rehearsal::answer)) {
        play(List.of("status"), caller);
      }
    }
    System.exit(0);
  }

  private static void play(List<String> command, Caller caller) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    new Cli(BuiltInConnectors.all(), Clock.systemUTC())
        .run(command, caller, new Terminal(nowhere, nowhere, false, false));
  }

  private static int answer(Invocation forwarded) {
    new PrintStream(forwarded.out(), true, StandardCharsets.UTF_8).println();
    return 0;
  }
}
