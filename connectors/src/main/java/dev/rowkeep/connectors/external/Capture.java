package dev.rowkeep.connectors.external;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.Sink;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One stream's records on their way from a program to the engine. They wait in a file, because a
 * program sends its streams in any order and the engine takes one at a time.
 */
final class Capture implements AutoCloseable {
  private static final int PAGE_BYTES = 1 << 18;

  /** What the program last said of the stream. */
  enum Status {
    UNSAID,
    STARTED,
    COMPLETE,
    INCOMPLETE
  }

  private final OfferedStream stream;
  private final ReadRequest request;
  private final Path file;
  private @Nullable OutputStream out;
  private long size;
  private long sizeAtState;
  private long delivered;
  private @Nullable JsonNode state;
  private @Nullable Problem failure;
  private Status status = Status.UNSAID;
  private boolean isMentioned;
  private boolean isClosed;

  Capture(OfferedStream stream, ReadRequest request, Path file) {
    this.stream = stream;
    this.request = request;
    this.file = file;
  }

  OfferedStream stream() {
    return stream;
  }

  ReadRequest request() {
    return request;
  }

  /** A whole read in an incremental mode counts too, since it must end with a state. */
  boolean isIncremental() {
    return request.extent() == ReadRequest.Extent.FROM_STATE || request.cursor() != null;
  }

  Optional<JsonNode> startingState() {
    return Optional.ofNullable(request.state()).map(Documents::parse);
  }

  /** Stored as comma, record, line end: changing the two outer bytes makes any run an array. */
  synchronized void add(byte[] bytes, int offset, int length) throws IOException {
    if (isClosed) {
      return;
    }
    if (out == null) {
      out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
    }
    out.write(',');
    out.write(bytes, offset, length);
    out.write('\n');
    size += length + 2;
  }

  synchronized void checkpoint(JsonNode reached) {
    if (isIncremental() && failure == null && status != Status.INCOMPLETE) {
      state = reached;
      sizeAtState = size;
    }
  }

  synchronized void mark(Status said) {
    status = status == Status.INCOMPLETE ? status : said;
  }

  synchronized void noteMention() {
    isMentioned = true;
  }

  synchronized void fail(Problem problem) {
    failure = failure == null ? problem : failure;
  }

  synchronized Status status() {
    return status;
  }

  synchronized @Nullable Problem failure() {
    return failure;
  }

  synchronized boolean wasIgnored() {
    return !isMentioned && size == 0 && status == Status.UNSAID && state == null;
  }

  synchronized @Nullable String state() {
    return state == null ? null : state.toString();
  }

  synchronized long size() {
    return size;
  }

  /** How much of the file the last state vouches for. */
  synchronized long sizeAtState() {
    return sizeAtState;
  }

  /**
   * Hands over the full pages that lie within a size, and says whether there were any. Pages must
   * not depend on timing, since the engine knows an unchanged read by their bytes.
   */
  boolean deliverFullPages(long upTo, Sink sink) {
    long before = delivered;
    deliver(upTo, wanted -> upTo - delivered >= wanted, sink);
    return delivered > before;
  }

  void deliverRest(long upTo, Sink sink) {
    deliver(upTo, wanted -> delivered < upTo, sink);
  }

  private void deliver(long upTo, IntPredicate hasPageOf, Sink sink) {
    if (!hasPageOf.test(PAGE_BYTES)) {
      return;
    }
    try (RandomAccessFile in = openFlushed()) {
      int wanted = PAGE_BYTES;
      while (hasPageOf.test(wanted)) {
        byte[] page = new byte[(int) Math.min(wanted, upTo - delivered)];
        in.seek(delivered);
        in.readFully(page);
        int end = page.length - 1;
        while (end >= 0 && page[end] != '\n') {
          page[end--] = ' ';
        }
        wanted = end < 0 ? 2 * wanted : PAGE_BYTES;
        if (end >= 0) {
          page[0] = '[';
          page[end] = ']';
          sink.json(page);
          delivered += end + 1;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized RandomAccessFile openFlushed() throws IOException {
    requireNonNull(out).flush();
    return new RandomAccessFile(file.toFile(), "r");
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    try {
      if (out != null) {
        out.close();
      }
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
