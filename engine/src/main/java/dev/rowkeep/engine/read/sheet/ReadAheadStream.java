package dev.rowkeep.engine.read.sheet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Unpacks the next block of a large part on its own thread while the caller parses this one. */
public final class ReadAheadStream extends InputStream {
  public static final int BLOCK_BYTES = 1 << 19;

  private final InputStream source;
  private final ExecutorService reader =
      Executors.newSingleThreadExecutor(task -> new Thread(task, "rowkeep-unzip"));
  private ByteArrayInputStream block = new ByteArrayInputStream(new byte[0]);
  private CompletableFuture<byte[]> next;

  ReadAheadStream(InputStream source) {
    this.source = source;
    this.next = CompletableFuture.supplyAsync(this::readBlock, reader);
  }

  @Override
  public int read() throws IOException {
    return current().read();
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    return current().read(buffer, offset, length);
  }

  private ByteArrayInputStream current() throws IOException {
    if (block.available() == 0) {
      try {
        block = new ByteArrayInputStream(next.join());
      } catch (CompletionException e) {
        throw new IOException(e);
      }
      next = CompletableFuture.supplyAsync(this::readBlock, reader);
    }
    return block;
  }

  private byte[] readBlock() {
    try {
      byte[] bytes = new byte[BLOCK_BYTES];
      int count = source.readNBytes(bytes, 0, bytes.length);
      return count == bytes.length ? bytes : Arrays.copyOf(bytes, count);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    reader.shutdown();
    // Nobody wants the block that is under way, nor its failure.
    next.exceptionally(unwanted -> new byte[0]).join();
    source.close();
  }
}
