package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.base.text.Titles;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.derived.InputRules;
import dev.rowkeep.engine.manage.derived.QueryConnector;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Connections, with their schedules, streams and columns. */
public final class ConnectionSection implements Section<ConnectionSection.Entry> {
  /** Without {@code streams}, they stay as they are; with it, any other stream is off. */
  record Entry(
      @Nullable String title,
      @Nullable String source,
      @Nullable Map<String, @Nullable String> settings,
      @Nullable String every,
      @Nullable Map<String, @Nullable StreamEntry> streams) {}

  private final Store store;
  private final SourceChoices sources;
  private final Connections connections;
  private final Columns columns;
  private final Scheduler scheduler;
  private final InputRules inputs;

  public ConnectionSection(
      Store store,
      SourceChoices sources,
      Connections connections,
      Columns columns,
      Scheduler scheduler,
      InputRules inputs) {
    this.inputs = inputs;
    this.store = store;
    this.sources = sources;
    this.connections = connections;
    this.columns = columns;
    this.scheduler = scheduler;
  }

  @Override
  public String key() {
    return "connections";
  }

  @Override
  public Class<Entry> entryType() {
    return Entry.class;
  }

  @Override
  public Map<String, Entry> export() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    List<Connection> all = store.read(ConnectionRecords::all);
    Map<Long, List<StreamChoice>> known =
        store.read(sql -> ConnectionRecords.streamsWhere(sql, "TRUE"));
    Map<Long, Table> tables = store.read(sql -> TableRecords.where(sql, "TRUE"));
    for (Connection connection : all) {
      if (connection.kind().equals(Connection.DETACHED)) {
        continue;
      }

      Map<String, @Nullable StreamEntry> streams = new LinkedHashMap<>();
      known.getOrDefault(connection.id(), List.of()).stream()
          .filter(StreamChoice::on)
          .forEach(each -> streams.put(each.name(), StreamEntry.of(each, tables.get(each.id()))));
      SourceConfig source = sources.export(connection);
      entries.put(
          connection.name(),
          new Entry(
              connection.title(),
              source.address(),
              source.settings().isEmpty() ? null : new TreeMap<>(source.settings()),
              connection.schedule(),
              streams.isEmpty() ? null : streams));
    }
    return entries;
  }

  @Override
  public List<Step> plan(String name, Entry entry, Caller caller) {
    SourceConfig source = sources.withQuery(sourceOf(entry), caller);
    String every = entry.every() == null ? null : Schedule.parse(entry.every()).text();
    Map<String, StreamEntry> streams = new LinkedHashMap<>();
    if (entry.streams() != null) {
      entry
          .streams()
          .forEach(
              (stream, choices) ->
                  streams.put(stream, choices == null ? StreamEntry.AS_IT_IS : choices));
    }
    Optional<Connection> existing = store.read(sql -> ConnectionRecords.find(sql, name));
    List<Step> steps = new ArrayList<>();
    if (existing.isEmpty()) {
      Connections.checkName(name);
      Schedule usual = Connections.firstSchedule(sources.check(name, source, caller));
      String schedule = every == null ? usual.text() : every;
      steps.add(
          new Step(
              "Add the connection " + name, () -> add(name, source, schedule, streams, caller)));
    } else {
      steps.addAll(changes(existing.get(), source, every, streams, caller));
    }
    String title = entry.title();
    if (title != null
        && !Objects.equals(
            Titles.kept(title, name), existing.map(Connection::title).orElse(null))) {
      steps.add(
          new Step(
              "Change the title of " + name,
              () -> connections.edit(name, Connections.Edit.NONE.withTitle(title), caller)));
    }
    List<StreamChoice> known = existing.map(this::streamsOf).orElse(List.of());
    Map<Long, Table> tables = existing.map(this::tablesOf).orElse(Map.of());
    streams.forEach(
        (stream, choices) -> {
          Table table =
              isAmong(known, stream) ? tables.get(StreamChoice.named(known, stream).id()) : null;
          if (table != null) {
            steps.addAll(columnSteps(name + "/" + stream, table, choices));
          } else if (choices.choosesColumns()) {
            steps.add(
                new Step(
                    "Sync %s/%s, and set its columns".formatted(name, stream),
                    () -> syncAndSetColumns(name, stream, choices, caller)));
          }
        });
    return steps;
  }

  @Override
  public List<String> needs(Entry entry, Caller caller) {
    return inputs.tablesIn(sources.withQuery(sourceOf(entry), caller).address());
  }

  @Override
  public boolean gives(String name, String table) {
    return table.startsWith(Names.forTable(name, "", taken -> false));
  }

  private List<Step> changes(
      Connection connection,
      SourceConfig source,
      @Nullable String every,
      Map<String, StreamEntry> streams,
      Caller caller) {
    String name = connection.name();
    List<Step> steps = new ArrayList<>();
    sources
        .change(connection, source, caller)
        .ifPresent(
            edit ->
                steps.add(
                    new Step(
                        "Change the source of " + name,
                        () -> {
                          syncInputs(source, caller);
                          connections.edit(name, edit, caller);
                          sources.noteApplied(name, source, caller);
                        })));
    List<StreamChoice> known = streamsOf(connection);
    List<String> unknown =
        streams.keySet().stream().filter(stream -> !isAmong(known, stream)).toList();
    List<String> changed =
        unknown.isEmpty() ? changedBy(StreamEntry.edits(streams, known), known) : unknown;
    if (!changed.isEmpty()) {
      steps.add(
          new Step(
              "Change the streams of %s: %s".formatted(name, Words.quoteAll(changed)),
              () ->
                  choose(
                      name,
                      streams,
                      unknown.isEmpty() ? known : connections.discover(name, caller),
                      caller)));
    }
    // Last, since a continuous one needs a stream that follows the log.
    if (every != null && !every.equals(connection.schedule())) {
      steps.add(
          new Step(
              "Change the schedule of %s from %s to %s"
                  .formatted(name, connection.schedule(), every),
              () -> connections.edit(name, Connections.Edit.NONE.withSchedule(every), caller)));
    }
    return steps;
  }

  private void add(
      String name,
      SourceConfig source,
      String every,
      Map<String, StreamEntry> streams,
      Caller caller) {
    syncInputs(source, caller);
    StreamEdit named = StreamEdit.NONE.only(List.copyOf(streams.keySet()));
    // Manual at first, so that no scheduled sync comes before its streams are set.
    connections.add(
        new Connections.Addition(name, source, Schedule.MANUAL.text(), named), caller, null);
    sources.noteApplied(name, source, caller);
    choose(name, streams, streamsOf(store.read(sql -> ConnectionRecords.get(sql, name))), caller);
    connections.edit(name, Connections.Edit.NONE.withSchedule(every), caller);
    // No schedule would give it its first sync, and only after that does it follow its inputs.
    if (QueryConnector.isQuery(source.address())) {
      sync(name, null, caller);
    }
  }

  /** A query can be checked only against tables that have had their first sync. */
  private void syncInputs(SourceConfig source, Caller caller) {
    List<String> needed = inputs.tablesIn(source.address());
    for (Connection input :
        needed.isEmpty() ? List.<Connection>of() : store.read(ConnectionRecords::all)) {
      if (needed.stream().anyMatch(table -> gives(input.name(), table))
          && tablesOf(input).size() < streamsOf(input).stream().filter(StreamChoice::on).count()) {
        sync(input.name(), null, caller);
      }
    }
  }

  private void choose(
      String name, Map<String, StreamEntry> streams, List<StreamChoice> known, Caller caller) {
    List<StreamEdit> edits = StreamEntry.edits(streams, known);
    if (!changedBy(edits, known).isEmpty()) {
      edits.forEach(
          edit -> connections.edit(name, Connections.Edit.NONE.withStreams(edit), caller));
    }
  }

  /** Tries the edits out, and fails unless every stream takes all that is asked of it. */
  private static List<String> changedBy(List<StreamEdit> edits, List<StreamChoice> known) {
    List<StreamChoice> after = known;
    for (StreamEdit edit : edits) {
      StreamRules.Edited edited = StreamRules.applyToSave(after, edit);
      if (!edited.refusals().isEmpty()) {
        throw ConfigYaml.invalid(
            edited.sentence(), "Check the spelling against each stream's modes and columns.");
      }
      after = edited.streams();
    }
    Set<StreamChoice> before = Set.copyOf(known);
    return after.stream()
        .filter(stream -> !before.contains(stream))
        .map(StreamChoice::name)
        .toList();
  }

  private void sync(String name, @Nullable String stream, Caller caller) {
    Run run =
        scheduler.sync(
            new SyncRequest(name, stream, Set.of(), caller.environment(), Progress.NONE));
    for (StreamResult result : run.streams()) {
      Problem error = result.error();
      if (error != null) {
        throw new RowkeepException(error);
      }
    }
  }

  private void syncAndSetColumns(String name, String stream, StreamEntry choices, Caller caller) {
    sync(name, stream, caller);
    String reference = name + "/" + stream;
    columnSteps(
            reference, store.read(sql -> TableRef.findAnywhere(sql, reference)).table(), choices)
        .forEach(step -> step.action().run());
  }

  private List<Step> columnSteps(String reference, Table table, StreamEntry choices) {
    Map<String, ColumnChoices.@Nullable Entry> wanted = new LinkedHashMap<>();
    if (choices.columns() != null) {
      wanted.putAll(choices.columns());
    }
    return new ColumnChoices(table)
        .plan(reference, wanted, Objects.requireNonNullElse(choices.order(), List.of()), columns);
  }

  private static SourceConfig sourceOf(Entry entry) {
    if (entry.source() == null) {
      throw ConfigYaml.invalid("It has no source.", "Give it 'source:' with a path or an address.");
    }
    Map<String, String> settings = new TreeMap<>();
    if (entry.settings() != null) {
      entry
          .settings()
          .forEach(
              (name, value) -> {
                if (value != null) {
                  settings.put(name, value);
                }
              });
    }
    return new SourceConfig(entry.source(), settings);
  }

  private static boolean isAmong(List<StreamChoice> streams, String name) {
    return streams.stream().anyMatch(stream -> stream.name().equalsIgnoreCase(name));
  }

  private List<StreamChoice> streamsOf(Connection connection) {
    return store.read(sql -> ConnectionRecords.streams(sql, connection.id()));
  }

  private Map<Long, Table> tablesOf(Connection connection) {
    return store.read(sql -> TableRecords.ofConnection(sql, connection.id()));
  }
}
