package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.manage.status.Statuses.StreamStatus;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Prometheus metrics. They come from the store, so every server that shares it gives the same. */
public final class MetricsApi implements RouteGroup {
  private final Engine engine;

  private enum Gauge {
    CONNECTION_STATUS("1 for the status that a connection has, and 0 for the others."),
    CONNECTION_RUNNING("1 while a sync is running."),
    CONNECTION_FAILURES("Syncs that have failed in a row."),
    LAST_SYNC_TIMESTAMP_SECONDS("When the last sync started."),
    NEXT_SYNC_TIMESTAMP_SECONDS("When the next sync is due."),
    TABLE_ROWS("Live rows."),
    TABLE_ORPHANED_ROWS("Rows that the origin no longer sends."),
    TABLE_WARNINGS("Standing warnings, such as a missing column."),
    TABLE_SYNC_DURATION_SECONDS("How long the last sync took."),
    TABLE_SYNC_CHANGED_ROWS("Rows that the last sync changed."),
    HEAP_USED_BYTES("This server's Java heap in use.");

    private final String help;

    Gauge(String help) {
      this.help = help;
    }
  }

  public MetricsApi(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes
        .get("/api/metrics", Access.VIEWER)
        .summary("Give metrics in Prometheus's text format")
        .produces(PrometheusTextFormatWriter.CONTENT_TYPE)
        .handle(this::send);
  }

  private void send(Context context) throws IOException {
    Readings readings = new Readings();
    engine.statuses().all().forEach(readings::addConnection);
    readings.add(
        Gauge.HEAP_USED_BYTES,
        Labels.EMPTY,
        Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(out, readings.snapshots());
    context.contentType(PrometheusTextFormatWriter.CONTENT_TYPE).result(out.toByteArray());
  }

  private static final class Readings {
    private final Map<Gauge, GaugeSnapshot.Builder> gauges = new TreeMap<>();

    void addConnection(ConnectionStatus status) {
      Labels labels = Labels.of("connection", status.connection());
      for (Statuses.State state : Statuses.State.values()) {
        add(
            Gauge.CONNECTION_STATUS,
            labels.add("status", Slugs.of(state)),
            state == status.status() ? 1 : 0);
      }
      add(Gauge.CONNECTION_RUNNING, labels, status.timing().running() ? 1 : 0);
      add(Gauge.CONNECTION_FAILURES, labels, status.timing().failures());
      addTime(Gauge.LAST_SYNC_TIMESTAMP_SECONDS, labels, status.lastSync());
      addTime(Gauge.NEXT_SYNC_TIMESTAMP_SECONDS, labels, status.timing().nextSync());
      status.streams().forEach(stream -> addStream(stream, labels.add("stream", stream.stream())));
    }

    private void addStream(StreamStatus stream, Labels labels) {
      add(Gauge.TABLE_ROWS, labels, stream.rows());
      add(Gauge.TABLE_ORPHANED_ROWS, labels, stream.orphaned());
      add(Gauge.TABLE_WARNINGS, labels, stream.warnings().size());
      StreamResult last = stream.last();
      if (last != null) {
        long changed =
            last.added() + last.updated() + last.orphaned() + last.returned() + last.deleted();
        add(Gauge.TABLE_SYNC_DURATION_SECONDS, labels, last.seconds());
        add(Gauge.TABLE_SYNC_CHANGED_ROWS, labels, last.outcome() == Outcome.APPLIED ? changed : 0);
      }
    }

    private void addTime(Gauge gauge, Labels labels, @Nullable Instant time) {
      if (time != null) {
        add(gauge, labels, time.getEpochSecond());
      }
    }

    void add(Gauge gauge, Labels labels, Number value) {
      gauges
          .computeIfAbsent(
              gauge,
              first ->
                  GaugeSnapshot.builder()
                      .name("rowkeep_" + gauge.name().toLowerCase(Locale.ROOT))
                      .help(gauge.help))
          .dataPoint(
              GaugeSnapshot.GaugeDataPointSnapshot.builder()
                  .labels(labels)
                  .value(value.doubleValue())
                  .build());
    }

    MetricSnapshots snapshots() {
      MetricSnapshots.Builder all = MetricSnapshots.builder();
      gauges.values().forEach(gauge -> all.metricSnapshot(gauge.build()));
      return all.build();
    }
  }
}
