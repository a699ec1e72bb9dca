package dev.rowkeep.app.web.combine;

import dev.rowkeep.app.web.KeyForm;
import dev.rowkeep.app.web.SyncPages;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.derived.QueryConnector;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Sample;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a query would give. It has neither a sample nor a problem if it was too slow to tell.
 *
 * @param schedules those on offer, if its rows can change while its tables do not
 */
public record QueryPreview(
    String query,
    @Nullable Sample sample,
    @Nullable Problem problem,
    String schedule,
    Map<String, String> schedules) {
  private static final String MANUAL = Schedule.MANUAL.text();

  static QueryPreview of(Engine engine, Caller caller, String query) {
    try {
      Sample sample = engine.previews().preview(source(query), caller).sample();
      if (!engine.lineage().isVolatile(query)) {
        return new QueryPreview(query, sample, null, MANUAL, Map.of());
      }
      String schedule = SyncPages.firstSchedule(engine);
      return new QueryPreview(query, sample, null, schedule, SyncPages.schedules(engine, schedule));
    } catch (RowkeepException e) {
      return new QueryPreview(query, null, e.problem(), MANUAL, Map.of());
    }
  }

  /** Nothing in it is taken for a variable. */
  static SourceConfig source(String query) {
    return new SourceConfig(QueryConnector.KIND + ":" + References.asLiteral(query), Map.of());
  }

  /** The query in a connection's address. */
  public static String queryIn(String address) {
    return QueryConnector.queryIn(References.expand(address, Map.of()));
  }

  public String address() {
    return source(query).address();
  }

  /** It starts on the likely key, unless the query has been edited to leave part of that out. */
  public static KeyForm keyForm(Sample sample, List<String> likely) {
    boolean isWhole = sample.columns().stream().map(Column::origin).toList().containsAll(likely);
    return KeyForm.of(
        Table.unborn(0, ""), sample.columns(), sample.keys(), isWhole ? likely : List.of());
  }
}
