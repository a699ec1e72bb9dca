package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.spi.ColumnType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to set in a view; null keeps what is there. Columns go by any name the table knows them by.
 *
 * @param columns in order; a new view without them gets the table's visible ones
 * @param where rules such as {@code price > 10}
 * @param sort a column, with a leading minus for descending order, or "" for the origin's order
 * @param buttons for link columns, the text of the button, or "" for plain links
 * @param highlights such as {@code stock < 5: Few left}
 * @param outputs public templates that its page shows as columns, each NAME or NAME=LABEL
 */
public record ViewEdit(
    @Nullable List<String> columns,
    Map<String, String> labels,
    Map<String, String> descriptions,
    Map<String, ColumnType> types,
    @Nullable List<String> where,
    Filter.@Nullable Match match,
    @Nullable String sort,
    @Nullable Boolean orphans,
    @Nullable List<String> facets,
    Map<String, String> buttons,
    @Nullable List<String> highlights,
    @Nullable List<String> outputs) {

  public static final ViewEdit NONE =
      new ViewEdit(
          null, Map.of(), Map.of(), Map.of(), null, null, null, null, null, Map.of(), null, null);

  public ViewEdit withColumns(@Nullable List<String> columns) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withLabels(Map<String, String> labels) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withDescriptions(Map<String, String> descriptions) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withTypes(Map<String, ColumnType> types) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withWhere(@Nullable List<String> where) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withMatch(Filter.@Nullable Match match) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withSort(@Nullable String sort) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withOrphans(@Nullable Boolean orphans) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withFacets(@Nullable List<String> facets) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withButtons(Map<String, String> buttons) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withHighlights(@Nullable List<String> highlights) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }

  public ViewEdit withOutputs(@Nullable List<String> outputs) {
    return new ViewEdit(
        columns,
        labels,
        descriptions,
        types,
        where,
        match,
        sort,
        orphans,
        facets,
        buttons,
        highlights,
        outputs);
  }
}
