package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Discovery;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Sample;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks at a source before it is connected, and connects what was looked at. */
public final class Previews {
  private static final int REMEMBERED = 8;
  private static final int MOST_TABS = 30;
  private static final Duration REMEMBERED_FOR = Duration.ofMinutes(15);

  private final Store store;
  private final Sources sources;
  private final Supplier<Connections> connections;
  private final Clock clock;

  /** The latest answers, so that connecting need not ask again. Without one, it does ask. */
  private final Map<SourceConfig, Answer> answers = new LinkedHashMap<>();

  private record Answer(
      Sources.Described source,
      Map<String, String> settled,
      List<StreamInfo> streams,
      Instant at) {}

  /**
   * What a source offers.
   *
   * @param source its address, with secrets hidden
   * @param tabs its file, list of records or each tab of its workbook; none if its streams need the
   *     picker
   * @param files null unless it is a folder or a pattern
   * @param silence says so if the source never answered
   */
  public record Preview(
      String kind,
      String source,
      List<StreamInfo> streams,
      List<Tab> tabs,
      @Nullable MatchingFiles files,
      @Nullable Problem silence) {
    /** Whether there is more to decide than keys. */
    public boolean needsPicker() {
      return tabs.isEmpty();
    }

    /** That of a source with one stream. */
    public @Nullable Sample sample() {
      return tabs.size() == 1 ? tabs.get(0).sample() : null;
    }
  }

  /**
   * @param sample null if it cannot be read quickly and harmlessly
   * @param problem why this tab of a workbook cannot be read
   */
  public record Tab(String name, @Nullable Sample sample, @Nullable Problem problem) {}

  public Previews(Store store, Sources sources, Supplier<Connections> connections, Clock clock) {
    this.store = store;
    this.sources = sources;
    this.connections = connections;
    this.clock = clock;
  }

  /** Asks the source afresh, and saves nothing. */
  public Preview preview(SourceConfig config, Caller caller) {
    return preview(config, stream -> StreamEdit.NONE, caller);
  }

  /** The same, as it would be with a key and private columns for each stream, by its name. */
  public Preview preview(SourceConfig config, Function<String, StreamEdit> choices, Caller caller) {
    ReadDeadline deadline = new ReadDeadline(clock);
    Sources.Described described = sources.describe(config, caller);
    String address = described.sealed().address();
    // A server may replace a refresh token at each use, and there is nowhere to keep it yet.
    boolean spendsAToken =
        described.sealed().settings().keySet().stream()
            .anyMatch(name -> name.endsWith("refresh-token"));
    List<StreamInfo> streams = List.of(StreamInfo.sheet(StreamInfo.LONE));
    MatchingFiles files = null;
    List<Tab> tabs = new ArrayList<>();
    Problem silence = null;
    try (OpenSource source =
        sources.open(Connection.draft("", described), caller.environment(), deadline)) {
      Answer answer = ask(source, described, caller);
      remember(config, answer);
      streams = answer.streams();
      if (!spendsAToken && !isPlain(streams)) {
        source.check();
      }
      for (StreamInfo info : spendsAToken || !isPlain(streams) ? List.<StreamInfo>of() : streams) {
        StreamChoice stream = chosen(info, choices.apply(info.name()));
        files = streams.size() == 1 ? MatchingFiles.in(source, stream).orElse(null) : null;
        tabs.add(tab(source, stream, streams.size() == 1 ? () -> true : deadline::ranOut));
      }
    } catch (RowkeepException e) {
      if (!deadline.ranOut()) {
        throw e;
      }
      silence = deadline.hasHeard() ? null : e.problem();
    }
    if (isPlain(streams)) {
      streams.stream()
          .skip(tabs.size())
          .forEach(info -> tabs.add(new Tab(info.name(), null, null)));
    }
    return new Preview(described.kind(), address, streams, tabs, files, silence);
  }

  /**
   * Saves a connection and syncs nothing. If it has one stream that needs no picker, that is on,
   * with this key. Otherwise all are off.
   *
   * @return whether its streams need choosing
   */
  public boolean connect(
      String title, SourceConfig config, String schedule, List<String> key, Caller caller) {
    return connect(
        title,
        config,
        schedule,
        streams ->
            streams.size() == 1 ? Map.of(streams.get(0), StreamEdit.NONE.withKey(key)) : Map.of(),
        caller);
  }

  /**
   * The same for the tabs of a {@link Preview}.
   *
   * @param title any text; {@link Connections#nameFor} gives the connection's name
   * @param choices is given the tabs' names, and gives the choices of those to turn on
   */
  public boolean connect(
      String title,
      SourceConfig config,
      String schedule,
      Function<List<String>, Map<String, StreamEdit>> choices,
      Caller caller) {
    Sources.Described described = sources.describe(config, caller);
    Answer answer =
        recall(config)
            .orElseGet(
                () -> {
                  try (OpenSource source =
                      sources.open(
                          Connection.draft("", described), caller.environment(), Progress.NONE)) {
                    return ask(source, described, caller);
                  }
                });
    Map<String, StreamEdit> on =
        isPlain(answer.streams())
            ? choices.apply(answer.streams().stream().map(StreamInfo::name).toList())
            : Map.of();
    List<StreamChoice> streams =
        Discovery.undecided(answer.streams()).stream()
            .map(off -> on.containsKey(off.name()) ? chosen(off.info(), on.get(off.name())) : off)
            .toList();
    Connection draft =
        Connection.draft(Connections.nameFor(title), answer.source())
            .withTitle(title)
            .withSchedule(schedule)
            .withSettled(answer.settled());
    connections.get().create(draft, streams);
    return on.isEmpty();
  }

  /**
   * Contacts a connection's source as it would be after an edit, and saves nothing. Of several
   * streams it reads only the list.
   *
   * @return what it found, as a sentence
   */
  public String test(String name, SourceConfig edit, Caller caller) {
    Connection connection = store.read(sql -> ConnectionRecords.get(sql, name));
    List<StreamChoice> saved = connections.get().streams(name);
    ReadDeadline deadline = new ReadDeadline(clock);
    try (OpenSource source = sources.openEdited(connection, edit, caller, deadline)) {
      try {
        source.checkSettings(edit.settings().keySet());
        List<StreamInfo> offered = source.discover();
        if (offered.size() != 1 || saved.size() != 1 || !isPlain(offered)) {
          source.check();
          return "The source answers, and offers %s."
              .formatted(Words.count(offered.size(), "stream"));
        }
        Table table =
            store
                .read(sql -> TableRecords.find(sql, saved.get(0).id()))
                .orElse(Table.unborn(0, ""));
        // With its settings, so that private columns stay out of the store here too.
        StreamChoice stream = Discovery.undecided(offered).get(0);
        Sample sample =
            Sample.read(
                source,
                stream.with(stream.choices().with(saved.get(0).choices().settings())),
                table,
                store);
        return "The source answers, with %s in %s."
            .formatted(
                Words.count(sample.total(), "row"), Words.count(sample.columns().size(), "column"));
      } catch (RuntimeException e) {
        throw source.explained(e);
      }
    }
  }

  private Answer ask(OpenSource source, Sources.Described described, Caller caller) {
    source.connect();
    List<StreamInfo> streams = source.discover();
    if (streams.isEmpty()) {
      StreamRules.requireAnyOn(List.of());
    }
    return new Answer(
        sources.describeNoticed(Connection.draft("", described), source.learned(), caller),
        source.settled(),
        streams,
        clock.instant());
  }

  private static StreamChoice chosen(StreamInfo stream, StreamEdit choices) {
    return Discovery.firstStreams(List.of(stream), choices).streams().get(0);
  }

  private Tab tab(OpenSource source, StreamChoice stream, BooleanSupplier failsAll) {
    try {
      return new Tab(stream.name(), Sample.read(source, stream, Table.unborn(0, ""), store), null);
    } catch (RuntimeException e) {
      if (failsAll.getAsBoolean()) {
        throw source.explained(e);
      }
      return new Tab(stream.name(), null, source.explain(e));
    }
  }

  /** A file, a list of records or a workbook's few tabs, as opposed to a database or an account. */
  private static boolean isPlain(List<StreamInfo> streams) {
    return streams.size() <= MOST_TABS
        && streams.stream()
            .allMatch(
                stream ->
                    stream.fields().isEmpty()
                        && stream.key().isEmpty()
                        && stream.modes().get(0) == Mode.MIRROR
                        && (streams.size() == 1 || stream.is(StreamInfo.Trait.TYPED_BY_HAND)));
  }

  private synchronized void remember(SourceConfig config, Answer answer) {
    answers.remove(config);
    answers.put(config, answer);
    if (answers.size() > REMEMBERED) {
      answers.remove(answers.keySet().iterator().next());
    }
  }

  private synchronized Optional<Answer> recall(SourceConfig config) {
    answers.values().removeIf(answer -> answer.at().plus(REMEMBERED_FOR).isBefore(clock.instant()));
    return Optional.ofNullable(answers.get(config));
  }
}
