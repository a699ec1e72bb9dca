package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps views true to their tables when columns change, and removes them with their connection. */
public final class ViewUpkeep implements OwnViews {
  @Override
  public List<PageFilter> published(Sql sql, long tableId) {
    return List.copyOf(PublishedFilter.ofTable(sql, tableId));
  }

  @Override
  public List<Warning> notices(Sql sql, Table before, Table after, List<Column> rewritten) {
    return new PageNotices(before, after, rewritten).of(sql);
  }

  @Override
  public Map<String, String> follow(WorkArea work, Sql sql, Table table) {
    List<View> views = ViewRecords.ofTable(sql, table.id());
    Table before = views.isEmpty() ? table : TableRecords.find(sql, table.id()).orElse(table);
    Map<String, String> queries = new LinkedHashMap<>();
    for (View view : views) {
      View followed = view.following(before, table);
      // Dropping a rule with its column would publish the rows that it held back.
      if (followed.columns().isEmpty()
          || view.ruleFormats().keySet().stream().anyMatch(n -> table.findColumn(n).isEmpty())) {
        throw new RowkeepException(
            ErrorCode.DEPENDENT_VIEW,
            "The view %s needs a column that would be gone.".formatted(Words.quote(view.name())),
            "Change or remove that view first.");
      }
      if (!followed.equals(view)) {
        ViewRecords.save(sql, followed);
      }
      queries.put(view.sql(), new ViewRows(work, followed, table).definition());
    }
    return queries;
  }

  public static Attachment attachment(Dialect dialect) {
    return new Attachment() {
      @Override
      public List<String> describe(Sql sql, Connection connection, Collection<Table> tables) {
        List<String> phrases = new ArrayList<>();
        for (View view : viewsOf(sql, tables)) {
          phrases.add("the view views." + view.name());
          ViewRecords.pageOf(sql, view)
              .ifPresent(page -> phrases.add("the published page " + page.path()));
        }
        return phrases;
      }

      @Override
      public void mergeColumn(Sql sql, Table table, int gone, int survivor) {
        ViewRecords.ofTable(sql, table.id()).stream()
            .filter(view -> view.usedColumns().contains(gone))
            .forEach(view -> ViewRecords.save(sql, view.merging(gone, survivor)));
      }

      @Override
      public void remove(Sql sql, Connection connection, Collection<Table> tables) {
        viewsOf(sql, tables).forEach(view -> ViewRecords.drop(sql, dialect, view));
      }
    };
  }

  private static List<View> viewsOf(Sql sql, Collection<Table> tables) {
    return tables.stream().flatMap(table -> ViewRecords.ofTable(sql, table.id()).stream()).toList();
  }
}
