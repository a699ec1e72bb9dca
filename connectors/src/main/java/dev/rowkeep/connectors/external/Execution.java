package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.connectors.external.Capture.Status;
import dev.rowkeep.spi.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One start of a program, and the judgement of which of its streams are whole. */
final class Execution implements AutoCloseable {
  private final Launcher launcher;
  private final Child child;
  private final CallFiles files;
  private final Transcript transcript;
  private final List<Capture> captures;
  private final JsonNode configAtStart;
  private boolean isOver;

  Execution(
      Launcher launcher,
      Child child,
      CallFiles files,
      JsonNode configAtStart,
      Transcript transcript,
      List<Capture> captures) {
    this.launcher = launcher;
    this.child = child;
    this.files = files;
    this.configAtStart = configAtStart;
    this.transcript = transcript;
    this.captures = captures;
  }

  Transcript transcript() {
    return transcript;
  }

  /** Waits a moment, and says whether the program is still at work. */
  boolean isRunning() {
    if (!isOver) {
      launcher.config().save();
      launcher.progress().checkCancelled();
      if (child.isOver()) {
        tidy();
      }
    }
    return !isOver;
  }

  void finish() {
    while (!isOver) {
      isRunning();
    }
  }

  /** Why the program as a whole failed, if it did. */
  @Nullable Problem failure() {
    if (child.failure() != null) {
      return child.failure();
    }
    return transcript.failure() == null ? child.badExit() : transcript.failure();
  }

  /** Why a stream's records cannot be taken for all of them; null if they can. */
  @Nullable Problem failureOf(Capture stream) {
    if (stream.failure() != null) {
      return stream.failure();
    }
    Problem general = failure();
    if (stream.status() == Status.COMPLETE) {
      boolean concernsAnother =
          captures.stream().anyMatch(other -> other.status() != Status.COMPLETE);
      return concernsAnother ? null : general;
    }
    // A program that reports on other streams and not on this one has left it out.
    boolean owesAnEnd =
        stream.status() != Status.UNSAID
            || (stream.request().state() == null
                && captures.stream().anyMatch(other -> other.status() != Status.UNSAID));
    return general == null && owesAnEnd ? ProgramFailures.unfinished() : general;
  }

  /** Saves what the program rotated, however it ended, and removes its files. */
  private void tidy() {
    isOver = true;
    try (files) {
      child.close();
      JsonNode left = files.config();
      if (!left.equals(configAtStart)) {
        launcher.config().update(left);
      }
      launcher.config().save();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    if (!isOver) {
      tidy();
    }
    captures.forEach(Capture::close);
  }
}
