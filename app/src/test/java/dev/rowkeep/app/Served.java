package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.testkit.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code rowkeep serve} in a process of its own. */
final class Served implements AutoCloseable {
  private final Process process;

  /** Returns once it is ready. */
  Served(Map<String, String> environment, Path scratch) throws IOException {
    Path log = Files.createTempFile(scratch, "serve", ".log");
    process =
        command(environment, scratch, "serve", "--port", "0")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Eventually.until("the server is ready", () -> log.toFile().length() > 0 || !process.isAlive());
    assertThat(log).content().contains("is running at");
  }

  static ProcessBuilder command(Map<String, String> environment, Path scratch, String... args) {
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    line.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(line);
    builder.environment().putAll(environment);
    return builder;
  }

  /** Such as STOP or CONT. */
  void signal(String name) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -%s %d".formatted(name, process.pid()))
                .start()
                .waitFor())
        .isZero();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
