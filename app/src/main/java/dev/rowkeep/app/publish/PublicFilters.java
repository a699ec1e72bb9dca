package dev.rowkeep.app.publish;

import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.output.publish.PublicPage;
import dev.rowkeep.engine.output.publish.VisitorQuery.Range;
import dev.rowkeep.engine.query.Facets;
import dev.rowkeep.engine.store.table.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A public page's filters as fields, facet links and chips. {@code here} is its first page. */
public record PublicFilters(PublicPage page, Link here) {
  /** Something that narrows the rows, and the address without it. */
  public record Chip(String text, String without) {}

  public List<Chip> chips() {
    List<Chip> chips = new ArrayList<>();
    page.wanted()
        .filters()
        .forEach(
            (label, text) ->
                chips.add(
                    new Chip(
                        label + ": " + inWords(text),
                        here.with(PublicRoutes.FILTER + label, null).toString())));
    return chips;
  }

  /** Those that leave a choice. */
  public List<Map.Entry<String, List<Facets.Value>>> facets() {
    return page.facets().entrySet().stream()
        .filter(facet -> !facet.getValue().isEmpty() && !of(facet.getKey()).startsWith("="))
        .toList();
  }

  public String choosing(String label, Facets.Value value) {
    return here.with(name(label), "=" + value.text()).toString();
  }

  /** What the visitor asked of a column, or empty. */
  public String of(String label) {
    return page.wanted().filters().entrySet().stream()
        .filter(filter -> Names.fold(filter.getKey()).equals(Names.fold(label)))
        .map(Map.Entry::getValue)
        .findAny()
        .orElse("");
  }

  public Optional<Range> range(String label) {
    return Range.of(of(label));
  }

  public static String name(String label) {
    return PublicRoutes.FILTER + label;
  }

  public static String fromName(String label) {
    return PublicRoutes.FROM + label;
  }

  public static String toName(String label) {
    return PublicRoutes.TO + label;
  }

  /** The type of a column's from and to fields; null if it has none. */
  public static @Nullable String rangeField(PublicPage.Heading column) {
    return switch (column.type()) {
      case INTEGER, DECIMAL, FLOAT -> "text";
      case DATE, TIMESTAMP, TIMESTAMPTZ -> "date";
      case TIME -> "time";
      case BOOLEAN, TEXT, LINK, IMAGE, JSON, BINARY -> null;
    };
  }

  private static String inWords(String filter) {
    return Range.of(filter)
        .map(
            range ->
                range.from().isEmpty()
                    ? "up to " + range.to()
                    : range.to().isEmpty()
                        ? "from " + range.from()
                        : range.from() + " to " + range.to())
        .orElse(filter.replaceFirst("^=(?=.)", ""));
  }
}
