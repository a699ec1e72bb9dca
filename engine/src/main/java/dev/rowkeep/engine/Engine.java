package dev.rowkeep.engine;

import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.plugin.Plugins;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.history.Approvals;
import dev.rowkeep.engine.history.ChangeFeed;
import dev.rowkeep.engine.history.Erasures;
import dev.rowkeep.engine.history.Purges;
import dev.rowkeep.engine.history.Renames;
import dev.rowkeep.engine.history.Retention;
import dev.rowkeep.engine.history.RunChanges;
import dev.rowkeep.engine.history.Undos;
import dev.rowkeep.engine.manage.FollowUps;
import dev.rowkeep.engine.manage.advice.Advising;
import dev.rowkeep.engine.manage.backup.Backups;
import dev.rowkeep.engine.manage.backup.StoreCopy;
import dev.rowkeep.engine.manage.combine.Combining;
import dev.rowkeep.engine.manage.configfile.AlertSection;
import dev.rowkeep.engine.manage.configfile.Configuration;
import dev.rowkeep.engine.manage.configfile.ConnectionSection;
import dev.rowkeep.engine.manage.configfile.NamedTables;
import dev.rowkeep.engine.manage.configfile.PolicySection;
import dev.rowkeep.engine.manage.configfile.Section;
import dev.rowkeep.engine.manage.configfile.SourceChoices;
import dev.rowkeep.engine.manage.configfile.TemplateSection;
import dev.rowkeep.engine.manage.configfile.ViewSection;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.connect.Previews;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.manage.connect.SourceKinds;
import dev.rowkeep.engine.manage.connect.StreamPicker;
import dev.rowkeep.engine.manage.connect.UploadConnector;
import dev.rowkeep.engine.manage.connect.Uploads;
import dev.rowkeep.engine.manage.derived.InputFollower;
import dev.rowkeep.engine.manage.derived.InputRules;
import dev.rowkeep.engine.manage.derived.Lineage;
import dev.rowkeep.engine.manage.derived.MadeCopies;
import dev.rowkeep.engine.manage.derived.QueryConnector;
import dev.rowkeep.engine.manage.edit.ColumnTreatments;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.manage.edit.Detached;
import dev.rowkeep.engine.manage.edit.TableSettings;
import dev.rowkeep.engine.manage.status.DbtSources;
import dev.rowkeep.engine.manage.status.RowStories;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.manage.user.Sessions;
import dev.rowkeep.engine.manage.user.Tokens;
import dev.rowkeep.engine.manage.user.Users;
import dev.rowkeep.engine.manage.user.Workspace;
import dev.rowkeep.engine.output.publish.PublicOutputs;
import dev.rowkeep.engine.output.publish.PublicPages;
import dev.rowkeep.engine.output.render.DueRenders;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.output.render.TemplateAttachment;
import dev.rowkeep.engine.output.view.OutputColumn;
import dev.rowkeep.engine.output.view.StalePageAlerts;
import dev.rowkeep.engine.output.view.ViewUpkeep;
import dev.rowkeep.engine.output.view.Views;
import dev.rowkeep.engine.query.Grids;
import dev.rowkeep.engine.query.export.Exports;
import dev.rowkeep.engine.query.export.RemoteQueries;
import dev.rowkeep.engine.query.sandbox.Sandbox;
import dev.rowkeep.engine.schedule.ScheduleLimits;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.schedule.Schedules;
import dev.rowkeep.engine.schedule.Triggers;
import dev.rowkeep.engine.schedule.alert.Alerts;
import dev.rowkeep.engine.schedule.alert.Channels;
import dev.rowkeep.engine.schedule.alert.Outbox;
import dev.rowkeep.engine.schedule.alert.TableWebhooks;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.encryption.KeyAgreement;
import dev.rowkeep.engine.store.files.KeptFiles;
import dev.rowkeep.engine.sync.Syncs;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.engine.sync.iceberg.Lakes;
import dev.rowkeep.engine.sync.log.ChangeLogs;
import dev.rowkeep.engine.sync.run.OwnRuns;
import dev.rowkeep.engine.sync.run.RunListener;
import dev.rowkeep.engine.sync.run.RunLogs;
import dev.rowkeep.engine.sync.shortcut.CacheFiles;
import dev.rowkeep.engine.sync.usage.Usage;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Renderer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The one entry point: an open store, and the services that every interface calls. */
public final class Engine implements AutoCloseable {
  private final Settings settings;
  private final Spool spool;
  private final Store store;
  private final KeptFiles files;
  private final GuardedHttp http;
  private final Sources sources;
  private final Lakes lakes;
  private final Sandbox sandbox;
  private final Lineage lineage;
  private final RemoteQueries remoteQueries;
  private final Clock clock;
  private final List<Renderer> renderers;
  private final Scheduler scheduler;
  private final SourceKinds sourceKinds;
  private final Previews previews;
  private final FollowUps followUps;
  private final Renames renames;
  private final Approvals approvals;
  private final Grids grids;
  private final Statuses statuses;
  private final List<RunListener> listeners = new CopyOnWriteArrayList<>();
  private final List<Attachment> attachments = new CopyOnWriteArrayList<>();

  private Engine(
      Settings settings,
      List<Connector> connectors,
      List<Renderer> renderers,
      Lake.Opener lakeOpener,
      Clock clock,
      Spool spool,
      Store store) {
    this.renderers = renderers;
    this.settings = settings;
    this.spool = spool;
    this.store = store;
    this.files = new KeptFiles(settings, store, spool);
    this.lakes = new Lakes(settings, spool, lakeOpener);
    attachments.add(ViewUpkeep.attachment(store.dialect()));
    this.clock = clock;
    attachments.add(new CacheFiles(spool));
    this.http = new GuardedHttp(settings);
    this.sandbox = new Sandbox(store, spool, settings);
    this.lineage = new Lineage(store, sandbox);
    this.remoteQueries = new RemoteQueries(sandbox, settings);
    attachments.add(uploads());
    List<Connector> withUploads =
        new ArrayList<>(List.of(new UploadConnector(files.uploads()), new QueryConnector(lineage)));
    withUploads.addAll(connectors);
    List<Connector> installed = Plugins.before(withUploads, settings.home());
    this.sources = new Sources(installed, settings, http, spool, store, clock);
    this.sourceKinds = new SourceKinds(installed);
    this.previews = new Previews(store, sources, this::connections, clock);
    this.scheduler = new Scheduler(store, sources, syncs(), settings, clock);
    this.statuses = new Statuses(store, scheduler, lineage);
    this.grids = new Grids(store);
    this.approvals = new Approvals(store, ownRuns());
    this.renames = new Renames(store, ownRuns(), attachments);
    listeners.add(new Schedules(store, settings, clock));
    listeners.add(usage());
    InputFollower follower = new InputFollower(lineage, scheduler);
    listeners.add(follower);
    scheduler.every(Duration.ofMillis(500), follower::watch);
    this.followUps = new FollowUps(scheduler, this::outbox, this::rendering, retention(), follower);
    listeners.add(followUps);
    attachments.add(scheduler);
    attachments.add(triggers());
    attachments.add(new SourceChoices(store, sources));
    listeners.add(alerts());
    listeners.add(new StalePageAlerts(alerts()));
    attachments.add(alerts());

    scheduler.every(Duration.ofMinutes(1), changeLogs()::tendAll);
    scheduler.every(Duration.ofSeconds(2), () -> outbox().deliver());
    listeners.add(retention());
    attachments.add(retention());
    scheduler.every(Duration.ofHours(1), retention()::expireDetached);
    listeners.add(tableWebhooks());
    attachments.add(tableWebhooks());
    attachments.add(new TemplateAttachment(() -> rendering().outputs()));
  }

  /** {@code onWait} is called again and again while another process has the embedded store. */
  public static Engine open(
      Settings settings,
      List<Connector> connectors,
      List<Renderer> renderers,
      Clock clock,
      Runnable onWait) {
    return open(settings, connectors, renderers, Lakes.IN_CHILD_PROCESS, clock, onWait);
  }

  /** {@code lakeOpener} gives it Spark, which is otherwise started as a child process. */
  public static Engine open(
      Settings settings,
      List<Connector> connectors,
      List<Renderer> renderers,
      Lake.Opener lakeOpener,
      Clock clock,
      Runnable onWait) {
    return Opening.of(
        settings,
        onWait,
        (spool, store) ->
            new Engine(settings, connectors, renderers, lakeOpener, clock, spool, store));
  }

  public Store store() {
    return store;
  }

  public Connections connections() {
    return new Connections(
        store, sources, scheduler, removals(), schedules(), changeLogs(), inputRules());
  }

  public Lineage lineage() {
    return lineage;
  }

  private InputRules inputRules() {
    return new InputRules(lineage);
  }

  /** See {@link Store#changeMark}. */
  public Object changeMark() {
    return store.changeMark();
  }

  public SourceKinds sourceKinds() {
    return sourceKinds;
  }

  public Previews previews() {
    return previews;
  }

  public StreamPicker streamPicker() {
    return new StreamPicker(store, changeLogs(), schedules());
  }

  public TableSettings tableSettings() {
    return new TableSettings(store, sources, connections(), clock, inputRules());
  }

  public Syncs syncs() {
    return new Syncs(
        store,
        spool,
        sources,
        changeLogs(),
        clock,
        listeners,
        sql -> new DueRenders(store, sql),
        lakes::destination);
  }

  public ChangeLogs changeLogs() {
    return new ChangeLogs(store, sources, settings, alerts());
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  public FollowUps followUps() {
    return followUps;
  }

  public Schedules schedules() {
    return new Schedules(store, settings, clock);
  }

  public Triggers triggers() {
    return new Triggers(store, scheduler, settings, clock);
  }

  private Alerts alerts() {
    return new Alerts(clock, settings.siteAddress());
  }

  public Channels alertChannels() {
    return new Channels(store, settings, http, clock);
  }

  public TableWebhooks tableWebhooks() {
    return new TableWebhooks(store, alertChannels(), clock);
  }

  private Outbox outbox() {
    return new Outbox(store, settings, http, clock);
  }

  public Configuration configuration() {
    List<Section<?>> sections = new ArrayList<>();
    sections.add(new AlertSection(alertChannels()));
    sections.add(
        new ConnectionSection(
            store,
            new SourceChoices(store, sources),
            connections(),
            columns(),
            scheduler,
            inputRules()));
    NamedTables tables = new NamedTables(store, scheduler);
    sections.add(new PolicySection(tables, retention(), tableWebhooks()));
    sections.add(new ViewSection(tables, views()));
    sections.add(new TemplateSection(tables, rendering()));
    return new Configuration(sections);
  }

  public Rendering rendering() {
    return new Rendering(
        renderers, settings, store, spool, files.outputs(), http, clock, OutputColumn::disclosures);
  }

  public Advising advising() {
    return new Advising(store, sources, settings, clock);
  }

  public Usage usage() {
    return new Usage(store, settings, clock);
  }

  public RunLogs runLogs() {
    return new RunLogs(store);
  }

  public Statuses statuses() {
    return statuses;
  }

  public ColumnTreatments columnTreatments() {
    return new ColumnTreatments(store, sources, erasures(), clock);
  }

  public Columns columns() {
    return new Columns(store, clock, inputRules());
  }

  public Detached detached() {
    return new Detached(store, spool, settings, clock, changeLogs());
  }

  public Grids grids() {
    return grids;
  }

  public Views views() {
    return new Views(store, ScheduleLimits.of(settings), inputRules());
  }

  /** A new cache, with its limits; a server makes one. */
  public PublicPages openPublicPages() {
    return new PublicPages(store, spool, settings, clock, scheduler);
  }

  /** Likewise, for the public addresses of rows' outputs. */
  public PublicOutputs openPublicOutputs() {
    return new PublicOutputs(store, rendering().addresses(), settings, clock);
  }

  public RunChanges runChanges() {
    return new RunChanges(store);
  }

  public ChangeFeed changeFeed() {
    return new ChangeFeed(store);
  }

  public RowStories rowStories() {
    return new RowStories(store);
  }

  public Approvals approvals() {
    return approvals;
  }

  public Undos undos() {
    return new Undos(store, ownRuns(), schedules(), scheduler);
  }

  public Renames renames() {
    return renames;
  }

  public Retention retention() {
    return new Retention(store, clock);
  }

  public Purges purges() {
    return new Purges(store, clock, attachments, erasures());
  }

  public Erasures erasures() {
    return new Erasures(store, clock, attachments, new MadeCopies(lineage));
  }

  private OwnRuns ownRuns() {
    return new OwnRuns(store, clock, listeners, sql -> new DueRenders(store, sql));
  }

  public Exports exports() {
    return new Exports(store, spool);
  }

  public Settings settings() {
    return settings;
  }

  public Clock clock() {
    return clock;
  }

  /** This process's folder for scratch files, which goes when the engine closes. */
  public Path spoolFolder() {
    return spool.folder();
  }

  /** Refuses to serve with another key or another place for outputs than the store goes with. */
  public void admitServer() {
    try {
      rendering().outputs().place().require();
    } catch (RowkeepException e) {
      // Syncs need no outputs, so storage that is down just now keeps no server from starting.
      if (e.problem().code() != ErrorCode.STORE) {
        throw e;
      }
    }
    new KeyAgreement(settings, store).admitServer();
  }

  public boolean isStoreReachable() {
    try {
      return store.read(sql -> sql.number("SELECT 1")) == 1;
    } catch (RowkeepException e) {
      return false;
    }
  }

  public Uploads uploads() {
    return new Uploads(store, files.uploads(), this::connections, this::previews);
  }

  public Combining combining() {
    return new Combining(store, remoteQueries);
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  public RemoteQueries remoteQueries() {
    return remoteQueries;
  }

  public Workspace workspace() {
    return new Workspace(store);
  }

  public Users users() {
    return new Users(store);
  }

  public Sessions sessions() {
    return new Sessions(store, clock);
  }

  public Tokens tokens() {
    return new Tokens(store, settings, clock);
  }

  public DbtSources dbtSources() {
    return new DbtSources(store);
  }

  public Backups backups() {
    return new Backups(store, settings, spool, files, clock);
  }

  public StoreCopy storeCopy() {
    return new StoreCopy(store, settings, spool, files);
  }

  public Removals removals() {
    return new Removals(store, lakes, changeLogs(), attachments, inputRules());
  }

  @Override
  public void close() {
    try (spool;
        store;
        files;
        sandbox;
        http) {
      scheduler.close();
    }
  }
}
