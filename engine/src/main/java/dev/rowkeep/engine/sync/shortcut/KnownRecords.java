package dev.rowkeep.engine.sync.shortcut;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.sync.plan.Layout;
import dev.rowkeep.engine.sync.plan.Positions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;

/**
 * The hash of each raw record of a table's last read, with the position of the row it became. It is
 * only a cache: a file that is missing, damaged or from another read is passed over.
 *
 * <p>The file is longs: two per hash, one per position, the repeated lines as bits, the number of
 * lines, and a checksum of all that and of the read's signature.
 */
final class KnownRecords {
  private static final int BUFFER_BYTES = 1 << 16;

  private final long[] words;
  private final int lines;
  private final BitSet repeated;
  private final BitSet claimed = new BitSet();
  private int[] slots = new int[0];
  private int next;

  private KnownRecords(long[] words) {
    this.words = words;
    this.lines = (int) words[words.length - 1];
    this.repeated = BitSet.valueOf(LongBuffer.wrap(words, 3 * lines, words.length - 1 - 3 * lines));
  }

  static Optional<KnownRecords> load(Path file, String signature) throws IOException {
    if (!Files.exists(file) || Files.size(file) < 2 * Long.BYTES) {
      return Optional.empty();
    }
    long[] words = new long[(int) (Files.size(file) / Long.BYTES - 1)];
    CRC32C checksum = new CRC32C();
    byte[] buffer = new byte[BUFFER_BYTES];
    try (InputStream in = Files.newInputStream(file)) {
      for (int done = 0; done < words.length; done += BUFFER_BYTES / Long.BYTES) {
        int length =
            in.readNBytes(
                buffer, 0, Math.min(BUFFER_BYTES / Long.BYTES, words.length - done) * Long.BYTES);
        checksum.update(buffer, 0, length);
        wrap(buffer).asLongBuffer().get(words, done, length / Long.BYTES);
      }
      in.readNBytes(buffer, 0, Long.BYTES);
    }
    checksum.update(signature.getBytes(StandardCharsets.UTF_8));
    long expected = wrap(buffer).getLong();
    return expected == seal(checksum, signature)
        ? Optional.of(new KnownRecords(words))
        : Optional.empty();
  }

  /**
   * The position of the row that this record became, or {@link Positions#NONE}. Each row is given
   * out once, and never one whose fate depends on another line with the same key.
   */
  long claim(long high, long low) {
    int line = next < lines && matches(next, high, low) ? next : lookUp(high, low);
    next = line < 0 ? next + 1 : line + 1;
    if (line < 0 || claimed.get(line) || repeated.get(line)) {
      return Positions.NONE;
    }
    claimed.set(line);
    return position(line);
  }

  int lines() {
    return lines;
  }

  /** The positions of the rows that were not claimed. */
  LongStream unclaimed() {
    return IntStream.iterate(
            claimed.nextClearBit(0), line -> line < lines, line -> claimed.nextClearBit(line + 1))
        .mapToLong(this::position);
  }

  private long position(int line) {
    return words[2 * lines + line];
  }

  private boolean matches(int line, long high, long low) {
    return words[2 * line] == high && words[2 * line + 1] == low;
  }

  /** An open-addressed table of line + 1, built when a record first stands out of sequence. */
  private int lookUp(long high, long low) {
    if (slots.length == 0) {
      slots = new int[Integer.highestOneBit(3 * lines + 1)];
      for (int line = 0; line < lines; line++) {
        if (!repeated.get(line)) {
          slots[slotFor(words[2 * line], words[2 * line + 1])] = line + 1;
        }
      }
    }
    return slots[slotFor(high, low)] - 1;
  }

  private int slotFor(long high, long low) {
    int slot = (int) low & (slots.length - 1);
    while (slots[slot] != 0 && !matches(slots[slot] - 1, high, low)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static long seal(CRC32C checksum, String signature) {
    return ((long) signature.hashCode() << Integer.SIZE) | checksum.getValue();
  }

  /** Writes the file as the records go by, so that their hashes take no memory. */
  static final class Recorder implements AutoCloseable {
    private final Path draft;
    private final OutputStream out;
    private final byte[] bytes = new byte[BUFFER_BYTES];
    private final ByteBuffer buffer = wrap(bytes);
    private final CRC32C checksum = new CRC32C();
    private long lines;

    Recorder(Path draft) throws IOException {
      this.draft = draft;
      this.out = Files.newOutputStream(draft);
    }

    void add(long high, long low) throws IOException {
      put(high);
      put(low);
      lines++;
    }

    /** Does nothing if the records were not the lines one for one, as when some were blank. */
    void finish(Layout layout, String signature, Path file) throws IOException {
      if (lines != layout.lines()) {
        return;
      }
      for (long[] words :
          List.of(layout.positions(), layout.repeated().toLongArray(), new long[] {lines})) {
        for (long word : words) {
          put(word);
        }
      }
      flush();
      checksum.update(signature.getBytes(StandardCharsets.UTF_8));
      put(seal(checksum, signature));
      flush();
      out.close();
      Files.createDirectories(requireNonNull(file.getParent()));
      // Deleted first: renaming over a file makes some file systems write it out at once.
      Files.deleteIfExists(file);
      Files.move(draft, file);
    }

    @Override
    public void close() throws IOException {
      out.close();
    }

    private void put(long word) throws IOException {
      if (!buffer.hasRemaining()) {
        flush();
      }
      buffer.putLong(word);
    }

    private void flush() throws IOException {
      checksum.update(bytes, 0, buffer.position());
      out.write(bytes, 0, buffer.position());
      buffer.clear();
    }
  }
}
