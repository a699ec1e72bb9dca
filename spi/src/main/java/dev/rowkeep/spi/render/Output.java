package dev.rowkeep.spi.render;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What a render made.
 *
 * @param extension lower-case letters and digits, without the dot
 */
public record Output(String extension, Content content) {
  /** The output's bytes. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  public static Output text(String extension, String text) {
    return new Output(extension, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  /** A file in the job's folder. */
  public static Output file(String extension, Path file) {
    return new Output(extension, out -> Files.copy(file, out));
  }

  public byte[] bytes() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      content.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
