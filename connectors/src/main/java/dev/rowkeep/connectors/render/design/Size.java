package dev.rowkeep.connectors.render.design;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An output's width and height in pixels. */
public record Size(int width, int height) {
  private static final Pattern GIVEN = Pattern.compile("([0-9]{1,9}) ?[x×] ?([0-9]{1,9})");
  private static final int LEAST = 64;
  private static final int MOST = 4096;

  /** Which of a design's arrangements suits it. */
  enum Shape {
    SQUARE,
    STORY,
    WIDE;

    String word() {
      return Slugs.of(this);
    }
  }

  public static Size parse(String text) {
    String typed = text.strip().toLowerCase(Locale.ROOT);
    Matcher given = GIVEN.matcher(typed);
    Size size =
        switch (typed) {
          case "square" -> new Size(1080, 1080);
          case "story" -> new Size(1080, 1920);
          case "wide" -> new Size(1920, 1080);
          default ->
              given.matches()
                  ? new Size(Integer.parseInt(given.group(1)), Integer.parseInt(given.group(2)))
                  : new Size(0, 0);
        };
    if (size.shorterSide() < LEAST || Math.max(size.width, size.height) > MOST) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "'%s' is not a size.".formatted(text),
          "Give square, story, wide, or pixels such as 1200x630, from %d to %d each way."
              .formatted(LEAST, MOST));
    }
    return size;
  }

  int shorterSide() {
    return Math.min(width, height);
  }

  Shape shape() {
    return height > 1.35 * width ? Shape.STORY : width > 1.35 * height ? Shape.WIDE : Shape.SQUARE;
  }
}
