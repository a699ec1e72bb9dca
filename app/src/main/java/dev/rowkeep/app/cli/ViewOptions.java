package dev.rowkeep.app.cli;

import dev.rowkeep.engine.output.view.ViewEdit;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Slugs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a view's columns and rows. What is not given stays as it is. */
final class ViewOptions {
  @Option(
      names = "--column",
      paramLabel = "COLUMN",
      description = "A column to show, in this order. A new view otherwise gets all visible ones.")
  @Nullable List<String> columns;

  @Option(names = "--label", paramLabel = "COLUMN=TEXT", description = "What to call a column.")
  Map<String, String> labels = new LinkedHashMap<>();

  @Option(
      names = "--describe",
      paramLabel = "COLUMN=TEXT",
      description = "A line that explains a column.")
  Map<String, String> descriptions = new LinkedHashMap<>();

  @Option(
      names = "--type",
      paramLabel = "COLUMN=TYPE",
      description = "A column's type in this view, such as image.")
  Map<String, String> types = new LinkedHashMap<>();

  @Option(
      names = "--where",
      paramLabel = "RULE",
      description =
          "A rule that rows must meet, such as 'price > 10'. These replace all earlier rules; '' leaves none.")
  @Nullable List<String> where;

  @Option(
      names = "--match",
      paramLabel = "all|any",
      description = "How many of the rules a row must meet; all unless given.")
  @Nullable String match;

  @Option(
      names = "--sort",
      paramLabel = "COLUMN",
      description = "The order of rows; --sort=-COLUMN descends, and '' is the source's order.")
  @Nullable String sort;

  @Option(
      names = "--orphans",
      negatable = true,
      description = "Include rows that the source no longer sends.")
  @Nullable Boolean orphans;

  @Option(
      names = "--facet",
      paramLabel = "COLUMN",
      description =
          "A column whose values a page offers, with counts. These replace all earlier ones; '' leaves none.")
  @Nullable List<String> facets;

  @Option(
      names = "--button",
      paramLabel = "COLUMN=TEXT",
      description = "Show a column's links as buttons, such as url=Buy.")
  Map<String, String> buttons = new LinkedHashMap<>();

  @Option(
      names = "--highlight",
      paramLabel = "'RULE: EFFECT'",
      description =
          "Badge a cell or colour a row: 'stock < 5: Few left', 'stock = 0: red'. These replace all earlier ones; '' leaves none.")
  @Nullable List<String> highlights;

  @Option(
      names = "--output",
      paramLabel = "TEMPLATE[=LABEL]",
      description =
          "Show a public template's outputs as a column of the page. These replace all earlier ones; '' leaves none.")
  @Nullable List<String> outputs;

  ViewEdit edit() {
    Map<String, ColumnType> parsed = new LinkedHashMap<>();
    types.forEach(
        (column, type) -> parsed.put(column, Slugs.parse(ColumnType.class, type, "type")));
    return ViewEdit.NONE
        .withColumns(columns)
        .withLabels(labels)
        .withDescriptions(descriptions)
        .withTypes(parsed)
        .withWhere(unlessEmpty(where))
        .withMatch(match == null ? null : Slugs.parse(Filter.Match.class, match, "way to match"))
        .withSort(sort)
        .withOrphans(orphans)
        .withFacets(unlessEmpty(facets))
        .withButtons(buttons)
        .withOutputs(unlessEmpty(outputs))
        .withHighlights(unlessEmpty(highlights));
  }

  private static @Nullable List<String> unlessEmpty(@Nullable List<String> given) {
    return given == null ? null : given.stream().filter(each -> !each.isEmpty()).toList();
  }
}
