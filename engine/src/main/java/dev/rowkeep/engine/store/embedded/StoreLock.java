package dev.rowkeep.engine.store.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Makes overlapping commands take turns, where DuckDB would fail the second one. */
final class StoreLock implements AutoCloseable {
  /** File locks belong to the whole process, so its own threads queue here first. */
  private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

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
      if (channel.tryLock() == null) {
        onWait.run();
        channel.lock();
      }
      return new StoreLock(turn, channel);
    } catch (IOException e) {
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
