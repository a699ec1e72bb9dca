package dev.rowkeep.app.web.connection;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.FreeName;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.KeyForm;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.RepeatedKeys;
import dev.rowkeep.app.web.SourceForm;
import dev.rowkeep.app.web.SyncPages;
import dev.rowkeep.connectors.external.Definitions;
import dev.rowkeep.connectors.external.ExternalConnectors;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.connect.Previews;
import dev.rowkeep.engine.manage.connect.SourceKind;
import dev.rowkeep.engine.manage.connect.SourceKinds;
import dev.rowkeep.engine.manage.connect.UploadConnector;
import dev.rowkeep.engine.manage.derived.QueryConnector;
import dev.rowkeep.engine.read.staging.Undecodable;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.engine.sync.plan.Sample;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** From a link, a file or a kind of source, through a preview, to a connection. */
public final class NewConnectionPages implements RouteGroup {
  /** Whose settings a pasted link is offered until it has been looked at. */
  private static final String LINK = "url";

  private final Engine engine;
  private final Caller caller;

  public NewConnectionPages(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    routes.get("/new", Access.ADMIN).handle(this::start);
    routes.post("/new/upload", Access.ADMIN).upload().handle(this::upload);
    routes.post("/new/preview", Access.ADMIN).handle(this::preview);
    routes.post("/new", Access.ADMIN).handle(this::connect);
  }

  private void start(Context context) {
    Link link = Link.of(context);
    SourceKinds kinds = engine.sourceKinds();
    if (link.get("kind").isEmpty()) {
      List<SourceKind> offered =
          kinds.all().stream()
              .filter(kind -> !kind.isLocal() && !kind.kind().equals(UploadConnector.KIND))
              .filter(kind -> !kind.kind().equals(ExternalConnectors.NAMED))
              .filter(kind -> !kind.kind().equals(QueryConnector.KIND))
              .toList();
      List<String> connectors = new Definitions(engine.settings().home()).names();
      SourceForm source = new SourceForm(kinds.named(LINK), "", Map.of());
      Html.show(
          context,
          "source/start.jte",
          Map.of("source", source, "kinds", offered, "connectors", connectors));
      return;
    }
    SourceKind kind = kinds.named(link.get("kind"));
    boolean isUpload = kind.kind().equals(UploadConnector.KIND);
    // An upload is previewed at once, so a link from elsewhere must not slip another address in.
    if (kind.isLocal() || (isUpload && kinds.of(link.get("file")).filter(kind::equals).isEmpty())) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND, "No such kind of source can be added here.", "Pick another.");
    }
    String address =
        isUpload ? link.get("file") : kind.example().endsWith(":") ? kind.example() : "";
    Html.show(
        context, "source/picked.jte", Map.of("source", new SourceForm(kind, address, Map.of())));
  }

  private void upload(Context context) throws IOException {
    UploadedFile file = Requests.uploaded(context);
    try (InputStream content = file.content()) {
      String address = engine.uploads().save(file.filename(), content).source();
      Html.redirect(
          context,
          Link.to("/new").with("kind", UploadConnector.KIND).with("file", address).toString());
    }
  }

  /** A source that cannot be read is an answer too: it replaces the preview before it. */
  private void preview(Context context) {
    SourceForm source = source(context);
    Map<String, Object> shown = new HashMap<>(Map.of("source", source));
    shown.put("newKind", !source.kind().kind().equals(context.formParam("kind")));
    shown.put("newFields", Requests.field(context, "host").contains("://"));
    try {
      Previews.Preview preview = engine.previews().preview(source.given(), caller);
      String schedule =
          source.kind().kind().equals(UploadConnector.KIND)
              ? Schedule.MANUAL.text()
              : SyncPages.firstSchedule(engine);
      shown.put("preview", preview);
      shown.put("name", freeName(preview));
      shown.put("schedule", schedule);
      shown.put("schedules", SyncPages.schedules(engine, schedule));
    } catch (RowkeepException e) {
      shown.put("problem", e.problem());
      Undecodable.behind(e).ifPresent(text -> shown.put("readings", text.readings()));
    }
    Html.show(context, "source/preview.jte", shown);
  }

  private void connect(Context context) {
    String title = Requests.field(context, "name").strip();
    SourceConfig source = source(context).given();
    boolean hasTabs = context.formParam("tabs") != null;
    List<String> ticked = context.formParams("tab");
    if (hasTabs && ticked.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT, "No tab is ticked.", "Tick those to import.");
    }
    UnaryOperator<String> suffix = tab -> hasTabs ? "." + tab : "";
    Function<String, StreamEdit> choices =
        tab ->
            hasTabs && !ticked.contains(tab)
                ? StreamEdit.NONE
                : StreamEdit.NONE
                    .withKey(KeyForm.read(context, suffix.apply(tab)))
                    .withSettings(PrivacyForm.read(context, suffix.apply(tab)));
    boolean mayRepeat =
        (hasTabs ? ticked : List.of(""))
            .stream().anyMatch(tab -> KeyForm.mayRepeat(context, suffix.apply(tab)));
    if (mayRepeat && RepeatedKeys.asksAbout(context, repeats(source, choices))) {
      return;
    }
    boolean needsPicker =
        engine
            .previews()
            .connect(
                title,
                source,
                Requests.field(context, "schedule"),
                tabs ->
                    tabs.stream()
                        .filter(tab -> hasTabs ? ticked.contains(tab) : tabs.size() == 1)
                        .collect(Collectors.toMap(tab -> tab, choices)),
                caller);
    String name = Connections.nameFor(title);
    if (needsPicker) {
      Html.redirect(context, Link.toConnection(name) + "/streams?just=asked");
      return;
    }
    engine.scheduler().queue(name, null, Set.of());
    Html.redirect(context, Link.toData(engine.statuses().of(name)));
  }

  private List<RepeatedKeys> repeats(SourceConfig source, Function<String, StreamEdit> choices) {
    List<Previews.Tab> tabs = engine.previews().preview(source, choices, caller).tabs();
    List<RepeatedKeys> all = new ArrayList<>();
    for (Previews.Tab tab : tabs) {
      Sample sample = tab.sample();
      List<String> key = choices.apply(tab.name()).key();
      if (sample != null && key != null) {
        all.add(
            new RepeatedKeys(
                tabs.size() > 1 ? tab.name() : "", key, sample.columns(), sample.repeats()));
      }
    }
    return all;
  }

  private SourceForm source(Context context) {
    SourceKinds kinds = engine.sourceKinds();
    String pasted = SourceForm.asLink(Requests.field(context, "address").strip());
    boolean isPasted = context.formParam("pasted") != null;
    SourceForm source =
        SourceForm.read(
            context,
            kinds
                .of(pasted)
                .filter(kind -> isPasted && !kind.isLocal())
                .orElseGet(() -> kinds.named(Requests.field(context, "kind"))));
    if (source.address().isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT, "The address is empty.", "Paste or type it first.");
    }
    return source;
  }

  /** The last word of the address, such as a file's name, numbered if it is taken. */
  private String freeName(Previews.Preview preview) {
    String path = preview.source().replaceFirst("[?#].*", "").replaceFirst("[/:]+$", "");
    String word =
        path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(':')) + 1)
            .replaceFirst("\\.\\p{Alpha}{2,5}$", "");
    return FreeName.like(engine, preview.kind().equals("sheet") ? "" : word, preview.kind());
  }
}
