package dev.rowkeep.app.capture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.Served;
import dev.rowkeep.app.cli.KeptEngine;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;

/** One Rowkeep, on one kind of store. */
final class Keeper implements AutoCloseable {
  final Reads reads = new Reads();
  private final Path folder;
  private final TestDatabase store;
  private final Map<String, String> environment;
  private KeptEngine engine;

  Keeper(Path parent, boolean onPostgres) throws IOException {
    folder = Files.createDirectories(parent.resolve(onPostgres ? "postgres" : "embedded"));
    environment = new CliRunner(folder).environment();
    // The same for all, so that one can restore another's backup.
    environment.put("ROWKEEP_SECRET_KEY", Base64.getEncoder().encodeToString(new byte[32]));
    store = onPostgres ? PostgresServer.shared().newDatabase() : null;
    if (onPostgres) {
      environment.put("ROWKEEP_STORE", store.address());
    }
  }

  /** Runs a command that must succeed. */
  JsonNode json(String... args) {
    return exits(0, args);
  }

  JsonNode exits(int status, String... args) {
    if (engine == null) {
      engine = new KeptEngine(folder, environment, reads.connectors());
    }
    return engine.json(status, Stream.concat(Stream.of(args), Stream.of("--json")).toList());
  }

  /** Starts a command in a process of its own, which has the store until it ends. */
  Process start(String... args) throws IOException {
    closeEngine();
    return Served.command(environment, folder, args)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  private void closeEngine() {
    if (engine != null) {
      engine.close();
      engine = null;
    }
  }

  @Override
  public void close() {
    closeEngine();
    if (store != null) {
      PostgresServer.shared().drop(store);
    }
  }

  @Override
  public String toString() {
    return "the " + folder.getFileName() + " store";
  }
}
