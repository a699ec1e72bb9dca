package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.cli.Cli;
import dev.rowkeep.app.cli.Terminal;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.connection.Caller;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs commands in this process, against a home folder of the test's own. */
public final class CliRunner {
  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private Clock clock = Clock.systemUTC();

  /** What a command printed. */
  public record Result(int exit, byte[] bytes, String err) {
    public String out() {
      return new String(bytes, StandardCharsets.UTF_8);
    }

    public JsonNode json() {
      return Json.read(out(), JsonNode.class);
    }

    /** The first stream's result in what 'add --json' or 'sync --json' printed. */
    public JsonNode stream() {
      return json().at("/streams/0");
    }
  }

  /** {@code folder} is the working folder, and holds the home folder. */
  public CliRunner(Path folder) {
    this.folder = folder;
    environment.put("ROWKEEP_HOME", home().toString());
    environment.put("ROWKEEP_ALLOW_HOSTS", "127.0.0.1");
  }

  public Path home() {
    return folder.resolve("home");
  }

  public Map<String, String> environment() {
    return environment;
  }

  public void setClock(Clock newClock) {
    clock = newClock;
  }

  public Result run(String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        new Cli(BuiltInConnectors.all(), clock)
            .run(
                List.of(args),
                new Caller(folder, environment),
                new Terminal(out, err, false, false));
    return new Result(exit, out.toByteArray(), err.toString(StandardCharsets.UTF_8));
  }

  /** Runs a command that must succeed. */
  public Result ok(String... args) {
    Result result = run(args);
    assertThat(result.exit()).as("%s%n%s%s", List.of(args), result.out(), result.err()).isZero();
    return result;
  }

  public void write(String file, String text) {
    try {
      Files.writeString(folder.resolve(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
