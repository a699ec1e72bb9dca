package dev.rowkeep.connectors.render.design;

import java.awt.Font;
import java.awt.Shape;
import java.awt.font.LineBreakMeasurer;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.text.AttributedString;
import java.text.BreakIterator;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text that is shaped, wrapped and shrunk to fit a width. */
record TextBlock(List<TextLayout> lines, double size) {
  private static final double LINE_HEIGHT = 1.2;
  private static final double BASELINE = 0.965;
  private static final double SHRINK = 0.93;

  /** A price must stay whole, so a single word shrinks further than a sentence does. */
  private static final double LEAST_OF_SENTENCE = 0.6;

  private static final double LEAST_OF_WORD = 0.25;
  private static final int MOST_CHARACTERS = 600;
  private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\u3000]+");
  private static final Pattern UNSEEN =
      Pattern.compile("[\ufe00-\ufe0f\ufeff\u00ad\u200b\\x{e0000}-\\x{e01ef}]");

  /** As one paragraph, without what is never drawn. */
  static String tidy(String text) {
    String line = BLANKS.matcher(UNSEEN.matcher(text).replaceAll("")).replaceAll(" ").strip();
    return Normalizer.normalize(line, Normalizer.Form.NFC);
  }

  /** What does not fit at the least size either ends in an ellipsis. */
  static TextBlock fit(String whole, Fonts fonts, double size, double width, int mostLines) {
    String text = whole.length() > MOST_CHARACTERS ? cut(whole, MOST_CHARACTERS) : whole;
    double least = size * (text.length() <= 24 ? LEAST_OF_WORD : LEAST_OF_SENTENCE);
    for (double tried = size; tried >= least; tried *= SHRINK) {
      List<TextLayout> lines = wrap(text, fonts, tried, width, mostLines, true);
      if (length(lines) == text.length()) {
        return new TextBlock(lines, tried);
      }
    }
    List<TextLayout> lines = wrap(text, fonts, least, width, mostLines, false);
    while (length(lines) < text.length() && text.length() > 1) {
      text = cut(text, Math.min(length(lines), text.length() - 1) - 1);
      lines = wrap(text, fonts, least, width, mostLines, false);
    }
    return new TextBlock(lines, least);
  }

  double width() {
    return lines.stream().mapToDouble(TextLayout::getVisibleAdvance).max().orElse(0);
  }

  double height() {
    return lines.size() * size * LINE_HEIGHT;
  }

  /** {@code slack} is the share of each line's spare width that goes before it. */
  Shape outline(double x, double y, double slack, boolean strike) {
    Path2D all = new Path2D.Float();
    double baseline = y + size * BASELINE;
    for (TextLayout line : lines) {
      double spare = width() - line.getVisibleAdvance();
      double left = x + spare * (line.isLeftToRight() ? slack : 1 - slack);
      // A line that runs to the left has its trailing space there.
      double origin =
          line.isLeftToRight() ? left : left - line.getAdvance() + line.getVisibleAdvance();
      Shape letters = line.getOutline(AffineTransform.getTranslateInstance(origin, baseline));
      if (strike) {
        Area struck = new Area(letters);
        struck.add(
            new Area(
                new Rectangle2D.Double(
                    left, baseline - size * 0.4, line.getVisibleAdvance(), size * 0.08)));
        letters = struck;
      }
      all.append(letters, false);
      baseline += size * LINE_HEIGHT;
    }
    return all;
  }

  private static List<TextLayout> wrap(
      String text, Fonts fonts, double size, double width, int mostLines, boolean wholeWords) {
    AttributedString styled = new AttributedString(text);
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      Font font = fonts.having(text.codePointAt(at)).orElse(fonts.bundled());
      styled.addAttribute(
          TextAttribute.FONT, font.deriveFont((float) size), at, text.offsetByCodePoints(at, 1));
    }
    LineBreakMeasurer measurer = new LineBreakMeasurer(styled.getIterator(), Fonts.EXACT);
    List<TextLayout> lines = new ArrayList<>();
    while (lines.size() < mostLines) {
      TextLayout line = measurer.nextLayout((float) Math.max(1, width), text.length(), wholeWords);
      if (line == null) {
        break;
      }
      lines.add(line);
    }
    return lines;
  }

  private static int length(List<TextLayout> lines) {
    return lines.stream().mapToInt(TextLayout::getCharacterCount).sum();
  }

  private static String cut(String text, int most) {
    BreakIterator characters = BreakIterator.getCharacterInstance(Locale.ROOT);
    characters.setText(text);
    return text.substring(0, Math.max(0, characters.preceding(Math.max(0, most) + 1)))
            .stripTrailing()
        + "…";
  }
}
