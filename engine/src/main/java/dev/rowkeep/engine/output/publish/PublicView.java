package dev.rowkeep.engine.output.publish;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.output.view.OutputColumn;
import dev.rowkeep.engine.output.view.Publication;
import dev.rowkeep.engine.output.view.View;
import dev.rowkeep.engine.output.view.ViewRecords;
import dev.rowkeep.engine.query.Facets;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A published view as it stands at one moment.
 *
 * @param updatedAt when its table was last found to match the origin or, if detached, edited
 * @param keptFrom for each column it uses that the origin stopped sending, when it last arrived
 * @param lastTry when the connection's latest sync began, whatever came of it
 * @param version differs whenever what visitors get does, apart from {@code updatedAt}
 */
record PublicView(
    Publication page,
    View view,
    TableRef source,
    Instant updatedAt,
    Map<Integer, Instant> keptFrom,
    Instant lastTry,
    List<OutputColumn> outputs,
    String version) {
  private static final String LAST_READ =
      "SELECT max(started_at) FROM rowkeep.runs JOIN rowkeep.stream_results ON run_id = id"
          + " WHERE stream_id = ? AND outcome IN ('applied', 'unchanged') AND "
          + Run.Cause.syncsSql();

  private static final String LAST_EDIT =
      "SELECT max(committed_at) FROM rowkeep.table_history WHERE table_id = ?";

  static PublicView find(Sql sql, String slug) {
    View view = ViewRecords.behind(sql, slug).orElseThrow(PublicView::notPublished);
    Publication page = ViewRecords.pageOf(sql, view).orElseThrow();
    TableRef source = ViewRecords.tableOf(sql, view);
    Table table = source.table();
    Map<Integer, Instant> keptFrom = new TreeMap<>();
    for (int number : view.usedColumns()) {
      Column.Absence absence = table.column(number).absence();
      if (absence != null) {
        keptFrom.put(
            number,
            time(sql, LAST_READ + " AND ended_at < ?", table.id(), absence.since())
                .orElse(absence.since()));
      }
    }
    List<OutputColumn> outputs = OutputColumn.of(sql, view);
    List<String> marks = outputs.stream().map(each -> each.template().mark(sql)).toList();
    return new PublicView(
        page,
        view,
        source,
        time(sql, source.stream().isDetached() ? LAST_EDIT : LAST_READ, table.id())
            .or(() -> time(sql, LAST_EDIT, table.id()))
            .orElse(Instant.EPOCH),
        keptFrom,
        time(
                sql,
                "SELECT max(started_at) FROM rowkeep.runs WHERE connection_id = ? AND cause <> 'preview'",
                source.connection().id())
            .orElse(Instant.EPOCH),
        outputs,
        RandomSecrets.digest(Json.write(List.of(page, view, table.version(), keptFrom, marks))));
  }

  static RowkeepException notPublished() {
    return new RowkeepException(
        ErrorCode.NOT_FOUND,
        "Nothing is published at this address.",
        "Check the link, or ask whoever gave it to you.");
  }

  List<PublicPage.Heading> headings() {
    return Stream.concat(
            view.columns().stream()
                .map(
                    shown ->
                        new PublicPage.Heading(
                            shown.label(),
                            shown.format().type(),
                            shown.description(),
                            keptFrom.get(shown.column()),
                            false)),
            outputs.stream()
                .map(each -> new PublicPage.Heading(each.label(), each.type(), "", null, true)))
        .toList();
  }

  /** The counts of a grid that was asked for its view's facets, by label. */
  Map<String, List<Facets.Value>> facets(Grid grid) {
    Map<String, List<Facets.Value>> byLabel = new LinkedHashMap<>();
    view.facets(source.table())
        .forEach(each -> byLabel.put(each.column().name(), grid.facets().get(byLabel.size())));
    return byLabel;
  }

  /** The date of the oldest kept values that decide which rows are listed, or their order. */
  @Nullable Instant rowsAsOf() {
    return view.ruleFormats().keySet().stream()
        .map(keptFrom::get)
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  private static Optional<Instant> time(Sql sql, String query, Object... values) {
    return sql.first(
            query, row -> Optional.ofNullable(row.getObject(1, OffsetDateTime.class)), values)
        .flatMap(found -> found.map(OffsetDateTime::toInstant));
  }
}
