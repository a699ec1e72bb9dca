package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Discovery;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.PrivacyRules;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.manage.derived.InputRules;
import dev.rowkeep.engine.manage.derived.QueryConnector;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.schedule.Schedules;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.log.ChangeLogs;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Subject;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds, edits and lists connections and their streams. */
public final class Connections {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._-]{0,99}");

  private final Store store;
  private final Sources sources;
  private final Scheduler scheduler;
  private final Removals removals;
  private final Schedules schedules;
  private final ChangeLogs changeLogs;
  private final InputRules inputs;

  public Connections(
      Store store,
      Sources sources,
      Scheduler scheduler,
      Removals removals,
      Schedules schedules,
      ChangeLogs changeLogs,
      InputRules inputs) {
    this.changeLogs = changeLogs;
    this.inputs = inputs;
    this.schedules = schedules;
    this.store = store;
    this.sources = sources;
    this.scheduler = scheduler;
    this.removals = removals;
  }

  /** What to connect. A null schedule is the default one. */
  public record Addition(
      String name, SourceConfig source, @Nullable String schedule, StreamEdit streams) {}

  /**
   * @param run null when no sync was asked for
   * @param note says which streams did not take the choices, if any
   */
  public record Added(@Nullable Run run, @Nullable String note) {}

  /** What to change; null keeps what is there, and a setting or title given as "" is cleared. */
  public record Edit(
      @Nullable String address,
      Map<String, String> settings,
      @Nullable String schedule,
      StreamEdit streams,
      @Nullable String title) {
    public static final Edit NONE = new Edit(null, Map.of(), null, StreamEdit.NONE, null);

    public Edit withAddress(@Nullable String address) {
      return new Edit(address, settings, schedule, streams, title);
    }

    public Edit withSettings(Map<String, String> settings) {
      return new Edit(address, settings, schedule, streams, title);
    }

    public Edit withSchedule(@Nullable String schedule) {
      return new Edit(address, settings, schedule, streams, title);
    }

    public Edit withStreams(StreamEdit streams) {
      return new Edit(address, settings, schedule, streams, title);
    }

    public Edit withTitle(@Nullable String title) {
      return new Edit(address, settings, schedule, streams, title);
    }
  }

  /**
   * Connects and runs the first sync, if there is one. Repeating an addition only syncs. A source
   * that cannot be reached is kept too, so that a later sync can succeed.
   */
  public Added add(Addition addition, Caller caller, @Nullable SyncRequest firstSync) {
    checkName(addition.name());
    Sources.Described described = sources.describe(addition.source(), caller);
    String schedule =
        (addition.schedule() == null
                ? firstSchedule(described.kind())
                : Schedule.parse(addition.schedule()))
            .text();
    Optional<Connection> existing = store.read(sql -> ConnectionRecords.find(sql, addition.name()));
    if (existing.isPresent()
        && !store.read(sql -> TableRecords.ofConnection(sql, existing.get().id())).isEmpty()) {
      requireSame(existing.get(), described, addition);
      return new Added(firstSync == null ? null : scheduler.sync(firstSync), null);
    }
    Connection draft =
        Connection.draft(addition.name(), described)
            .withSchedule(schedule)
            .withFirstChoices(addition.streams());
    PrivacyRules.requireEngine(draft, addition.streams().settings());
    draft.engine().require(addition.streams().mode());
    inputs.requireItRuns(draft);
    if (firstSync != null && existing.isEmpty()) {
      create(draft, List.of());
      return syncOrForget(draft, firstSync);
    }
    Progress progress = firstSync == null ? Progress.NONE : firstSync.progress();
    try (OpenSource source = sources.open(draft, caller.environment(), progress)) {
      String note =
          examine(
              draft,
              firstSync,
              () -> {
                source.connect();
                return source.discover();
              });
      Connection connection =
          source.learned().isEmpty()
              ? draft
              : draft.withSource(
                  draft.kind(), sources.describeNoticed(draft, source.learned(), caller).sealed());
      // An earlier try that never got a table has nothing worth keeping.
      existing.ifPresent(earlier -> removals.removeRecords(earlier.name(), Removals.Tables.KEEP));
      create(
          connection.withSettled(source.settled()),
          firstSync == null
              ? Discovery.firstStreams(source.discover(), draft.firstChoices()).streams()
              : List.of());
      if (firstSync == null) {
        return new Added(null, note);
      }
    }
    return syncOrForget(draft, firstSync);
  }

  /** A query follows its inputs, so it needs none. */
  public static Schedule firstSchedule(String kind) {
    return kind.equals(QueryConnector.KIND) ? Schedule.MANUAL : Schedule.DEFAULT;
  }

  /** The connection is saved already, so that others can follow and cancel even its download. */
  private Added syncOrForget(Connection saved, SyncRequest firstSync) {
    AtomicReference<@Nullable String> note = new AtomicReference<>();
    try {
      Run run =
          scheduler.sync(
              firstSync, source -> note.set(examine(saved, firstSync, source::discover)));
      if (!saved.firstChoices().settings().columns().isEmpty()) {
        requireNotRefused(run);
      }
      return new Added(run, note.get());
    } catch (RowkeepException e) {
      if (e.problem().code().category() == ErrorCode.Category.USAGE) {
        removals.removeRecords(saved.name(), Removals.Tables.KEEP);
      }
      throw e;
    }
  }

  /** Only a read can show that a file has no such column to exclude. */
  private static void requireNotRefused(Run run) {
    List<Problem> refusals =
        run.streams().stream()
            .flatMap(stream -> Stream.ofNullable(stream.error()))
            .filter(problem -> problem.code() == ErrorCode.INVALID_ARGUMENT)
            .toList();
    if (!refusals.isEmpty() && refusals.size() == run.streams().size()) {
      throw new RowkeepException(refusals.get(0));
    }
  }

  /** Gives the note on its choices. A fault of the origin is left for the first sync to report. */
  private static @Nullable String examine(
      Connection draft, @Nullable SyncRequest firstSync, Supplier<List<StreamInfo>> offered) {
    try {
      StreamRules.Edited streams = Discovery.firstStreams(offered.get(), draft.firstChoices());
      Schedules.requireFit(draft.schedule(), streams.streams());
      return streams.refusals().isEmpty() ? null : streams.sentence();
    } catch (RowkeepException e) {
      if (firstSync == null || e.problem().code().category() == ErrorCode.Category.USAGE) {
        throw e;
      }
      return null;
    }
  }

  /** Every connection is saved here first. Given no streams, it finds them at its first sync. */
  void create(Connection draft, List<StreamChoice> streams) {
    if (draft.name().isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT, "The name has no letter or digit.", "Put one in.");
    }
    checkName(draft.name());
    String schedule = Schedule.parse(draft.schedule()).text();
    streams.forEach(stream -> draft.engine().require(stream.mode()));
    store.change(
        sql -> {
          if (ConnectionRecords.find(sql, draft.name()).isPresent()) {
            throw new RowkeepException(
                ErrorCode.ALREADY_EXISTS,
                "A connection named %s exists.".formatted(Words.quote(draft.name())),
                "Choose another name.");
          }
          Connection connection =
              draft.withId(ConnectionRecords.nextId(sql)).withSchedule(schedule);
          ConnectionRecords.save(sql, inputs.requireSound(sql, connection));
          ConnectionRecords.addStreams(sql, connection, streams);
          schedules.set(sql, connection);
        });
  }

  /** Saves a form that was filled from the source as it is shown. False if nothing had changed. */
  public boolean editSource(String name, SourceConfig form, Caller caller) {
    SourceConfig shown = store.read(sql -> ConnectionRecords.get(sql, name)).source().shown();
    Map<String, String> changed = new TreeMap<>(form.settings());
    changed
        .entrySet()
        .removeIf(
            setting ->
                setting.getValue().equals(shown.settings().getOrDefault(setting.getKey(), "")));
    if (changed.isEmpty() && form.address().equals(shown.address())) {
      return false;
    }
    edit(name, Edit.NONE.withAddress(form.address()).withSettings(changed), caller);
    return true;
  }

  /** Takes effect at the next run. Says how the streams took it, if it set anything on them. */
  public StreamRules.Edited edit(String name, Edit edit, Caller caller) {
    try {
      Connection before = store.read(sql -> ConnectionRecords.get(sql, name));
      // A sync that is under way would still store a column that this makes private.
      StreamRules.Edited edited =
          edit.streams().settings().columns().isEmpty()
              ? save(name, edit, caller)
              : store.exclusively(before.id(), () -> save(name, edit, caller));
      changeLogs.edited(before, caller.environment());
      return edited;
    } catch (RowkeepException e) {
      throw e.about(Subject.connection(name));
    }
  }

  private StreamRules.Edited save(String name, Edit edit, Caller caller) {
    return store.write(
        sql -> {
          Connection connection = ConnectionRecords.get(sql, name);
          connection.requireSource();
          if (edit.address() != null || !edit.settings().isEmpty()) {
            Connection edited = withSource(connection, edit.address(), edit.settings(), caller);
            requireSameEngine(sql, connection, edited);
            connection = inputs.requireSound(sql, edited);
          }
          if (edit.title() != null) {
            connection = connection.withTitle(edit.title());
          }
          if (edit.schedule() != null) {
            connection = connection.withSchedule(Schedule.parse(edit.schedule()).text());
          }
          connection.engine().require(edit.streams().mode());
          List<StreamChoice> streams = ConnectionRecords.streams(sql, connection.id());
          StreamRules.Edited edited = new StreamRules.Edited(streams, 0, Map.of());
          if (streams.isEmpty()) {
            connection =
                connection.withFirstChoices(connection.firstChoices().then(edit.streams()));
          } else if (!edit.streams().equals(StreamEdit.NONE)) {
            Collection<Table> tables = TableRecords.ofConnection(sql, connection.id()).values();
            edited = StreamRules.applyToSave(streams, edit.streams().byHeadersOf(tables));
            PrivacyChanges.save(sql, connection, streams, edited.streams());
          }
          if (edit.schedule() != null) {
            Schedules.requireFit(connection.schedule(), edited.streams());
          }
          ConnectionRecords.save(sql, connection);
          schedules.set(sql, connection);
          return edited;
        });
  }

  /** Asks the source afresh what it offers. */
  public List<StreamChoice> discover(String name, Caller caller) {
    Connection connection = store.read(sql -> ConnectionRecords.get(sql, name));
    try (OpenSource source = sources.open(connection, caller.environment(), Progress.NONE)) {
      List<StreamInfo> offered = source.discover();
      source.check();
      return store.write(sql -> Discovery.record(sql, ConnectionRecords.get(sql, name), offered));
    } catch (RowkeepException e) {
      throw e.about(Subject.connection(name));
    }
  }

  /** What the source offered when it was last asked. */
  public List<StreamChoice> streams(String name) {
    return store.read(sql -> ConnectionRecords.streams(sql, ConnectionRecords.get(sql, name).id()));
  }

  /** A setting as it was written, secrets included: the caller must not show those. */
  public Optional<String> revealSetting(String name, String setting) {
    return sources
        .reveal(store.read(sql -> ConnectionRecords.get(sql, name)).source())
        .get(setting);
  }

  /** The connections that have a source to sync, each after those that it is made from. */
  public List<String> names() {
    return store.read(sql -> inputs.inOrder(sql, ConnectionRecords.all(sql))).stream()
        .filter(connection -> !connection.isDetached())
        .map(Connection::name)
        .toList();
  }

  private Connection withSource(
      Connection connection,
      @Nullable String address,
      Map<String, String> settings,
      Caller caller) {
    Sources.Described described = sources.describeEdit(connection, address, settings, caller);
    Connection edited = connection.withSource(described.kind(), described.sealed());
    try (OpenSource source = sources.open(edited, caller.environment(), Progress.NONE)) {
      source.checkSettings(settings.keySet());
    }
    return edited;
  }

  private static void requireSameEngine(Sql sql, Connection before, Connection after) {
    if (before.engine() != after.engine()
        && !TableRecords.ofConnection(sql, before.id()).isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s has tables already, so its engine cannot change."
              .formatted(Words.quote(before.name())),
          "Add a second connection with the other engine, and remove this one when that has synced.");
    }
  }

  private void requireSame(Connection existing, Sources.Described described, Addition addition) {
    SourceConfig was = sources.reveal(existing.source());
    SourceConfig now = sources.reveal(described.sealed());
    if (!was.address().equals(now.address())
        || !was.settings().entrySet().containsAll(now.settings().entrySet())
        || !existing.firstChoices().equals(addition.streams())
        || (addition.schedule() != null
            && !Schedule.parse(addition.schedule()).text().equals(existing.schedule()))) {
      throw alreadyExists(existing.name());
    }
  }

  public static void checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A connection's name is up to 100 letters, digits, spaces, dots, dashes and underscores.",
          "Give a name such as shop first, and then the source.");
    }
  }

  private static RowkeepException alreadyExists(String name) {
    return new RowkeepException(
            ErrorCode.ALREADY_EXISTS,
            "A connection named %s exists, with other settings.".formatted(Words.quote(name)),
            "Edit that connection, sync it as it is, or choose another name.")
        .with(Remedy.to(Action.SHOW_CONNECTIONS), Remedy.to(Action.SYNC))
        .about(Subject.connection(name));
  }

  /** The name that a title gives: "Kims list" for "Kim's list". */
  public static String nameFor(String title) {
    if (NAME.matcher(title).matches() || title.isBlank()) {
      return title;
    }
    String words =
        title
            .replaceAll("['’]", "")
            .replaceAll("[^\\p{L}\\p{M}\\p{N}._-]+", " ")
            .replaceFirst("^[^\\p{L}\\p{N}]+", "")
            .strip();
    return words.isEmpty() ? "connection-" + RandomSecrets.digest(title).substring(0, 6) : words;
  }
}
