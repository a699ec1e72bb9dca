package dev.rowkeep.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.connectors.BuiltInRenderers;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.spi.Connector;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs commands on one open engine, as a server does, for tests that run hundreds. */
public final class KeptEngine implements AutoCloseable {
  private final Cli cli;
  private final Caller caller;
  private final Engine engine;

  public KeptEngine(Path folder, Map<String, String> variables) {
    this(folder, variables, BuiltInConnectors.all());
  }

  public KeptEngine(Path folder, Map<String, String> variables, List<Connector> connectors) {
    cli = new Cli(connectors, Clock.systemUTC());
    Map<String, String> environment = new HashMap<>(new CliRunner(folder).environment());
    environment.putAll(variables);
    caller = new Caller(folder, environment);
    engine =
        Engine.open(
            Settings.load(Map.of(), environment),
            cli.connectors(),
            BuiltInRenderers.all(),
            Clock.systemUTC(),
            () -> {});
  }

  public Engine engine() {
    return engine;
  }

  public CliRunner.Result run(List<String> args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit = cli.runOn(engine, args, caller, new Terminal(out, err, false, false));
    return new CliRunner.Result(exit, out.toByteArray(), err.toString(StandardCharsets.UTF_8));
  }

  /** Runs a command that must succeed, and reads what it printed. */
  public JsonNode json(List<String> args) {
    return json(0, args);
  }

  public JsonNode json(int status, List<String> args) {
    CliRunner.Result result = run(args);
    assertThat(result.exit()).as("%s%n%s%s", args, result.out(), result.err()).isEqualTo(status);
    return result.json();
  }

  @Override
  public void close() {
    engine.close();
  }
}
