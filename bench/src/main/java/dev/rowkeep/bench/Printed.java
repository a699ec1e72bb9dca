package dev.rowkeep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a command printed or a server sent. It is in a file, since an export can be a gigabyte.
 *
 * @param total a list's length where a header gives it, and otherwise empty
 */
record Printed(Path body, String total) {
  String text() throws IOException {
    return Files.readString(body);
  }

  JsonNode json() throws IOException {
    return Json.read(text(), JsonNode.class);
  }

  /** Whether it says that all its pages have this many rows, as a page or as JSON does. */
  boolean counts(long rows) throws IOException {
    String said =
        "(?:\"total\": ?%d|\\b%s (?:matching )?rows?)\\b".formatted(rows, Words.number(rows));
    return total.isEmpty()
        ? Pattern.compile(said).matcher(text()).find()
        : Long.parseLong(total) == rows;
  }

  /** Whether it holds these texts, one after another. */
  boolean lists(List<String> texts) throws IOException {
    String whole = text();
    int at = 0;
    for (String text : texts) {
      at = whole.indexOf(text, at);
      if (at < 0) {
        return false;
      }
      at += text.length();
    }
    return !texts.isEmpty();
  }

  /** Two CSV files with the same rows in the same order agree in this, however they quote. */
  static long digitSum(Path file) throws IOException {
    long sum = 0;
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(file)) {
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        for (int i = 0; i < read; i++) {
          sum = buffer[i] >= '0' && buffer[i] <= '9' ? 31 * sum + buffer[i] : sum;
        }
      }
    }
    return sum;
  }

  @Override
  public String toString() {
    try (InputStream in = Files.newInputStream(body)) {
      return new String(in.readNBytes(1000), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
