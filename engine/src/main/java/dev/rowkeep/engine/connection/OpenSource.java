package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.secret.Redactor;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.engine.read.Formats;
import dev.rowkeep.engine.read.Intake;
import dev.rowkeep.engine.read.UnpackedArchives;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.Undecodable;
import dev.rowkeep.engine.read.xlsx.LentWorkbook;
import dev.rowkeep.spi.ChangeLog;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Split;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamFacts;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import dev.rowkeep.spi.WorkbookView;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection's source for the length of one run, with its scratch files. */
public final class OpenSource implements AutoCloseable {
  private final Supplier<Prepared> preparation;
  private final Set<String> hidden = ConcurrentHashMap.newKeySet();
  private final RunLog log = new RunLog();
  private final BooleanSupplier awaitsFirstContact;
  private final Supplier<List<StreamChoice>> storedStreams;
  private final Sources.Lendings lent;
  private final ReadLimit progress;
  private final Spool.Scratch scratch;
  private final SettingKeeper settingKeeper;
  private final Connection owner;
  private @Nullable Prepared prepared;
  private final Map<String, String> learned = new HashMap<>();
  private final Map<String, String> settled;
  private final Map<Long, StreamChoice> revised = new ConcurrentHashMap<>();
  private UnpackedArchives archives = new UnpackedArchives();
  private boolean connected;
  private @Nullable Source source;
  private @Nullable List<StreamInfo> offered;
  private @Nullable RowkeepException discoveryFailure;

  record Prepared(Connector connector, SourceConfig config, Redactor redactor) {}

  /**
   * Stores one setting or host key of a connection, if that is stored and has not been edited
   * since.
   */
  interface SettingKeeper {
    void keep(Connection connection, String name, String value);
  }

  OpenSource(
      Connection owner,
      Supplier<Prepared> preparation,
      SettingKeeper settingKeeper,
      BooleanSupplier awaitsFirstContact,
      Supplier<List<StreamChoice>> storedStreams,
      Sources.Lendings lent,
      Progress progress) {
    this.owner = owner;
    this.settled = new ConcurrentHashMap<>(owner.settled());
    this.awaitsFirstContact = awaitsFirstContact;
    this.storedStreams = storedStreams;
    this.settingKeeper = settingKeeper;
    this.preparation = preparation;
    this.lent = lent;
    this.progress = new ReadLimit(progress, lent.settings().bytes(Option.MAX_READ));
    this.scratch = lent.spool().scratch();
  }

  /** The settings that the connector adds on first contact, such as that a sheet has links. */
  public Map<String, String> connect() {
    return remembering(
        () -> {
          connected = true;
          Prepared before = prepared();
          SourceConfig config = before.connector().connect(before.config(), new Context());
          prepared = new Prepared(before.connector(), config, before.redactor());
          learned.forEach(this::use);
          Map<String, String> added = new HashMap<>(config.settings());
          added.keySet().removeAll(before.config().settings().keySet());
          learned.putAll(added);
          return added;
        });
  }

  /**
   * What a connection that is not saved yet must be saved with: the settings that {@link #connect}
   * added, and any credential that the origin has replaced since.
   */
  public Map<String, String> learned() {
    return Map.copyOf(learned);
  }

  /** See {@link SourceContext#settle}. */
  public Map<String, String> settled() {
    return Map.copyOf(settled);
  }

  /** Saves what this run has settled, unless a user has edited the source meanwhile. */
  public void saveSettled(Sql sql) {
    if (!settled.equals(owner.settled())) {
      ConnectionRecords.find(sql, owner.id())
          .filter(now -> now.revision() == owner.revision())
          .ifPresent(now -> ConnectionRecords.save(sql, now.withSettled(settled)));
    }
  }

  /** Asks the source once; its answer or its failure stands for the whole run. */
  public List<StreamInfo> discover() {
    if (offered == null) {
      if (!connected && awaitsFirstContact.getAsBoolean()) {
        connect().forEach((name, value) -> settingKeeper.keep(owner, name, value));
      }
      offered = remembering(() -> source().discover());
    }
    return offered;
  }

  /** See {@link Source#check}. */
  public void check() {
    remembering(
        () -> {
          source().check();
          return true;
        });
  }

  /** Refuses values of these settings that no read could take. It contacts nothing. */
  public void checkSettings(Set<String> names) {
    remembering(
        () -> {
          SettingValues.check(prepared().connector(), prepared().config(), names);
          return source();
        });
  }

  public Map<String, StreamFacts> facts() {
    discover();
    return remembering(() -> source().facts());
  }

  public List<String> columnDefinitions(StreamChoice stream) {
    discover();
    return source().columnDefinitions(stream.name());
  }

  public boolean wasRewrittenSince(StreamChoice stream, String state) {
    discover();
    return source().wasRewrittenSince(stream.name(), state);
  }

  /** See {@link Source#changeLog}. */
  public Optional<ChangeLog> changeLog(String name) {
    return source().changeLog(name);
  }

  public boolean isStillAt(String version) {
    return source().isStillAt(version);
  }

  public boolean hasExactVersions() {
    return source().hasExactVersions();
  }

  public boolean isOnTheWeb() {
    return prepared().config().address().regionMatches(true, 0, "http", 0, "http".length());
  }

  public void expect(List<ReadRequest> requests) {
    source().expect(requests);
  }

  public Limits limits() {
    return Limits.of(lent.settings());
  }

  /** What the source has logged, with its secrets taken out. */
  public List<String> log() {
    return log.lines(this::redactor);
  }

  public SourceRead read(StreamChoice stream, ReadRequest.Extent extent, @Nullable String state) {
    return read(stream, extent, state, false);
  }

  /** {@code mayRepeat} says that there is an earlier read which this one could equal. */
  public SourceRead read(
      StreamChoice stream, ReadRequest.Extent extent, @Nullable String state, boolean mayRepeat) {
    return read(stream, mayRepeat, sink -> source().read(stream.request(extent, state), sink));
  }

  /** See {@link Source#split}. */
  public Optional<Split> split(
      StreamChoice stream,
      ReadRequest.Extent extent,
      @Nullable String state,
      Consumer<Warning> warnings) {
    discover();
    return source().split(stream.request(extent, state), warnings);
  }

  public SourceRead readPart(StreamChoice stream, ReadRequest.Extent extent, String part) {
    return read(
        stream,
        false,
        sink -> {
          source().readPart(stream.request(extent, null), part, sink);
          return ReadResult.DONE;
        });
  }

  /**
   * Says that a sync has changed which of a stream's columns are private, for its further reads.
   */
  public void revise(StreamChoice stream) {
    revised.put(stream.id(), stream);
  }

  public StreamChoice latest(StreamChoice stream) {
    return revised.getOrDefault(stream.id(), stream);
  }

  /** Fails if the stream has hashed columns and the store's secret cannot be opened. */
  public ColumnMask mask(StreamChoice stream) {
    return new ColumnMask(stream, lent.hashes());
  }

  public Handover handover() {
    return new Handover(owner.withSettled(settled), prepared().config(), redactor().texts());
  }

  /** Takes the credentials replaced, choices settled and lines logged after a handover. */
  public void takeBack(
      Map<String, String> replaced, Map<String, String> choices, List<String> lines) {
    Context context = new Context();
    replaced.forEach(context::replaceSetting);
    choices.forEach(context::settle);
    lines.forEach(context::log);
  }

  /** One at a time, since a table that lands on the side may have to be read again. */
  private synchronized SourceRead read(
      StreamChoice stream, boolean mayRepeat, Function<Intake, ReadResult> reader) {
    progress.checkCancelled();
    discover();
    Optional<ColumnMask> mask =
        Optional.of(latest(stream)).filter(now -> !now.privacy().isEmpty()).map(this::mask);
    Spool.Scratch files = lent.spool().scratch();
    Intake intake =
        new Intake(stream.info().name(), prepared().config(), lent.settings(), files, progress);
    intake.settleIn(settled);
    intake.lookFirstIn(archives);
    mask.ifPresent(intake::screenWith);
    if (mayRepeat) {
      intake.parseOnlyIfStaged();
    }
    try {
      ReadResult result =
          progress.during(() -> scratch.bytes() + files.bytes(), () -> reader.apply(intake));
      return new SourceRead(
          intake,
          result,
          files,
          source instanceof ComputedSource computed ? computed : null,
          () -> lent.turns().take(progress),
          () -> read(stream, ReadRequest.Extent.KEYS, null));
    } catch (RuntimeException e) {
      try (files;
          intake) {
        throw e;
      }
    }
  }

  /** Forgets what was fetched, so that the next read asks the origin again. */
  public void reopenAfter(Duration wait) {
    close();
    try {
      Thread.sleep(wait.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RowkeepException(ErrorCode.CANCELLED, "The run was cancelled.", "Sync again.", e);
    }
  }

  /** Any failure in the user's terms, with this source's secrets taken out. */
  public Problem explain(Throwable failure) {
    try {
      progress.checkCancelled();
    } catch (RowkeepException stopped) {
      // Whatever broke off, this is why.
      return stopped.problem();
    }
    Problem problem = Problems.of(failure);
    return prepared == null ? problem : redactor().redact(problem);
  }

  private Redactor redactor() {
    return prepared().redactor().and(hidden);
  }

  private void use(String name, String value) {
    Prepared before = prepared();
    prepared =
        new Prepared(before.connector(), before.config().with(name, value), before.redactor());
  }

  /** {@link #explain}, ready to throw. It drops any cause that might hold a secret. */
  public RowkeepException explained(Throwable failure) {
    return new RowkeepException(explain(failure), Undecodable.behind(failure).orElse(null));
  }

  @Override
  public void close() {
    try {
      if (source != null) {
        source.close();
      }
    } finally {
      source = null;
      offered = null;
      archives = new UnpackedArchives();
      scratch.close();
    }
  }

  private <T> T remembering(Supplier<T> contact) {
    if (discoveryFailure == null) {
      try {
        return contact.get();
      } catch (RuntimeException e) {
        discoveryFailure = explained(e);
      }
    }
    throw discoveryFailure;
  }

  private Prepared prepared() {
    if (prepared == null) {
      prepared = preparation.get();
    }
    return prepared;
  }

  private Source source() {
    if (source == null) {
      source = prepared().connector().open(prepared().config(), new Context());
    }
    return source;
  }

  private final class Context implements SourceContext {
    @Override
    public Http http() {
      return lent.http();
    }

    @Override
    public Path newSpoolFile() {
      return scratch.get();
    }

    @Override
    public List<StreamInfo> streamsIn(SpooledFile file) {
      return Formats.streamsIn(file, reading(), archives);
    }

    @Override
    public WorkbookView workbook(SpooledFile file) {
      return new LentWorkbook(file.path(), reading());
    }

    private ReadContext reading() {
      return new ReadContext(prepared().config(), limits(), scratch, progress);
    }

    @Override
    public List<String> knownStreams() {
      return storedStreams.get().stream().map(StreamChoice::name).toList();
    }

    @Override
    public Path home() {
      return lent.settings().home();
    }

    @Override
    public Progress progress() {
      return progress;
    }

    @Override
    public void replaceSetting(String name, String value) {
      hide(value);
      learned.put(name, value);
      settingKeeper.keep(owner, name, value);
      use(name, value);
    }

    @Override
    public Optional<String> settled(String name) {
      return Optional.ofNullable(settled.get(name));
    }

    @Override
    public void settle(String name, String value) {
      if (name.startsWith(HOST_KEY_OF) && !value.equals(settled.get(name))) {
        settingKeeper.keep(owner, name, value);
      }
      settled.compute(name, (same, earlier) -> value.isEmpty() ? null : value);
    }

    @Override
    public void log(String text) {
      log.add(text);
    }

    @Override
    public void hide(String secret) {
      hidden.add(secret);
    }

    @Override
    public Clock clock() {
      return lent.clock();
    }
  }
}
