package dev.rowkeep.engine.output.view;

import static java.util.Objects.requireNonNullElse;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a public page is laid out.
 *
 * @param accent as {@code #rrggbb}; empty for Rowkeep's own
 * @param logo the address of a picture, or empty
 */
public record PageLook(Layout layout, int pageSize, String accent, String logo) {
  public static final PageLook USUAL = new PageLook(Layout.TABLE, 50, "", "");
  public static final Pattern COLOUR = Pattern.compile("#[0-9a-f]{6}");

  /** Rows in a table, or a card for each. */
  public enum Layout {
    TABLE,
    CARDS
  }

  /** What to set; null keeps what is there, and empty text takes a colour or a logo away. */
  public record Edit(
      @Nullable Layout layout,
      @Nullable Integer pageSize,
      @Nullable String accent,
      @Nullable String logo) {
    public static final Edit NONE = new Edit(null, null, null, null);
  }

  PageLook edited(Edit edit) {
    int size = requireNonNullElse(edit.pageSize(), pageSize);
    if (size < 1 || size > RowsQuery.MOST_ROWS) {
      throw refused(
          "A page cannot hold %d rows.".formatted(size),
          "Give a size from 1 to %s.".formatted(Words.number(RowsQuery.MOST_ROWS)));
    }
    String typed = requireNonNullElse(edit.accent(), accent).strip().toLowerCase(Locale.ROOT);
    String colour =
        typed.replaceFirst("^(?=\\w)", "#").replaceFirst("^#(\\w)(\\w)(\\w)$", "#$1$1$2$2$3$3");
    if (!colour.isEmpty() && !COLOUR.matcher(colour).matches()) {
      throw refused(
          "%s is not a colour.".formatted(Words.quote(typed)), "Write it in hex, such as #b4451f.");
    }
    String picture = requireNonNullElse(edit.logo(), logo).strip();
    if (!picture.matches("(?i)(https?://\\S{1,2000})?")) {
      throw refused(
          "The logo is not a web address.",
          "Give the address of a picture on your site, such as https://example.com/logo.png.");
    }
    return new PageLook(requireNonNullElse(edit.layout(), layout), size, colour, picture);
  }

  private static RowkeepException refused(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }
}
