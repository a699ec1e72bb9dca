package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Discovery;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.connection.StreamSettings;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Sample;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks at a source before it is connected, and connects what was looked at. */
public final class Previews {
  private static final int REMEMBERED = 8;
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
   * @param sample null if its streams need choosing, or if it cannot be read quickly and harmlessly
   * @param files null unless it is a folder or a pattern
   */
  public record Preview(
      String kind,
      String source,
      List<StreamInfo> streams,
      @Nullable Sample sample,
      @Nullable MatchingFiles files) {
    /** Whether there is more to decide than a key. */
    public boolean needsPicker() {
      return !isPlain(streams);
    }
  }

  public Previews(Store store, Sources sources, Supplier<Connections> connections, Clock clock) {
    this.store = store;
    this.sources = sources;
    this.connections = connections;
    this.clock = clock;
  }

  /** Asks the source afresh, and saves nothing. */
  public Preview preview(SourceConfig config, Caller caller) {
    return preview(config, StreamSettings.NONE, caller);
  }

  /** The same, with the columns that these settings exclude or hash withheld from the sample. */
  public Preview preview(SourceConfig config, StreamSettings settings, Caller caller) {
    ReadDeadline deadline = new ReadDeadline(clock);
    Sources.Described described = sources.describe(config, caller);
    MatchingFiles files = null;
    try (OpenSource source =
        sources.open(Connection.draft("", described), caller.environment(), deadline)) {
      Answer answer = ask(source, described, caller);
      remember(config, answer);
      // A server may replace a refresh token at each use, and there is nowhere to keep it yet.
      boolean spendsAToken =
          answer.source().sealed().settings().keySet().stream()
              .anyMatch(name -> name.endsWith("refresh-token"));
      Sample sample = null;
      if (isPlain(answer.streams()) && !spendsAToken) {
        StreamChoice stream =
            Discovery.firstStreams(answer.streams(), StreamEdit.NONE.withSettings(settings))
                .streams()
                .get(0);
        files = MatchingFiles.in(source, stream).orElse(null);
        sample = sample(source, stream, deadline);
      }
      return new Preview(
          described.kind(), described.sealed().address(), answer.streams(), sample, files);
    } catch (RowkeepException e) {
      if (!deadline.ranOut()) {
        throw e;
      }
      return new Preview(
          described.kind(),
          described.sealed().address(),
          List.of(StreamInfo.sheet(StreamInfo.LONE)),
          null,
          files);
    }
  }

  /**
   * Saves a connection and syncs nothing. If its streams need choosing they are all off, and
   * otherwise its one stream is on, with this key.
   *
   * @return whether its streams need choosing
   */
  public boolean connect(
      String name, SourceConfig config, String schedule, List<String> key, Caller caller) {
    return connect(name, config, schedule, StreamEdit.NONE.withKey(key), caller);
  }

  /** The same, with any choices for that one stream. */
  public boolean connect(
      String name, SourceConfig config, String schedule, StreamEdit choices, Caller caller) {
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
    boolean isPlain = isPlain(answer.streams());
    List<StreamChoice> streams =
        isPlain
            ? Discovery.firstStreams(answer.streams(), choices).streams()
            : Discovery.undecided(answer.streams());
    Connection draft =
        Connection.draft(name, answer.source())
            .withSchedule(schedule)
            .withSettled(answer.settled());
    connections.get().create(draft, streams);
    return !isPlain;
  }

  /**
   * Reads a connection's source as it would be after an edit, and saves nothing. Of a file with
   * several tabs it reads only the list.
   */
  void tryEdit(Connection connection, SourceConfig edit, Caller caller) {
    Sources.Described described =
        sources.describeEdit(connection, edit.address(), edit.settings(), caller);
    List<StreamChoice> saved = store.read(sql -> ConnectionRecords.streams(sql, connection.id()));
    try (OpenSource source =
        sources.open(Connection.draft("", described), caller.environment(), Progress.NONE)) {
      try {
        List<StreamChoice> offered = Discovery.undecided(source.discover());
        if (offered.size() == 1 && saved.size() == 1) {
          StreamChoice lone = offered.get(0);
          // With its settings, so that private columns stay out of the store here too.
          StreamChoice stream = lone.with(lone.choices().with(saved.get(0).choices().settings()));
          Table table =
              store
                  .read(sql -> TableRecords.ofConnection(sql, connection.id()))
                  .get(saved.get(0).id());
          Sample.read(source, stream, table == null ? Table.unborn(0, "") : table, store);
        }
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

  private @Nullable Sample sample(OpenSource source, StreamChoice stream, ReadDeadline deadline) {
    try {
      return Sample.read(source, stream, Table.unborn(0, ""), store);
    } catch (RuntimeException e) {
      if (deadline.ranOut()) {
        return null;
      }
      throw source.explained(e);
    }
  }

  /** One file, tab or list of records, as opposed to a workbook, a database or an account. */
  private static boolean isPlain(List<StreamInfo> streams) {
    return streams.size() == 1
        && streams.get(0).fields().isEmpty()
        && streams.get(0).key().isEmpty()
        && streams.get(0).modes().get(0) == Mode.MIRROR;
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
