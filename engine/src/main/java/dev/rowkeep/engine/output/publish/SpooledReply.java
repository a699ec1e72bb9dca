package dev.rowkeep.engine.output.publish;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** A download too large to keep in memory. Its file goes when it is closed. */
record SpooledReply(String tag, boolean isUnlisted, Path file, Runnable onClose) implements Reply {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Unknown, as -1, for a body that is compressed on its way out. */
  @Override
  public long length(boolean gzip) {
    return gzip ? -1 : file.toFile().length();
  }

  @Override
  public void writeTo(OutputStream out, boolean gzip) throws IOException {
    if (!gzip) {
      Files.copy(file, out);
      return;
    }
    try (InputStream in = Files.newInputStream(file);
        OutputStream compressed = new QuickGzip(out)) {
      in.transferTo(compressed);
    }
  }

  @Override
  public void close() {
    onClose.run();
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
