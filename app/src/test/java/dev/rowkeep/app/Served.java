package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.testkit.Eventually;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** {@code rowkeep serve} in a process of its own. */
public final class Served implements AutoCloseable {
  private static final String READY = "Rowkeep is running at ";

  private final Process process;
  private final List<String> lines = new CopyOnWriteArrayList<>();

  /** Returns once it is ready. */
  public Served(Map<String, String> environment, Path scratch) throws IOException {
    process =
        command(environment, scratch, "serve", "--port", "0").redirectErrorStream(true).start();
    Thread reader = new Thread(() -> process.inputReader().lines().forEach(lines::add));
    reader.setDaemon(true);
    reader.setUncaughtExceptionHandler((thread, closed) -> lines.add(closed.toString()));
    reader.start();
    try {
      Eventually.until("the server is ready", () -> log().contains(READY) || !reader.isAlive());
      assertThat(log()).contains(READY);
    } catch (AssertionError e) {
      close();
      throw e;
    }
  }

  /** Like the launcher, it passes on ROWKEEP_JAVA_OPTS. */
  public static ProcessBuilder command(
      Map<String, String> environment, Path scratch, String... args) {
    List<String> line = new ArrayList<>();
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.io.tmpdir=" + scratch));
    if (environment.containsKey("ROWKEEP_JAVA_OPTS")) {
      line.addAll(List.of(environment.get("ROWKEEP_JAVA_OPTS").split(" ")));
    }
    line.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    line.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().putAll(environment);
    return builder;
  }

  /** An admin's client, if ROWKEEP_TOKEN was {@link TestServer#TOKEN}. */
  public TestClient api() {
    String line = lines.stream().filter(each -> each.startsWith(READY)).findFirst().orElseThrow();
    return new TestClient(
        line.substring(READY.length()), Map.of("Authorization", "Bearer " + TestServer.TOKEN));
  }

  /** All that it has printed. */
  public String log() {
    return String.join("\n", lines);
  }

  public long pid() {
    return process.pid();
  }

  /** Such as STOP or CONT. */
  public void signal(String name) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -%s %d".formatted(name, process.pid()))
                .start()
                .waitFor())
        .isZero();
  }

  /** Kills it without warning. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
