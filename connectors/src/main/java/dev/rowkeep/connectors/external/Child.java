package dev.rowkeep.connectors.external;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A running program: its output is read as it comes, and it is stopped when it stalls. */
final class Child implements AutoCloseable {
  private static final long POLL_MILLIS = 10;
  private static final long GRACE_MILLIS = 3000;
  private static final Pattern SOUNDS_GRAVE =
      Pattern.compile("CRITICAL|FATAL|ERROR|Error|Exception");

  private final Process process;
  private final CallFiles files;
  private final Duration silenceLimit;
  private final Thread stdout;
  private final Thread stderr;
  private final Thread onShutdown = new Thread(this::stop);
  private final AtomicBoolean hasAdvanced = new AtomicBoolean();
  private long lastAdvance = System.nanoTime();
  private volatile @Nullable Problem failure;
  private volatile String lastWords = "";

  Child(
      List<String> line,
      CallFiles files,
      Transcript transcript,
      Consumer<String> log,
      Duration silenceLimit)
      throws IOException {
    this.files = files;
    this.silenceLimit = silenceLimit;
    process = start(line, files.workingFolder());
    process.getOutputStream().close();
    Runtime.getRuntime().addShutdownHook(onShutdown);
    stdout =
        follow(
            process.getInputStream(),
            (bytes, offset, length) -> {
              if (transcript.take(bytes, offset, length) && !hasAdvanced.get()) {
                hasAdvanced.set(true);
              }
            });
    stderr =
        follow(
            process.getErrorStream(),
            (bytes, offset, length) -> {
              String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
              log.accept(text);
              noteLastWords(text);
            });
  }

  private static Process start(List<String> line, Path folder) {
    ProcessBuilder builder = new ProcessBuilder(line).directory(folder.toFile());
    // These hold the store's password and the key to every secret.
    builder.environment().keySet().removeIf(name -> name.startsWith("ROWKEEP_"));
    builder.environment().putIfAbsent("PYTHONIOENCODING", "utf-8");
    try {
      return builder.start();
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "The program '%s' cannot be started.".formatted(line.get(0)),
          "Install it, give its whole path, and check that it may be executed.",
          e);
    }
  }

  private Thread follow(InputStream output, Lines.Taker taker) {
    Thread thread =
        new Thread(
            () -> {
              try (output) {
                Lines.read(output, taker);
              } catch (RowkeepException e) {
                fail(e.problem());
              } catch (IOException | RuntimeException | OutOfMemoryError e) {
                fail(
                    new Problem(
                        ErrorCode.CUT_SHORT,
                        "The connector's output could not be taken in (%s).".formatted(e),
                        "Check that the disk of Rowkeep's home folder is not full."));
              }
            },
            "connector-output");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** The last line that names an error explains a crash better than the stack below it. */
  private void noteLastWords(String text) {
    if (!text.isBlank()
        && (SOUNDS_GRAVE.matcher(text).find() || !SOUNDS_GRAVE.matcher(lastWords).find())) {
      lastWords = text;
    }
  }

  private synchronized void fail(Problem problem) {
    failure = failure == null ? problem : failure;
  }

  /** Waits a moment, and says whether the program has ended and all its output was taken. */
  boolean isOver() {
    try {
      stdout.join(POLL_MILLIS);
      if (hasAdvanced.getAndSet(false)) {
        lastAdvance = System.nanoTime();
      }
      boolean hasEnded = !stdout.isAlive() && process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
      if (!hasEnded && System.nanoTime() - lastAdvance > silenceLimit.toNanos()) {
        fail(ProgramFailures.silent(silenceLimit));
      }
      if (!hasEnded && failure == null) {
        return false;
      }
      stop();
      stdout.join(GRACE_MILLIS);
      stderr.join(GRACE_MILLIS);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
  }

  /** Why Rowkeep gave up on it, if it did. */
  @Nullable Problem failure() {
    return failure;
  }

  /** Once it is over: the complaint about its exit status, if there is one. */
  @Nullable Problem badExit() {
    int status = process.exitValue();
    return status == 0 ? null : ProgramFailures.exited(status, lastWords);
  }

  private void stop() {
    if (!process.isAlive()) {
      return;
    }
    fail(Waits.interrupted().problem());
    List<ProcessHandle> family = new ArrayList<>(process.descendants().toList());
    family.add(0, process.toHandle());
    family.forEach(ProcessHandle::destroy);
    awaitEnd(process);
    family.forEach(ProcessHandle::destroyForcibly);
    awaitEnd(process);
    try {
      Optional<List<String>> removal = files.containerRemoval();
      if (removal.isPresent()) {
        awaitEnd(
            new ProcessBuilder(removal.get())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.DISCARD)
                .start());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits even on an interrupted thread, which is when a program most needs stopping. */
  private static void awaitEnd(Process ending) {
    ending.onExit().completeOnTimeout(ending, GRACE_MILLIS, TimeUnit.MILLISECONDS).join();
  }

  @Override
  public void close() {
    stop();
    try {
      Runtime.getRuntime().removeShutdownHook(onShutdown);
    } catch (IllegalStateException alreadyShuttingDown) {
      // The hook finds nothing left to stop.
    }
  }
}
