package dev.rowkeep.engine.output.view;

import static java.util.stream.Collectors.toMap;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Says what a change of a table does to its published pages, each by its name. */
record PageNotices(Table before, Table after, List<Column> rewritten) {
  List<Warning> of(Sql sql) {
    Map<Long, String> pages =
        PublishedFilter.ofTable(sql, after.id()).stream()
            .collect(toMap(page -> page.view().id(), PublishedFilter::name));
    List<Warning> notices = new ArrayList<>();
    for (View view : ViewRecords.ofTable(sql, after.id())) {
      String page = pages.get(view.id());
      if (page != null) {
        notices.addAll(ofPage(view, page));
      }
      // A private view loses those rows too, so its readers must hear of it.
      notice(
              "rows-withheld",
              "The source no longer sends %s, by which %s chooses its rows. Rows that have come or changed since cannot be judged by it, and are left out. Restore the column, repair its rename, or change the view's rules.",
              view.filter().rules().stream()
                  .flatMap(rule -> after.findColumn(rule.column()).stream())
                  .filter(Column::isMissing),
              page != null ? page : "the view views." + view.name())
          .forEach(notices::add);
    }
    return notices;
  }

  private List<Warning> ofPage(View view, String page) {
    View followed = view.following(before, after);
    List<Column> shown = view.columns().stream().map(each -> before.column(each.column())).toList();
    boolean changes =
        rewritten.stream().anyMatch(column -> view.usedColumns().contains(column.number()));
    return Stream.of(
            notice(
                "page-shows-hidden",
                "Hiding %s here does not hide it on %s, where anyone can still read it. Take it out of that page's view too.",
                shown.stream().filter(this::becomesHidden),
                page),
            notice(
                "page-changed",
                "This takes %s off %s, until the table has it again.",
                shown.stream().filter(column -> after.findColumn(column.number()).isEmpty()),
                page),
            notice(
                "page-changed",
                "This puts %s back on %s.",
                followed.columns().stream()
                    .filter(each -> view.shown(each.column()).isEmpty())
                    .map(each -> after.column(each.column())),
                page),
            changes
                ? Stream.of(
                    new Warning("page-changed", "This can change what %s shows.".formatted(page)))
                : Stream.<Warning>empty())
        .flatMap(notices -> notices)
        .toList();
  }

  private boolean becomesHidden(Column column) {
    return column.look().visible()
        && after.findColumn(column.number()).filter(now -> !now.look().visible()).isPresent();
  }

  private static Stream<Warning> notice(
      String code, String sentence, Stream<Column> columns, String page) {
    List<String> names = columns.map(Column::name).distinct().toList();
    return names.isEmpty()
        ? Stream.empty()
        : Stream.of(
            new Warning(code, sentence.formatted(Words.quoteAll(names), page))
                .with(Remedy.to(Action.SHOW_VIEWS)));
  }
}
