package dev.rowkeep.app.publish;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.app.web.GridView;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.publish.PublicPage;
import dev.rowkeep.engine.output.publish.VisitorQuery;
import dev.rowkeep.engine.output.view.Highlight;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.ColumnType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How the templates show a page of a published view.
 *
 * @param embed empty for the page by itself; else light, dark or auto
 */
public record PublicLook(PublicPage page, String embed) {
  private static final Pattern MAIL = Pattern.compile("(?i)mailto:\\S+");
  private static final Pattern LINK_CLUTTER =
      Pattern.compile("(?i)^(https?://(www\\.)?|mailto:)|/$");
  private static final int LONGEST_LINK = 60;
  private static final int LONGEST_SHORT_CELL = 28;
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("d MMMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  /** The page with nothing asked of it. */
  public Link start() {
    return Link.to(page.publication().path()).with("embed", embed);
  }

  /** The first page of what is shown now. */
  public Link here() {
    return withWanted(start()).with("size", Objects.toString(page.wanted().size(), null));
  }

  public String download(String extension) {
    return withWanted(Link.to(page.publication().path() + extension)).toString();
  }

  public String toPage(long number) {
    return here().with("page", number == 1 ? null : "" + number).toString();
  }

  public PublicFilters filters() {
    return new PublicFilters(page, here());
  }

  public RowParts parts() {
    return RowParts.of(page.columns(), page.rows());
  }

  /** For the card that other sites make of a pasted link. */
  public String summary() {
    RowParts parts = parts();
    String count = Words.count(page.total(), "row");
    String first =
        page.rows().stream()
            .limit(3)
            .map(row -> Words.shorten(parts.headline(row), LONGEST_LINK))
            .collect(joining(", "));
    return first.isEmpty() ? count : count + ": " + first + (page.total() > 3 ? " and more" : "");
  }

  /** The first row's picture, or else the logo; it may be empty. */
  public String picture() {
    int column = parts().picture();
    return page.rows().stream()
        .filter(row -> column >= 0)
        .map(row -> row.items().get(column).cell().text().strip())
        .filter(GridView::isWebAddress)
        .findFirst()
        .orElse(page.publication().look().logo());
  }

  /** As aria-sort spells it; null unless the visitor sorted by this column. */
  public @Nullable String order(PublicPage.Heading column) {
    String sort = Names.fold(page.wanted().sort());
    String name = Names.fold(column.name());
    return sort.equals(name) ? "ascending" : sort.equals("-" + name) ? "descending" : null;
  }

  /** Ascending, then descending, then the view's own order again. */
  public String nextOrder(PublicPage.Heading column) {
    String order = order(column);
    String next =
        order == null ? column.name() : order.equals("ascending") ? "-" + column.name() : "";
    return here().with("sort", next).toString();
  }

  public static @Nullable String tone(Highlight.@Nullable Colour colour) {
    return colour == null
        ? null
        : switch (colour) {
          case RED -> "bad";
          case AMBER -> "warn";
          case GREEN -> "good";
          case BLUE -> "info";
          case GREY -> "plain";
        };
  }

  public static @Nullable String look(ColumnType type) {
    return switch (type) {
      case INTEGER, DECIMAL, FLOAT -> "number";
      default -> null;
    };
  }

  public static @Nullable String look(ColumnType type, Grid.Cell cell) {
    boolean isText =
        type == ColumnType.TEXT || type == ColumnType.JSON || type == ColumnType.BINARY;
    return isText && cell.text().length() > LONGEST_SHORT_CELL ? "long" : look(type);
  }

  public static boolean isPicture(ColumnType type, Grid.Cell cell) {
    return type == ColumnType.IMAGE && GridView.isWebAddress(cell.text().strip());
  }

  public static boolean isLink(ColumnType type, Grid.Cell cell) {
    String text = cell.text().strip();
    return type == ColumnType.LINK && (GridView.isWebAddress(text) || MAIL.matcher(text).matches());
  }

  public static String linkText(Grid.Cell cell) {
    String text = LINK_CLUTTER.matcher(cell.text().strip()).replaceAll("");
    return Words.shorten(text.isEmpty() ? cell.text() : text, LONGEST_LINK);
  }

  public static String day(Instant time) {
    return DAY.format(time);
  }

  private Link withWanted(Link base) {
    VisitorQuery wanted = page.wanted();
    Link link = base.with("q", wanted.search()).with("sort", wanted.sort());
    for (Map.Entry<String, String> filter : wanted.filters().entrySet()) {
      link = link.with(PublicRoutes.FILTER + filter.getKey(), filter.getValue());
    }
    return link;
  }
}
