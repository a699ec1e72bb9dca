package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;

/** How the bytes of one file are compressed. */
enum Packing {
  GZIP("gzip", "1f8b.*"),
  BZIP2("bzip2", "425a683[1-9](314159265359|177245385090)"),
  ZSTD("zstd", "(28b52ffd|5.2a4d18).*"),
  NONE("", ".*");

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MAGIC_BYTES = 10;

  private final String label;
  private final String magic;

  Packing(String label, String magic) {
    this.label = label;
    this.magic = magic;
  }

  static Packing of(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String start = HexFormat.of().formatHex(in.readNBytes(MAGIC_BYTES));
      for (Packing packing : values()) {
        if (start.matches(packing.magic)) {
          return packing;
        }
      }
      return NONE;
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }

  InputStream open(Path file) throws IOException {
    InputStream in = Files.newInputStream(file);
    try {
      return switch (this) {
        case NONE -> in;
        case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
        case BZIP2, ZSTD -> Codecs.open(this, new BufferedInputStream(in, BUFFER_BYTES));
      };
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** A class of its own, so that other files do not load the library. */
  private static final class Codecs {
    static InputStream open(Packing packing, InputStream in) throws IOException {
      return packing == BZIP2
          ? new BZip2CompressorInputStream(in, true)
          : new ZstdCompressorInputStream(in);
    }
  }

  /** Explains a failure to read from {@link #open}. */
  RowkeepException failure(IOException cause) {
    return this == NONE ? ReadContext.diskFailure(cause) : damaged(label + " file", cause);
  }

  static RowkeepException damaged(String what, Exception cause) {
    return new RowkeepException(
        ErrorCode.CUT_SHORT,
        "The " + what + " is cut short or damaged.",
        "Export or download it again.",
        cause);
  }

  /** Like {@code transferTo} into a file, but a full disk is not taken for damage. */
  static long copy(InputStream in, Path target) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    long total = 0;
    try (OutputStream out = create(target)) {
      for (int count; (count = in.readNBytes(buffer, 0, buffer.length)) > 0; total += count) {
        try {
          out.write(buffer, 0, count);
        } catch (IOException e) {
          throw ReadContext.diskFailure(e);
        }
      }
    }
    return total;
  }

  private static OutputStream create(Path target) {
    try {
      return Files.newOutputStream(target);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }
}
