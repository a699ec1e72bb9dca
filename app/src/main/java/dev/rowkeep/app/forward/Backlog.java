package dev.rowkeep.app.forward;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Output on its way to a reader that may be slow, such as a pager. It waits in a temporary file, so
 * that the server never holds a snapshot of the store open for that reader.
 */
final class Backlog implements AutoCloseable {
  private final FileChannel file;
  private final ExecutorService writer = Executors.newSingleThreadExecutor();
  private CompletableFuture<Void> written = CompletableFuture.completedFuture(null);
  private long end;

  Backlog() throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("rowkeep", ".out"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  /** Fails if earlier output could not be written. */
  void add(ByteBuffer bytes, OutputStream target) {
    if (written.isCompletedExceptionally()) {
      drain();
    }
    long from = end;
    int length = bytes.remaining();
    try {
      while (bytes.hasRemaining()) {
        end += file.write(bytes, end);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    written = written.thenRunAsync(() -> copy(from, length, target), writer);
  }

  void drain() {
    try {
      written.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void copy(long from, int length, OutputStream target) {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    try {
      while (bytes.hasRemaining()) {
        file.read(bytes, from + bytes.position());
      }
      target.write(bytes.array(), bytes.arrayOffset(), length);
      target.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    writer.shutdownNow();
    file.close();
  }
}
