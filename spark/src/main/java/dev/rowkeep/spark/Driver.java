package dev.rowkeep.spark;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.engine.sync.iceberg.DriverMessage;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** The process that Rowkeep starts for a run. It answers {@link DriverMessage}s until they end. */
public final class Driver implements Progress {
  private final PrintStream replies;

  private Driver(PrintStream replies) {
    this.replies = replies;
  }

  public static void main(String[] arguments) throws IOException {
    Driver driver = new Driver(System.out);
    System.setOut(System.err);
    Iterator<DriverMessage> calls =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
            .lines()
            .map(line -> Json.read(line, DriverMessage.class))
            .iterator();
    DriverMessage.Start start =
        Json.read(requireNonNull(calls.next().value()), DriverMessage.Start.class);
    // Calls run on another thread, so that this one sees at once when Rowkeep has gone.
    ExecutorService worker = Executors.newSingleThreadExecutor();
    try (Lake lake =
        new SparkLake(
            Settings.load(Map.of(), start.settings()),
            Path.of(start.scratchFolder()),
            driver,
            BuiltInConnectors::all)) {
      calls.forEachRemaining(call -> worker.execute(() -> driver.send(answer(lake, call))));
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static DriverMessage answer(Lake lake, DriverMessage call) {
    try {
      Method method =
          Stream.of(Lake.class.getMethods())
              .filter(candidate -> candidate.getName().equals(call.call()))
              .findAny()
              .orElseThrow();
      Object argument = Json.read(requireNonNull(call.value()), method.getParameterTypes()[0]);
      Object result = Objects.requireNonNullElse(method.invoke(lake, argument), "done");
      return new DriverMessage(null, Json.write(result), null, 0);
    } catch (InvocationTargetException e) {
      return new DriverMessage(null, null, Problems.of(requireNonNull(e.getCause())), 0);
    } catch (IllegalAccessException | RuntimeException e) {
      // A parser's message could quote the call, which holds secrets.
      Problem problem =
          new Problem(
              ErrorCode.SPARK_FAILED,
              "The Spark add-on does not understand this Rowkeep (%s)."
                  .formatted(e.getClass().getSimpleName()),
              "Build the add-on from the same version as Rowkeep.");
      return new DriverMessage(null, null, problem, 0);
    }
  }

  private synchronized void send(DriverMessage message) {
    replies.println(Json.write(message));
    replies.flush();
  }

  @Override
  public void bytes(long done, long total) {}

  @Override
  public void rows(long more) {
    if (more > 0) {
      send(new DriverMessage(null, null, null, more));
    }
  }
}
