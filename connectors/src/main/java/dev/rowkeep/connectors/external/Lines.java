package dev.rowkeep.connectors.external;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Splits a program's output into lines, without decoding or copying them. */
final class Lines {
  static final int LONGEST = 64 << 20;

  /** Takes a line that is not blank. The bytes are reused afterwards. */
  interface Taker {
    void take(byte[] bytes, int offset, int length) throws IOException;
  }

  private Lines() {}

  static void read(InputStream in, Taker taker) throws IOException {
    byte[] buffer = new byte[1 << 17];
    int used = 0;
    for (int count; (count = in.read(buffer, used, buffer.length - used)) >= 0; ) {
      int start = 0;
      int end = used + count;
      for (int i = lineEnd(buffer, used, end); i < end; i = lineEnd(buffer, start, end)) {
        hand(buffer, start, i, taker);
        start = i + 1;
      }
      used = end - start;
      if (start > 0) {
        System.arraycopy(buffer, start, buffer, 0, used);
      } else if (used == buffer.length) {
        buffer = grown(buffer);
      }
    }
    hand(buffer, 0, used, taker);
  }

  private static int lineEnd(byte[] buffer, int from, int to) {
    for (int i = from; i < to; i++) {
      if (buffer[i] == '\n') {
        return i;
      }
    }
    return to;
  }

  private static void hand(byte[] buffer, int start, int end, Taker taker) throws IOException {
    int length = end > start && buffer[end - 1] == '\r' ? end - start - 1 : end - start;
    if (length > 0) {
      taker.take(buffer, start, length);
    }
  }

  private static byte[] grown(byte[] buffer) {
    if (buffer.length >= LONGEST) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The connector printed a line of more than 64 MB.",
          "Turn that stream off, or have the connector send smaller records.");
    }
    return Arrays.copyOf(buffer, 2 * buffer.length);
  }
}
