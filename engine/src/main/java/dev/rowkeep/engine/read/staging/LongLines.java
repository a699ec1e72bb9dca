package dev.rowkeep.engine.read.staging;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Spots lines of several megabytes without reading a whole file. */
final class LongLines {
  private static final int STEP = 1 << 20;

  private LongLines() {}

  /** True if a line is over twice the step; false if all are under it. */
  static boolean occurIn(Path file) {
    ByteBuffer window = ByteBuffer.allocate(2048);
    try (FileChannel channel = FileChannel.open(file)) {
      for (long start = 0; start + STEP <= channel.size(); start += STEP) {
        if (!hasLineEnd(channel, start, window)) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }

  private static boolean hasLineEnd(FileChannel channel, long start, ByteBuffer window)
      throws IOException {
    for (long at = start; at < start + STEP; at += window.capacity()) {
      int count = channel.read(window.clear(), at);
      for (int i = 0; i < count; i++) {
        if (window.get(i) == '\n' || window.get(i) == '\r') {
          return true;
        }
      }
    }
    return false;
  }
}
