package dev.rowkeep.engine.store.embedded;

import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Makes overlapping commands take turns, where DuckDB would fail the second one. */
final class StoreLock implements AutoCloseable {
  /** File locks belong to the whole process, so its own threads queue here first. */
  private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

  private static final Duration RETRY = Duration.ofMillis(20);

  private final Semaphore turn;
  private final FileChannel channel;

  private StoreLock(Semaphore turn, FileChannel channel) {
    this.turn = turn;
    this.channel = channel;
  }

  static StoreLock acquire(Path file, Runnable onWait) throws IOException {
    Semaphore turn = TURNS.computeIfAbsent(file, path -> new Semaphore(1));
    turn.acquireUninterruptibly();
    try {
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      try {
        while (channel.tryLock() == null) {
          onWait.run();
          Waits.pause(RETRY, Progress.NONE);
        }
      } catch (RuntimeException e) {
        channel.close();
        throw e;
      }
      return new StoreLock(turn, channel);
    } catch (IOException | RuntimeException e) {
      turn.release();
      throw e;
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      turn.release();
    }
  }
}
