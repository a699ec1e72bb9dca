package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.schedule.alert.Alerts;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunListener;
import java.util.List;

/**
 * Tells the owner when a published page starts to rely on a column that no longer arrives, even if
 * the table's own warning has been dismissed.
 */
public final class StalePageAlerts implements RunListener {
  private final Alerts alerts;

  public StalePageAlerts(Alerts alerts) {
    this.alerts = alerts;
  }

  @Override
  public void ending(Sql sql, Connection connection, Run run) {
    if (run.cause() == Run.Cause.PREVIEW) {
      return;
    }
    for (View view : ViewRecords.publishedOf(sql, connection)) {
      Table table = TableRecords.find(sql, view.tableId()).orElseThrow();
      List<String> missing =
          view.usedColumns().stream()
              .map(table::column)
              .filter(Column::isMissing)
              .map(Column::name)
              .toList();
      // By its view's name, since an unguessable address is a secret.
      String page = "The published page of views." + view.name();
      String subject = "page " + view.id();
      if (missing.isEmpty()) {
        alerts.clear(sql, connection, subject, page + " is up to date again.");
      } else {
        alerts.raise(
            sql,
            connection,
            subject,
            "page-stale",
            "%s uses %s, which the source no longer sends. Visitors see the old values, with their date."
                .formatted(page, Words.quoteAll(missing)),
            "Restore the column at the source, or take it out of the view.");
      }
    }
  }

  @Override
  public void finished(Connection connection, Run run) {}
}
