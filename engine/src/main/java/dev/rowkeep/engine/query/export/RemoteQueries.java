package dev.rowkeep.engine.query.export;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.query.sandbox.Sandbox;
import dev.rowkeep.engine.store.UserQueries;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs the SQL of callers over HTTP in the sandbox, a few queries at a time. */
public final class RemoteQueries {
  private static final int AT_ONCE = 2;
  private static final long MOST_ROWS = 1_000_000;

  private final Sandbox sandbox;
  private final Settings settings;
  private final Semaphore turns = new Semaphore(AT_ONCE, true);

  public RemoteQueries(Sandbox sandbox, Settings settings) {
    this.sandbox = sandbox;
    this.settings = settings;
  }

  /** {@code out} must not be slow, since the store stays open for it. */
  public void run(String query, ExportFormat format, OutputStream out) {
    if (format == ExportFormat.PARQUET) {
      answer(query, RemoteQueries::exactInParquet, answer -> sendParquet(answer, out));
    } else {
      run(query, fields -> format.open(out, fields));
    }
  }

  /** Hands over every cell as text. */
  public void run(String query, Function<List<Field>, RowWriter> output) {
    answer(
        query,
        columns -> "CAST(COLUMNS(*) AS VARCHAR)",
        answer ->
            UserQueries.copyAnswer(
                answer.sql(),
                answer.columns().stream()
                    .map(slot -> UserQueries.field(slot.name(), slot.type()))
                    .toList(),
                output));
  }

  private void answer(
      String query, Function<List<Slot>, String> cells, Consumer<Sandbox.Answer> reader) {
    awaitTurn();
    try {
      sandbox.answer(query, MOST_ROWS, cells, reader);
    } finally {
      turns.release();
    }
  }

  private void awaitTurn() {
    try {
      if (!turns.tryAcquire(
          settings.duration(Option.QUERY_TIMEOUT).toMillis(), TimeUnit.MILLISECONDS)) {
        throw new RowkeepException(
            ErrorCode.TOO_MANY_REQUESTS,
            "Other queries are still running.",
            "Try again in a moment.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RowkeepException(
          ErrorCode.CANCELLED, "The server is stopping.", "Try again later.", e);
    }
  }

  /** A sum of integers is a HUGEINT, which Parquet would round to a float. */
  private static String exactInParquet(List<Slot> columns) {
    return Sandbox.cast(columns, type -> type.replaceAll("\\bU?HUGEINT\\b", "DECIMAL(38,0)"));
  }

  private static void sendParquet(Sandbox.Answer answer, OutputStream out) {
    try {
      Files.copy(answer.saveParquet("*"), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
