package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.FilterText;
import dev.rowkeep.engine.query.Operator;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Colours the row, or badges the cell, where a column's cell meets a rule. It is written as {@code
 * stock = 0: red}, {@code stock < 5: Few left} or {@code price < 10: Bargain (green)}.
 *
 * @param badge empty to colour the row
 */
public record Highlight(Operator operator, String value, Colour colour, String badge) {
  private static final int LONGEST_BADGE = 40;
  private static final String COLOURS = "red|amber|green|blue|grey";
  private static final Pattern EFFECT =
      Pattern.compile("(?i)(%1$s)|(.+?)(?:\\s*\\((%1$s)\\))?".formatted(COLOURS));

  /** Each has a light and a dark shade on which text can be read. */
  public enum Colour {
    AMBER,
    RED,
    GREEN,
    BLUE,
    GREY
  }

  /** A highlight with its column. */
  public record On(int column, Highlight highlight) {}

  public static On parse(Table table, String text) {
    int colon = text.lastIndexOf(": ");
    Matcher effect = EFFECT.matcher(colon < 0 ? "" : text.substring(colon + 1).strip());
    if (!effect.matches()
        || (effect.group(2) != null && effect.group(2).length() > LONGEST_BADGE)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is not a highlight.".formatted(Words.quote(text)),
          "Write a rule, a colon and a space, and then a badge of up to %d characters or a colour for the row (red, amber, green, blue or grey): 'stock < 5: Few left'."
              .formatted(LONGEST_BADGE));
    }
    Filter.Rule rule = FilterText.parse(table, text.substring(0, colon));
    boolean isBadge = effect.group(1) == null;
    String colour = effect.group(isBadge ? 3 : 1);
    return new On(
        rule.column(),
        new Highlight(
            rule.operator(),
            rule.value(),
            colour == null ? Colour.AMBER : Slugs.parse(Colour.class, colour, "colour"),
            isBadge ? effect.group(2) : ""));
  }

  /** The text that {@link #parse} reads back, for a rule that is written already. */
  public static String write(String rule, Colour colour, String badge) {
    String name = Slugs.of(colour);
    // A no-break space keeps a badge's own colon from ending the rule.
    return rule
        + ": "
        + (badge.isEmpty() ? name : "%s (%s)".formatted(badge.replace(": ", ":\u00a0"), name));
  }

  public Filter.Rule rule(int column) {
    return new Filter.Rule(column, operator, value);
  }
}
