package dev.rowkeep.engine.read.staging;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The cause of a failure to read text, with the line in question. That is a row's content, so it is
 * no part of any message.
 */
public final class Undecodable extends Exception {
  private static final int AROUND = 40;

  /** What each is called, and where it is usual. */
  private static final List<List<String>> LIKELY =
      List.of(
          List.of("windows-1252", "Western Europe and the Americas"),
          List.of("windows-1250", "Central Europe"),
          List.of("windows-1251", "Cyrillic"),
          List.of("windows-1253", "Greek"),
          List.of("windows-1254", "Turkish"),
          List.of("windows-1255", "Hebrew"),
          List.of("windows-1256", "Arabic"),
          List.of("windows-1257", "Baltic"),
          List.of("x-MacRoman", "Excel on an older Mac"),
          List.of("IBM850", "DOS"),
          List.of("windows-31j", "Japanese"),
          List.of("GB18030", "Simplified Chinese"),
          List.of("Big5", "Traditional Chinese"),
          List.of("x-windows-949", "Korean"));

  private final byte[] line;

  /** The line as one encoding reads it. */
  public record Reading(String encoding, String usedFor, String sample) {}

  private Undecodable(byte[] line) {
    super(null, null, false, false);
    this.line = line;
  }

  /** {@code number} counts lines from 1. */
  static Undecodable at(Path file, long number) throws IOException {
    try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
      String line = lines.skip(number - 1).findFirst().orElse("");
      int odd = (int) line.chars().takeWhile(unit -> unit < 128).count();
      String part =
          line.substring(Math.max(0, odd - AROUND), Math.min(line.length(), odd + AROUND));
      return new Undecodable(part.getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  public static Optional<Undecodable> behind(Throwable failure) {
    return Optional.ofNullable(failure.getCause())
        .filter(Undecodable.class::isInstance)
        .map(Undecodable.class::cast);
  }

  /** Under each likely encoding that can read it. The sample may end inside a character. */
  public List<Reading> readings() {
    return LIKELY.stream()
        .filter(each -> Charset.isSupported(each.get(0)))
        .map(
            each ->
                new Reading(
                    each.get(0),
                    each.get(1),
                    new String(line, Charset.forName(each.get(0))).replaceFirst("\uFFFD$", "")))
        .filter(reading -> !reading.sample().contains("\uFFFD"))
        .toList();
  }
}
