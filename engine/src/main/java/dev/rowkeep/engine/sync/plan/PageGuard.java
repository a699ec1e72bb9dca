package dev.rowkeep.engine.sync.plan;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.cell.SpreadsheetErrors;
import dev.rowkeep.engine.store.OwnViews.PageFilter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds a plan that would undo a published page's choice of rows, however few they are. */
public record PageGuard(WorkArea work, Plan plan, PageFilter page) {
  public List<Objection> objections() {
    return page.columns().stream()
        .flatMap(number -> objection(plan.after().column(number)).stream())
        .toList();
  }

  private Optional<Objection> objection(Column column) {
    String kind = page.name() + " " + column.number();
    String name = Words.quote(column.name());
    if (column.isMissing() && !plan.before().column(column.number()).isMissing()) {
      return Optional.of(
          new Objection(
              kind,
              "the source no longer sends %s, by which %s chooses its rows"
                  .formatted(name, page.name())));
    }
    // A rule on a column that is gone lets no row in.
    long added = plan.counts().incoming() == 0 || column.isMissing() ? 0 : rowsLetIn(column);
    return added <= 0
        ? Optional.empty()
        : Optional.of(
            new Objection(
                kind + " " + added,
                "errors or missing values in %s would add %s to %s"
                    .formatted(name, Words.count(added, "row"), page.name())));
  }

  private long rowsLetIn(Column column) {
    String isError = SpreadsheetErrors.test(column.textName());
    String suspects =
        "SELECT _rk_id FROM written WHERE %s OR (%s IS NULL AND %s)"
            .formatted(isError, column.textName(), hasVanished(column));
    if (work.sql().number("SELECT count(*) FROM (%s)".formatted(suspects)) == 0) {
      return 0;
    }
    String typed =
        Stream.of(plan.writes().inserted(), plan.writes().replaced())
            .filter(Objects::nonNull)
            .map(rows -> "FROM (%s) WHERE _rk_id IN (%s)".formatted(rows, suspects))
            .collect(joining(" UNION ALL "));
    String willShow =
        among(
            work.lend(typed, plan.after().slots()),
            page.admittedBy(work, plan.after(), column.number()));
    String showed =
        among(
            plan.before().raw(),
            page.shows(work, plan.before())
                + " AND "
                + new StoredRows(work, plan.before())
                    .among(Loading.ID.name(), "SELECT _rk_id FROM earlier", Loading.ID.type()));
    // A row without a key that was there with its error comes back as another when it is edited.
    return work.sql()
        .number(
            """
            SELECT (SELECT count(*) FROM (SELECT %1$s FROM written WHERE %2$s EXCEPT ALL SELECT %1$s FROM earlier WHERE %3$s))
              - (SELECT count(*) FROM earlier WHERE %3$s AND _rk_key IS NULL AND %4$s AND %1$s NOT IN (SELECT %1$s FROM written))"""
                .formatted(knownBy(), willShow, showed, isError));
  }

  /** Whether a written row's empty cell was left out by the source, not emptied by a person. */
  private String hasVanished(Column column) {
    boolean mayOmitFields =
        !plan.shape().read().headerIsComplete()
            && !plan.shape().rules().stream().info().is(StreamInfo.Trait.SPARSE);
    return !mayOmitFields
        ? "FALSE"
        : "%1$s IN (SELECT %1$s FROM earlier WHERE %2$s IS NOT NULL)"
            .formatted(knownBy(), column.textName());
  }

  /** Equal for a row as it was and as it will be, if only what the page chooses by has changed. */
  private String knownBy() {
    List<String> others =
        plan.shape().shared().stream()
            .filter(column -> !page.columns().contains(column.number()))
            .map(Column::textName)
            .toList();
    return "CASE WHEN _rk_key IS NULL THEN CAST(%s AS VARCHAR) ELSE CAST(_rk_id AS VARCHAR) END"
        .formatted(RowHashes.ofCells(others));
  }

  /** A condition for the work area, from rows and a condition in the store. */
  private String among(String rows, String condition) {
    return "_rk_id IN (FROM %s)"
        .formatted(
            work.borrow(
                "SELECT _rk_id FROM %s stored WHERE %s".formatted(rows, condition),
                List.of(Loading.ID)));
  }
}
