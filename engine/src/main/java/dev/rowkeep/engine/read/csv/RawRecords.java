package dev.rowkeep.engine.read.csv;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A delimited file as a row of records that are hashed without being parsed, so that a sync can
 * parse only those it has not seen. It gives up on anything that parsers may disagree about.
 */
public final class RawRecords {
  private static final int BUFFER_BYTES = 1 << 20;
  private static final int NEEDS_MORE = -1;
  private static final int IRREGULAR = -2;
  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final Hasher128 HASHER = Hashing.xxh3_128();

  private final Path file;
  private final byte delimiter;
  private final byte[] top;
  private @Nullable Boolean regular;
  private boolean standAlone = true;

  /** Takes each record's place in the file and its hash. */
  public interface Visitor {
    void visit(long offset, int length, long high, long low) throws IOException;
  }

  private RawRecords(Path file, byte delimiter, byte[] top) {
    this.file = file;
    this.delimiter = delimiter;
    this.top = top;
  }

  /** Empty when the end of the {@code topLines} above the first record cannot be found. */
  static Optional<RawRecords> of(Path file, char delimiter, long topLines) throws IOException {
    byte[] start;
    try (InputStream in = Files.newInputStream(file)) {
      start = in.readNBytes(1 << 16);
    }
    int end = 0;
    long lines = 0;
    for (; lines < topLines && end < start.length - 1; end++) {
      if (start[end] == '\r' && start[end + 1] != '\n') {
        break;
      }
      lines += start[end] == '\n' ? 1 : 0;
    }
    return lines == topLines && delimiter < 0x80
        ? Optional.of(new RawRecords(file, (byte) delimiter, Arrays.copyOf(start, end)))
        : Optional.empty();
  }

  /** Equal for two files in which the same record means the same cells. */
  public String layout() {
    return delimiter + " " + HASHER.hashBytesTo128Bits(top);
  }

  /** Visits every record but empty lines. False if the file is not regular enough to be sure. */
  public synchronized boolean scan(Visitor visitor) throws IOException {
    regular = scanAll(visitor);
    return regular;
  }

  /** Whether a record's fate depends on itself alone, which that of a totals line does not. */
  public boolean standAlone() {
    return standAlone;
  }

  void dependOnEachOther() {
    standAlone = false;
  }

  /** Whether every parser reads the file alike. A scan that is done or under way answers this. */
  synchronized boolean isRegular() throws IOException {
    return regular == null ? scan((offset, length, high, low) -> {}) : regular;
  }

  /**
   * @param ranges where the last few records are, as pairs of offset and length
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Ending(long records, long[] ranges) {}

  /** Null if the file is not regular. */
  @Nullable Ending ending(int few) throws IOException {
    long[] ring = new long[2 * few];
    long[] count = {0};
    if (!scan(
        (offset, length, high, low) -> {
          int slot = 2 * (int) (count[0]++ % few);
          ring[slot] = offset;
          ring[slot + 1] = length;
        })) {
      return null;
    }
    return new Ending(
        count[0],
        LongStream.range(2 * Math.max(0, count[0] - few), 2 * count[0])
            .map(word -> ring[(int) (word % ring.length)])
            .toArray());
  }

  private boolean scanAll(Visitor visitor) throws IOException {
    int room = (int) Math.min(BUFFER_BYTES, Files.size(file) + 1);
    byte[] buffer = new byte[room + Long.BYTES];
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(top.length);
      long offset = top.length;
      int filled = 0;
      boolean atEnd = false;
      while (!atEnd) {
        filled += in.readNBytes(buffer, filled, room - filled);
        atEnd = filled < room;
        if (atEnd) {
          buffer[filled++] = '\n';
        }
        int used = visitWhole(buffer, filled, offset, visitor);
        if (used <= 0 || (atEnd && used < filled)) {
          return false;
        }
        System.arraycopy(buffer, used, buffer, 0, filled - used);
        filled -= used;
        offset += used;
      }
    }
    return true;
  }

  /** Writes the lines above the records and then some records, given as offset and length pairs. */
  void copy(long[] ranges, Path target) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r");
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(target), 1 << 16)) {
      out.write(top);
      byte[] lineEnd =
          top.length > 1 && top[top.length - 2] == '\r'
              ? new byte[] {'\r', '\n'}
              : new byte[] {'\n'};
      for (int i = 0; i < ranges.length; i += 2) {
        byte[] record = new byte[(int) ranges[i + 1]];
        in.seek(ranges[i]);
        in.readFully(record);
        out.write(record);
        out.write(lineEnd);
      }
    }
  }

  /** Visits the whole records in the buffer, and says where the rest begins. */
  private int visitWhole(byte[] buffer, int filled, long offset, Visitor visitor)
      throws IOException {
    int start = 0;
    while (true) {
      int lineFeed = endOfRecord(buffer, start, filled);
      if (lineFeed < 0) {
        return lineFeed == IRREGULAR ? IRREGULAR : start;
      }
      int length = lineFeed - start - (lineFeed > start && buffer[lineFeed - 1] == '\r' ? 1 : 0);
      if (length > 0) {
        HashValue128 hash = HASHER.hashBytesTo128Bits(buffer, start, length);
        visitor.visit(
            offset + start, length, hash.getMostSignificantBits(), hash.getLeastSignificantBits());
      }
      start = lineFeed + 1;
    }
  }

  private int endOfRecord(byte[] buffer, int start, int filled) {
    boolean quoted = false;
    int opening = start;
    for (int at = nextSpecial(buffer, start, filled);
        at < filled;
        at = nextSpecial(buffer, at + 1, filled)) {
      byte special = buffer[at];
      if (special == '\n' && !quoted) {
        return at;
      }
      if (at + 1 == filled) {
        break;
      }
      byte next = buffer[at + 1];
      if (special == '"' && quoted) {
        quoted = next == '"';
        at += quoted ? 1 : 0;
        boolean endsCell = next == delimiter || next == '\n' || next == '\r';
        if (!quoted && (!endsCell || mayBeText(buffer, opening, at))) {
          return IRREGULAR;
        }
      } else if (special == '"') {
        // Elsewhere in a cell it is an inch mark; after a space, parsers differ on what it is.
        opening = at;
        quoted = at == start || buffer[at - 1] == delimiter;
        if (!quoted && (buffer[at - 1] == ' ' || buffer[at - 1] == '\t')) {
          return IRREGULAR;
        }
      } else if (!quoted && next != '\n') {
        return IRREGULAR;
      }
    }
    return NEEDS_MORE;
  }

  /** Whether a closing quote may be escaped, or may join the lines of a file without quoting. */
  private boolean mayBeText(byte[] buffer, int opening, int closing) {
    boolean hasBreak = false;
    boolean hasTab = false;
    for (int at = opening; delimiter == '\t' && at < closing; at++) {
      hasBreak |= buffer[at] == '\n' || buffer[at] == '\r';
      hasTab |= buffer[at] == '\t';
    }
    return buffer[closing - 1] == '\\' || (hasBreak && hasTab);
  }

  /** The next quote or line end, found eight bytes at a time; {@code filled} or more if none. */
  private static int nextSpecial(byte[] buffer, int from, int filled) {
    for (int at = from; at < filled; at += Long.BYTES) {
      long word = (long) WORDS.get(buffer, at);
      long found =
          zeroBytes(word ^ ('"' * ONES))
              | zeroBytes(word ^ ('\n' * ONES))
              | zeroBytes(word ^ ('\r' * ONES));
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    return filled;
  }

  private static long zeroBytes(long word) {
    return (word - ONES) & ~word & (ONES << 7);
  }
}
