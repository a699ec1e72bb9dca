package dev.rowkeep.connectors.render;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.spi.render.Job;
import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Runs a program for one row: with no shell, few variables and a time limit. */
final class Programs {
  /** The rest of the environment may hold the keys to every source. */
  private static final Pattern PASSED_ON =
      Pattern.compile("PATH|HOME|USER|LANG|LC_\\w+|TZ|TMPDIR|(?i:SystemRoot)");

  private static final long LOOK_MILLIS = 50;
  private static final int LAST_BYTES = 2000;
  private static final int LONGEST_REASON = 300;

  private Programs() {}

  /** How a program ended, and the last line of its errors. */
  record Exit(int status, String lastWords, Path output) {}

  /** {@code install} says what to do if the program cannot be started. */
  static Exit run(
      ProcessBuilder program,
      Map<String, String> variables,
      Output.Content input,
      Duration limit,
      Job job,
      String install)
      throws IOException {
    Path output = job.folder().resolve("stdout");
    Path errors = job.folder().resolve("stderr");
    program.environment().keySet().removeIf(PASSED_ON.asMatchPredicate().negate());
    program.environment().putAll(variables);
    Process process;
    try {
      process = program.redirectOutput(output.toFile()).redirectError(errors.toFile()).start();
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.RENDERER_UNAVAILABLE,
          "The program '%s' cannot be started.".formatted(program.command().get(0)),
          install,
          e);
    }
    // Written by another thread, so that a program that stops reading still meets its limit.
    CompletableFuture<Void> feeding =
        CompletableFuture.runAsync(
            () -> feed(process, input), task -> new Thread(task, "render-input").start());
    try {
      await(process, limit, job.progress());
    } finally {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
    feeding.join();
    return new Exit(process.exitValue(), lastLine(errors), output);
  }

  private static void feed(Process process, Output.Content input) {
    try (OutputStream out = process.getOutputStream()) {
      input.writeTo(out);
    } catch (IOException stoppedReading) {
      // Its exit status says why.
    }
  }

  private static void await(Process process, Duration limit, Progress progress) {
    long start = System.nanoTime();
    try {
      while (!process.waitFor(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
        progress.checkCancelled();
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0) {
          throw new RowkeepException(
              ErrorCode.TIMED_OUT,
              "The program was stopped at its time limit.",
              "Raise the template's time-limit if it needs longer.");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
  }

  private static String lastLine(Path file) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] tail = new byte[(int) Math.min(LAST_BYTES, in.length())];
      in.seek(in.length() - tail.length);
      in.readFully(tail);
      String line =
          new String(tail, StandardCharsets.UTF_8).strip().lines().reduce("", (a, b) -> b);
      return line.substring(0, Math.min(line.length(), LONGEST_REASON));
    }
  }
}
