package dev.rowkeep.engine.read.staging;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The operator's limits on what is read, with the refusal for each. */
public record Limits(long unpackedBytes, int columns, int cellBytes) {
  private static final int LARGEST_CELL = 1 << 29;
  public static final int LONGEST_NAME = 10_000;

  public static Limits of(Settings settings) {
    return new Limits(
        settings.bytes(Option.MAX_DOWNLOAD),
        settings.count(Option.MAX_COLUMNS),
        (int) Math.min(LARGEST_CELL, settings.bytes(Option.MAX_CELL)));
  }

  public void checkColumns(int count) {
    if (count > columns) {
      throw refusal("The data has more than " + columns + " columns.", Option.MAX_COLUMNS);
    }
  }

  /** For a table that is about to gain columns, and counts those that it no longer gets. */
  public void checkTableColumns(int count, boolean hasSomeToDrop) {
    if (count > columns) {
      Problem problem =
          refusal(
                  "With those that the source no longer sends, the table would have more than %d columns."
                      .formatted(columns),
                  Option.MAX_COLUMNS)
              .problem();
      throw new RowkeepException(
          hasSomeToDrop
              ? problem
                  .withFix(problem.fix() + " Or drop the missing columns.")
                  .with(Remedy.to(Remedy.Action.DROP_MISSING))
              : problem);
    }
  }

  public static void checkName(String name) {
    if (name.length() > LONGEST_NAME) {
      throw nameTooLong();
    }
  }

  public static RowkeepException nameTooLong() {
    return new RowkeepException(
            ErrorCode.TOO_LARGE,
            "A column's name is longer than %s.".formatted(Words.count(LONGEST_NAME, "character")),
            "Shorten it. If the first row is data, say that there is no header.")
        .with(Remedy.set("no-header", "true"));
  }

  /** Whether a row of so many characters is past the limit. Readers ask before they hold it all. */
  public boolean isRowTooLarge(long characters) {
    return characters > 2L * cellBytes + (1 << 20);
  }

  public RowkeepException rowTooLarge(String place) {
    return refusal(
        "A row " + place + " is larger than " + size(2L * cellBytes) + ".", Option.MAX_CELL);
  }

  /** Makes a stream that is being unpacked throw once it passes the limit. */
  public InputStream bound(InputStream unpacking) {
    return new FilterInputStream(unpacking) {
      private long total;

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        total += Math.max(0, count);
        checkUnpacked(total);
        return count;
      }
    };
  }

  public void checkUnpacked(long bytes) {
    if (bytes > unpackedBytes) {
      throw refusal(
          "The file is too large: it unpacks to more than " + size(unpackedBytes) + ".",
          Option.MAX_DOWNLOAD);
    }
  }

  public static RowkeepException readTooLarge(long limit) {
    return refusal(
        "The source has sent more than " + size(limit) + " in one read.", Option.MAX_READ);
  }

  /** The place reads like "on line 7". */
  public RowkeepException cellTooLarge(String place) {
    return refusal("A cell " + place + " is larger than " + size(cellBytes) + ".", Option.MAX_CELL);
  }

  private static RowkeepException refusal(String message, Option option) {
    return new RowkeepException(
        ErrorCode.TOO_LARGE,
        message,
        "Check that this is the data you meant; if it is, raise " + option.variable() + ".");
  }

  private static String size(long bytes) {
    int power = Math.min(3, Long.numberOfTrailingZeros(bytes) / 10);
    return (bytes >> (10 * power)) + " " + List.of("bytes", "KB", "MB", "GB").get(power);
  }
}
