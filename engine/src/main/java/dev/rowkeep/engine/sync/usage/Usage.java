package dev.rowkeep.engine.sync.usage;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunListener;
import dev.rowkeep.spi.Slugs;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts the rows that syncs write, and reports every {@link Meter}. */
public final class Usage implements RunListener {
  private final Store store;
  private final Settings settings;
  private final Clock clock;

  /**
   * {@code rowsSynced} counts the rows that syncs added, updated, orphaned, returned or deleted.
   */
  public record MonthUsage(
      String month,
      long rowsSynced,
      long renders,
      long modelCalls,
      long inputTokens,
      long outputTokens) {}

  /**
   * @param model null when none is configured
   * @param months this month, then the earlier ones that saw any use
   */
  public record UsageReport(@Nullable String model, ModelCaps caps, List<MonthUsage> months) {}

  public Usage(Store store, Settings settings, Clock clock) {
    this.store = store;
    this.settings = settings;
    this.clock = clock;
  }

  public UsageReport report() {
    Map<String, Map<String, Long>> months = new TreeMap<>(Comparator.reverseOrder());
    months.put(Meter.month(clock.instant()), new HashMap<>());
    store.read(
        sql ->
            sql.each(
                "SELECT month, meter, amount FROM rowkeep.usage",
                row ->
                    months
                        .computeIfAbsent(row.getString(1), month -> new HashMap<>())
                        .merge(row.getString(2), row.getLong(3), Long::sum)));
    String model = settings.text(Option.MODEL);
    return new UsageReport(
        model.isEmpty() ? null : model,
        ModelCaps.of(settings),
        months.entrySet().stream().map(each -> month(each.getKey(), each.getValue())).toList());
  }

  private static MonthUsage month(String month, Map<String, Long> amounts) {
    Function<Meter, Long> amount = meter -> amounts.getOrDefault(Slugs.of(meter), 0L);
    return new MonthUsage(
        month,
        amount.apply(Meter.ROWS_SYNCED),
        amount.apply(Meter.RENDERS),
        amount.apply(Meter.MODEL_CALLS),
        amount.apply(Meter.INPUT_TOKENS),
        amount.apply(Meter.OUTPUT_TOKENS));
  }

  /** A failed stream's counts are those of the steps that it did commit. */
  @Override
  public void ending(Sql sql, Connection connection, Run run) {
    long rows =
        run.streams().stream()
            .filter(each -> each.outcome() == Outcome.APPLIED || each.outcome() == Outcome.FAILED)
            .mapToLong(r -> r.added() + r.updated() + r.orphaned() + r.returned() + r.deleted())
            .sum();
    Meter.ROWS_SYNCED.add(sql, clock.instant(), rows);
  }

  @Override
  public void finished(Connection connection, Run run) {}
}
