package dev.rowkeep.connectors.render.design;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.GraphicsEnvironment;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a font for each character: the bundled one, or else one of the system's. */
final class Fonts {
  static final FontRenderContext EXACT = new FontRenderContext(null, true, true);

  private static final Map<Boolean, Fonts> BY_BOLDNESS = new ConcurrentHashMap<>();

  private final boolean bold;
  private final Font bundled;
  private final Map<Integer, Optional<Font>> byCharacter = new ConcurrentHashMap<>();
  private @Nullable List<Font> system;

  private Fonts(boolean bold) {
    this.bold = bold;
    try (InputStream in =
        requireNonNull(
            Fonts.class.getResourceAsStream(bold ? "Inter-Bold.otf" : "Inter-Regular.otf"))) {
      bundled = Font.createFont(Font.TRUETYPE_FONT, in);
    } catch (IOException
        | FontFormatException
        | RuntimeException
        | LinkageError
        | InternalError e) {
      throw new RowkeepException(
          ErrorCode.RENDERER_UNAVAILABLE,
          "Java cannot draw text on this machine.",
          "Install its font libraries, for example with 'apt install fontconfig libharfbuzz0b', and start Rowkeep again.",
          e);
    }
  }

  static Fonts of(boolean bold) {
    return BY_BOLDNESS.computeIfAbsent(bold, Fonts::new);
  }

  Font bundled() {
    return bundled;
  }

  Optional<Font> having(int character) {
    return byCharacter.computeIfAbsent(
        character,
        c ->
            bundled.canDisplay(c)
                ? Optional.of(bundled)
                : system().stream().filter(font -> draws(font, c)).findFirst());
  }

  /** Says which character cannot be drawn, and what to install. */
  Optional<String> objection(String text) {
    return text.codePoints()
        .filter(character -> having(character).isEmpty())
        .mapToObj(
            character ->
                "No font on this machine has the character %s (U+%04X). Install one, for example with 'apt install %s', and start Rowkeep again."
                    .formatted(Character.toString(character), character, packageFor(character)))
        .findFirst();
  }

  private static String packageFor(int character) {
    return switch (Character.UnicodeScript.of(character)) {
      case HAN, HIRAGANA, KATAKANA, HANGUL, BOPOMOFO -> "fonts-noto-cjk";
      case COMMON ->
          character >= 0x3000 && character <= 0xffff ? "fonts-noto-cjk" : "fonts-symbola";
      default -> "fonts-noto-core";
    };
  }

  /** A font of coloured emoji claims characters for which Java gets no outline. */
  private static boolean draws(Font font, int character) {
    return font.canDisplay(character)
        && (Character.getType(character) == Character.FORMAT
            || !font.createGlyphVector(EXACT, Character.toChars(character))
                .getOutline()
                .getBounds2D()
                .isEmpty());
  }

  /** Those that look most like the bundled one come first. */
  private synchronized List<Font> system() {
    if (system == null) {
      system =
          Stream.of(GraphicsEnvironment.getLocalGraphicsEnvironment().getAllFonts())
              .filter(
                  font ->
                      !font.getName()
                          .matches("(Dialog|DialogInput|Monospaced|SansSerif|Serif)[.].*"))
              .sorted(
                  Comparator.comparing(
                          (Font font) ->
                              font.getName()
                                  .matches(".*(Italic|Oblique|Mono|Condensed|Narrow|Light|Thin).*"))
                      .thenComparing(font -> !font.getName().contains("Sans"))
                      .thenComparing(font -> font.getName().contains("Bold") != bold)
                      .thenComparing(font -> !font.getName().startsWith("Noto"))
                      .thenComparing(font -> !font.getName().contains("JP"))
                      .thenComparing(Font::getName))
              .toList();
    }
    return system;
  }
}
