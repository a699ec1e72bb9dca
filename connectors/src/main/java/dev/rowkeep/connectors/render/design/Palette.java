package dev.rowkeep.connectors.render.design;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.awt.Color;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The owner's two colours, and the choice of one in which text can be read. */
public record Palette(Color colour, Color accent) {
  private static final Color INK = new Color(0x15181d);
  private static final double LEAST_CONTRAST = 3;

  public static Color parse(String text) {
    String digits = text.strip().replaceFirst("^#", "").replaceFirst("^(.)(.)(.)$", "$1$1$2$2$3$3");
    if (!digits.matches("\\p{XDigit}{6}")) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The colour '%s' is not six hexadecimal digits.".formatted(text),
          "Write it like #14213d.");
    }
    return new Color(Integer.parseInt(digits, 16));
  }

  Color named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "colour" -> colour;
      case "accent" -> accent;
      case "white" -> Color.WHITE;
      case "black" -> Color.BLACK;
      default -> parse(name);
    };
  }

  /** The wanted colour, unless there is none or it is too like what lies behind it. */
  Color textOn(Color behind, @Nullable String wanted) {
    if (wanted != null && contrast(named(wanted), behind) >= LEAST_CONTRAST) {
      return named(wanted);
    }
    return contrast(Color.WHITE, behind) >= contrast(INK, behind) ? Color.WHITE : INK;
  }

  private static double contrast(Color one, Color other) {
    double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    return Math.max(ratio, 1 / ratio);
  }

  private static double luminance(Color colour) {
    float[] parts = colour.getRGBColorComponents(null);
    return 0.2126 * Math.pow(parts[0], 2.2)
        + 0.7152 * Math.pow(parts[1], 2.2)
        + 0.0722 * Math.pow(parts[2], 2.2);
  }
}
