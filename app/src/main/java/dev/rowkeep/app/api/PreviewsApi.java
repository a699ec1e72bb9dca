package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamSettings;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.manage.connect.MatchingFiles;
import dev.rowkeep.engine.manage.connect.Previews;
import dev.rowkeep.engine.manage.connect.SourceKind;
import dev.rowkeep.engine.manage.edit.TableSettings;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.sync.plan.Sample;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looking at a source before it is connected. */
public final class PreviewsApi implements RouteGroup {
  private final Engine engine;
  private final Caller caller;

  record Look(
      String source,
      Map<String, String> settings,
      List<String> exclude,
      List<String> hash,
      List<String> key) {}

  record SourcePreview(
      String kind,
      String source,
      List<String> streams,
      @Nullable FirstRows sample,
      Map<String, FirstRows> tabs,
      @Nullable MatchingFiles files,
      @Nullable Problem silence) {}

  record FetchedColumns(List<String> columns, List<String> suggestedKeys) {}

  record FirstRows(
      List<String> columns,
      List<List<String>> rows,
      long total,
      List<String> suggestedKeys,
      List<Warning> warnings,
      Sample.Repeats repeats) {
    static FirstRows of(Sample sample) {
      return new FirstRows(
          names(sample.columns()),
          sample.rows(),
          sample.total(),
          names(sample.keys()),
          sample.warnings(),
          sample.repeats());
    }
  }

  public PreviewsApi(Engine engine, Site site) {
    this.engine = engine;
    this.caller = site.caller();
  }

  @Override
  public void register(Routes routes) {
    routes
        .get("/api/sources", Access.ADMIN)
        .summary("List the kinds of source, each with its settings")
        .list(SourceKind.class, context -> engine.sourceKinds().all());
    routes
        .post("/api/previews", Access.ADMIN)
        .summary("Show a source's streams, first rows and likely keys, and save nothing")
        .json(Look.class, SourcePreview.class, (context, look) -> preview(look));
    routes
        .post(Requests.TABLE + "/columns/fetch", Access.ADMIN)
        .summary("Ask a table's source which columns it sends now, and save nothing")
        .json(
            FetchedColumns.class,
            context -> fetch(context.pathParam("connection"), context.pathParam("stream")));
  }

  private FetchedColumns fetch(String connection, String stream) {
    TableSettings.Fetched fetched = engine.tableSettings().fetch(connection, stream, null, caller);
    return new FetchedColumns(names(fetched.columns()), names(fetched.keys()));
  }

  private SourcePreview preview(Look look) {
    StreamEdit choices =
        StreamEdit.NONE
            .withKey(look.key())
            .withSettings(
                StreamSettings.NONE
                    .with(Treatment.EXCLUDE, look.exclude())
                    .with(Treatment.HASH, look.hash()));
    Previews.Preview preview =
        engine
            .previews()
            .preview(new SourceConfig(look.source(), look.settings()), stream -> choices, caller);
    Map<String, FirstRows> tabs = new LinkedHashMap<>();
    for (Previews.Tab tab : preview.tabs().size() > 1 ? preview.tabs() : List.<Previews.Tab>of()) {
      Optional.ofNullable(tab.sample())
          .ifPresent(sample -> tabs.put(tab.name(), FirstRows.of(sample)));
    }
    return new SourcePreview(
        preview.kind(),
        preview.source(),
        preview.streams().stream().map(StreamInfo::name).toList(),
        Optional.ofNullable(preview.sample()).map(FirstRows::of).orElse(null),
        tabs,
        preview.files(),
        preview.silence());
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
