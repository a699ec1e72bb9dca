package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.secret.Redactor;
import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.base.secret.SealedSource;
import dev.rowkeep.engine.base.secret.SecretParts;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Formats;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.encryption.HashSecret;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the connector for a source, keeps its secrets, and opens it. */
public final class Sources {
  private final List<Connector> connectors;
  private final Secrets secrets;
  private final Store store;
  private final Lendings lendings;

  /** What every open source is lent. */
  record Lendings(
      Settings settings,
      Http http,
      Spool spool,
      Clock clock,
      CompareLimit turns,
      Supplier<CellHashes> hashes) {}

  public Sources(
      List<Connector> connectors,
      Settings settings,
      Http http,
      Spool spool,
      Store store,
      Clock clock) {
    this.store = store;
    this.connectors = connectors;
    this.secrets = new Secrets(settings, store);
    this.lendings =
        new Lendings(settings, http, spool, clock, new CompareLimit(settings), this::hashes);
  }

  /** Fails without the key that the store's secret was saved under. */
  public CellHashes hashes() {
    return new CellHashes(new HashSecret(store, secrets).get());
  }

  /** Every setting that any source takes, each name once. */
  public static List<Setting> settingsOf(List<Connector> connectors) {
    Map<String, Setting> byName = new LinkedHashMap<>();
    Formats.SETTINGS.forEach(setting -> byName.put(setting.name(), setting));
    byName.put(SyncEngine.SETTING.name(), SyncEngine.SETTING);
    connectors.forEach(
        c -> c.settings().forEach(setting -> byName.putIfAbsent(setting.name(), setting)));
    return List.copyOf(byName.values());
  }

  /** A source as a user gave it, ready to keep. */
  public record Described(String kind, SealedSource sealed) {}

  /** Every new source passes here, so this is where a remote caller's limits hold. */
  public Described describe(SourceConfig config, Caller caller) {
    return describe(config, caller, null);
  }

  /**
   * A connection's source after an edit. A null address keeps what is there, and so does a value as
   * it is shown, with its secrets hidden. A setting given as "" is cleared.
   */
  public Described describeEdit(
      Connection connection,
      @Nullable String address,
      Map<String, String> settings,
      Caller caller) {
    SourceConfig shown = connection.source().shown();
    SourceConfig earlier = reveal(connection.source());
    Map<String, String> given = new TreeMap<>(settings);
    given.entrySet().removeAll(shown.settings().entrySet());
    Map<String, String> merged = new TreeMap<>(earlier.settings());
    merged.putAll(given);
    merged.values().removeIf(String::isEmpty);
    boolean keepsAddress = address == null || address.equals(shown.address());
    String newAddress = address == null || keepsAddress ? earlier.address() : address;
    if (!keepsAddress) {
      SecretParts.requireWrittenOut("address", newAddress, shown.address());
    }
    given.forEach(
        (name, value) -> SecretParts.requireWrittenOut(name, value, shown.get(name).orElse("")));
    return describe(
        new SourceConfig(newAddress, merged),
        caller,
        new RemoteLimits.Earlier(connection, earlier, keepsAddress, given.keySet()));
  }

  /**
   * A source with the settings that its connector noticed. No caller's limits concern them, but the
   * origin may have chosen their text.
   */
  public Described describeNoticed(
      Connection connection, Map<String, String> noticed, Caller caller) {
    Map<String, String> literal = new TreeMap<>(noticed);
    literal.replaceAll((name, value) -> References.asLiteral(value));
    return describeEdit(
        connection, null, literal, new Caller(caller.workingFolder(), caller.environment()));
  }

  private Described describe(
      SourceConfig config, Caller caller, RemoteLimits.@Nullable Earlier earlier) {
    RemoteLimits limits = new RemoteLimits(lendings.settings(), caller, earlier);
    limits.checkVariables(config);
    SourceConfig resolved = Secrets.resolve(config, caller.environment());
    Connector connector =
        connectors.stream()
            .filter(candidate -> candidate.accepts(resolved))
            .findFirst()
            .orElseThrow(
                () ->
                    new RowkeepException(
                            ErrorCode.INVALID_ARGUMENT,
                            "Rowkeep does not know this kind of source.",
                            "Give a path, or an address such as https://… or postgresql://….")
                        .with(Remedy.to(Action.ADD_CONNECTION)));
    limits.checkReach(connector, resolved);
    List<Setting> taken = settingsOf(List.of(connector));
    for (String name : config.settings().keySet()) {
      if (taken.stream().noneMatch(setting -> setting.name().equals(name))) {
        throw new RowkeepException(
                ErrorCode.INVALID_ARGUMENT,
                "A %s source has no setting %s.".formatted(connector.kind(), Words.quote(name)),
                "Leave it out, or clear it.")
            .with(Remedy.set(name, ""));
      }
    }
    SyncEngine.requireKnown(config.settings());
    // An address that holds a reference is looked up at each run, so it must stay as written.
    boolean isLiteral = resolved.address().equals(config.address());
    SourceConfig kept = isLiteral ? connector.anchor(config, caller.workingFolder()) : config;
    // Anchoring can lift settings out of a document, where a reference may have been disguised.
    limits.checkVariables(kept);
    limits.checkReach(connector, Secrets.resolve(kept, caller.environment()));
    limits.checkDestination(connector, kept);
    return new Described(connector.kind(), secrets.seal(kept, taken));
  }

  /** The source with its secrets in the clear, and its references as written. */
  public SourceConfig reveal(SealedSource sealed) {
    return secrets.unseal(sealed);
  }

  /** Contacts nothing and cannot fail: faults show when the source is first used. */
  public OpenSource open(
      Connection connection, Map<String, String> environment, Progress progress) {
    return open(connection, environment, progress, http -> http);
  }

  /**
   * Opens a connection's source as it would be after an edit, or as it is with null. A credential
   * that the origin replaces meanwhile is kept.
   */
  public OpenSource openEdited(
      Connection saved, @Nullable SourceConfig edit, Caller caller, Progress progress) {
    Described described =
        edit == null
            ? new Described(saved.kind(), saved.source())
            : describeEdit(saved, edit.address(), edit.settings(), caller);
    return open(
        saved.withSourceAtSameRevision(described.kind(), described.sealed()),
        caller.environment(),
        progress);
  }

  /** Opens it with something put around its HTTP client. */
  public OpenSource open(
      Connection connection,
      Map<String, String> environment,
      Progress progress,
      UnaryOperator<Http> wrapper) {
    Lendings lent =
        new Lendings(
            lendings.settings(),
            wrapper.apply(lendings.http()),
            lendings.spool(),
            lendings.clock(),
            lendings.turns(),
            lendings.hashes());
    return new OpenSource(
        connection,
        () -> prepare(connection, environment),
        this::replaceSetting,
        () -> store.read(sql -> ConnectionRecords.hasNoStreams(sql, connection.id())),
        () -> store.read(sql -> ConnectionRecords.streams(sql, connection.id())),
        lent,
        progress);
  }

  /** Keeps the revision, since a new credential changes nothing about what is read. */
  private void replaceSetting(Connection opened, String name, String value) {
    store.change(
        sql -> {
          Connection now = ConnectionRecords.find(sql, opened.name()).orElse(null);
          // A user's edit during the run may have pointed the connection somewhere else.
          if (now != null && now.id() == opened.id() && now.revision() == opened.revision()) {
            ConnectionRecords.save(sql, keeping(now, name, value));
          }
        });
  }

  private Connection keeping(Connection connection, String name, String value) {
    if (name.startsWith(SourceContext.HOST_KEY_OF)) {
      Map<String, String> settled = new TreeMap<>(connection.settled());
      settled.put(name, value);
      return connection.withSettled(settled);
    }
    SourceConfig config = reveal(connection.source()).with(name, References.asLiteral(value));
    return connection.withSourceAtSameRevision(
        connection.kind(), secrets.seal(config, settingsOf(connectors)));
  }

  private OpenSource.Prepared prepare(Connection connection, Map<String, String> environment) {
    connection.requireSource();
    Connector connector = ofKind(connectors, connection);
    SourceConfig written = secrets.unseal(connection.source());
    SourceConfig resolved = Secrets.resolve(written, environment);
    return new OpenSource.Prepared(
        connector, resolved, Redactor.of(written, resolved, connector.settings()));
  }

  static Connector ofKind(List<Connector> connectors, Connection connection) {
    return connectors.stream()
        .filter(candidate -> candidate.kind().equals(connection.kind()))
        .findFirst()
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.NOT_FOUND,
                    "No connector of the kind '%s' is installed.".formatted(connection.kind()),
                    "Install it again, or remove the connection."));
  }
}
