package dev.rowkeep.engine.sync.iceberg;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Lake} in a Spark driver of its own, so that Spark stays out of Rowkeep's class path and
 * memory. All that it is told, secrets included, goes through its standard input.
 */
final class DriverProcess implements InvocationHandler {
  private static final String MAIN = "dev.rowkeep.spark.Driver";
  private static final int SECONDS_TO_STOP = 20;
  private static final int LINES_QUOTED = 3;
  private static final List<Option> TOLD =
      Stream.concat(
              Lakes.READING_OPTIONS.stream(),
              Stream.of(Option.values()).filter(o -> o.name().matches("(SPARK|ICEBERG|S3)_.*")))
          .toList();

  private final Settings settings;
  private final Path folder;
  private final Progress progress;
  private @Nullable Running running;

  /** An empty line among the replies stands for their end. */
  private record Running(Process process, PrintStream calls, BlockingQueue<String> replies) {}

  private DriverProcess(Settings settings, Path folder, Progress progress) {
    this.settings = settings;
    this.folder = folder;
    this.progress = progress;
  }

  static Lake open(Settings settings, Path scratchFolder, Progress progress) {
    return (Lake)
        Proxy.newProxyInstance(
            Lake.class.getClassLoader(),
            new Class<?>[] {Lake.class},
            new DriverProcess(settings, scratchFolder, progress));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) {
    if (arguments == null) {
      stop();
      return null;
    }
    Running driver = running == null ? start() : running;
    send(driver, method.getName(), arguments[0]);
    // A commit that is under way is waited for, so that its outcome is known.
    boolean mayBeCancelled = !method.getName().equals("publish");
    DriverMessage reply;
    try {
      reply = awaitReply(driver, mayBeCancelled ? progress : Progress.NONE);
    } catch (RuntimeException e) {
      stop();
      throw e;
    }
    Problem problem = reply.problem();
    if (problem != null) {
      throw new RowkeepException(problem);
    }
    return method.getReturnType() == void.class
        ? null
        : Json.read(requireNonNull(reply.value()), method.getReturnType());
  }

  private DriverMessage awaitReply(Running driver, Progress watcher) {
    try {
      while (true) {
        watcher.checkCancelled();
        String line = driver.replies().poll(100, TimeUnit.MILLISECONDS);
        if (line == null) {
          continue;
        }
        if (line.isEmpty()) {
          throw died(driver.process());
        }
        DriverMessage message = Json.read(line, DriverMessage.class);
        if (!message.isProgress()) {
          return message;
        }
        watcher.rows(message.rows());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
  }

  private RowkeepException died(Process process) throws InterruptedException {
    List<String> said;
    try (Stream<String> lines = Files.lines(log(), StandardCharsets.ISO_8859_1)) {
      said =
          lines.filter(line -> line.matches(".*(Error|Exception).*")).limit(LINES_QUOTED).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new RowkeepException(
        ErrorCode.SPARK_FAILED,
        "Spark's driver ended with status %d. %s"
            .formatted(process.waitFor(), String.join(" ", said))
            .strip(),
        "Check that the master in ROWKEEP_SPARK_MASTER is up and that the driver has memory enough, then sync again.");
  }

  private Running start() {
    ProcessBuilder builder = new ProcessBuilder(command()).redirectError(log().toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("ROWKEEP_"));
    Process process;
    try {
      process = builder.directory(Files.createDirectories(folder).toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Running started =
        new Running(
            process,
            new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8),
            new LinkedBlockingQueue<>());
    Thread listener = new Thread(() -> listen(started), "rowkeep-spark-driver");
    listener.setDaemon(true);
    listener.start();
    running = started;
    send(started, "start", new DriverMessage.Start(settings.asVariables(TOLD), folder.toString()));
    return started;
  }

  private static void listen(Running driver) {
    try (BufferedReader out = driver.process().inputReader(StandardCharsets.UTF_8)) {
      // The JVM itself may print a warning there.
      out.lines().filter(line -> line.startsWith("{")).forEach(driver.replies()::add);
    } catch (IOException | UncheckedIOException ended) {
      driver.process().destroyForcibly();
    }
    driver.replies().add("");
  }

  private static void send(Running driver, String call, Object value) {
    driver.calls().println(Json.write(new DriverMessage(call, Json.write(value), null, 0)));
  }

  private List<String> command() {
    Path addOn = addOn();
    String ownSpark = settings.text(Option.SPARK_HOME);
    Path spark = ownSpark.isEmpty() ? addOn : Path.of(ownSpark).toAbsolutePath();
    String all = File.separator + "*";
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "@" + addOn.resolve("driver.options"),
        "-Djava.io.tmpdir=" + folder,
        "-cp",
        spark.resolve("jars") + all + File.pathSeparator + addOn.resolve("lib") + all,
        MAIN);
  }

  private static Path addOn() {
    Path install = Path.of(System.getProperty("rowkeep.install", "")).toAbsolutePath();
    return Stream.of("spark", "spark/target/spark")
        .map(install::resolve)
        .filter(place -> Files.isDirectory(place.resolve("lib")))
        .findFirst()
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.SPARK_FAILED,
                    "Rowkeep's Spark add-on is not installed.",
                    "Build it with 'mvn -Dquick -Dmaven.test.skip -pl spark -am package'. If Rowkeep came from an archive, copy spark/target/spark beside its bin folder."));
  }

  private Path log() {
    return folder.resolve("driver.log");
  }

  /** The driver takes the end of its input as the sign to stop, also when Rowkeep is killed. */
  private void stop() {
    Running driver = running;
    running = null;
    if (driver != null) {
      driver.calls().close();
      driver
          .process()
          .onExit()
          .completeOnTimeout(driver.process(), SECONDS_TO_STOP, TimeUnit.SECONDS)
          .join();
      driver.process().destroyForcibly().onExit().join();
    }
  }
}
