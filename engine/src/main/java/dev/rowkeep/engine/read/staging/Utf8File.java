package dev.rowkeep.engine.read.staging;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Text on disk that should be UTF-8, perhaps with a byte-order mark.
 *
 * @param sentAs the encoding that the origin used
 */
public record Utf8File(Path path, Charset sentAs) {
  /** Not a character, so real text does not hold it. */
  private static final char BAD_BYTES = 0xFFFF;

  private static final char BYTE_ORDER_MARK = 0xFEFF;

  /** The file itself if it is UTF-8, else a copy that is. */
  public static Utf8File of(Path file, Charset charset, Supplier<Path> newSpoolFile) {
    if (charset.equals(StandardCharsets.UTF_8)) {
      return new Utf8File(file, charset);
    }
    Path copy = newSpoolFile.get();
    try (Reader in = Files.newBufferedReader(file, charset);
        Writer out = Files.newBufferedWriter(copy)) {
      in.transferTo(out);
    } catch (CharacterCodingException e) {
      throw badBytes(file, charset);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
    return new Utf8File(copy, charset);
  }

  /** A reader that starts after the byte-order mark and throws at invalid bytes. */
  public BufferedReader open() throws IOException {
    BufferedReader reader = Files.newBufferedReader(path);
    try {
      reader.mark(1);
      if (reader.read() != BYTE_ORDER_MARK) {
        reader.reset();
      }
      return reader;
    } catch (IOException e) {
      reader.close();
      throw e;
    }
  }

  /** Explains a failure to read it. */
  public RowkeepException failure(IOException cause) {
    return cause instanceof CharacterCodingException
        ? badBytes(path, StandardCharsets.UTF_8)
        : ReadContext.diskFailure(cause);
  }

  private static RowkeepException badBytes(Path file, Charset charset) {
    var marking =
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(BAD_BYTES));
    long line = 1;
    try (Reader in =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), marking))) {
      int before = 0;
      for (int c = in.read(); c >= 0 && c != BAD_BYTES; c = in.read()) {
        line += c == '\r' || (c == '\n' && before != '\r') ? 1 : 0;
        before = c;
      }
      if (in.read() < 0) {
        return new RowkeepException(
                ErrorCode.CUT_SHORT,
                "The file seems cut off inside a character, on line %d.".formatted(line),
                "Export or download it again. If it is whole, it is not %s: name its encoding."
                    .formatted(charset.name()))
            .with(Remedy.set(ReadContext.ENCODING));
      }
      return new RowkeepException(
              ErrorCode.BAD_ENCODING,
              "The text on line %d is not valid %s.".formatted(line, charset.name()),
              "Save the file as UTF-8, or name its encoding, such as windows-1252.",
              Undecodable.at(file, line))
          .with(Remedy.set("encoding", "windows-1252"));
    } catch (IOException e) {
      return ReadContext.diskFailure(e);
    }
  }
}
