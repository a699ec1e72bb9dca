package dev.rowkeep.app.publish;

import dev.rowkeep.app.web.GridView;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.publish.PublicPage;
import dev.rowkeep.engine.output.publish.VisitorQuery;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.ColumnType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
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
    int size = page.wanted().size();
    return withWanted(start()).with("size", size == VisitorQuery.USUAL_SIZE ? null : "" + size);
  }

  public String download(String extension) {
    return withWanted(Link.to(page.publication().path() + extension)).toString();
  }

  public String toPage(long number) {
    return here().with("page", number == 1 ? null : "" + number).toString();
  }

  public String filter(PublicPage.Heading column) {
    return page.wanted().filters().entrySet().stream()
        .filter(filter -> Names.fold(filter.getKey()).equals(Names.fold(column.name())))
        .map(Map.Entry::getValue)
        .findAny()
        .orElse("");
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

  public static String filterName(PublicPage.Heading column) {
    return PublicRoutes.FILTER + column.name();
  }

  public static String filterHint(ColumnType type) {
    return switch (type) {
      case INTEGER, DECIMAL, FLOAT -> "10, >10 or 10..20";
      case DATE, TIMESTAMP, TIMESTAMPTZ -> "2025 or >2025-06-30";
      case TIME -> ">09:00";
      case BOOLEAN -> "yes or no";
      case TEXT, LINK, IMAGE, JSON, BINARY -> "Contains…";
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
