package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.secret.SealedSource;
import dev.rowkeep.engine.base.secret.SecretParts;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.derived.QueryConnector;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.SourceConfig;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A connection's address and settings, as a file has them. */
public final class SourceChoices implements Attachment {
  private static final Pattern HIDDEN = Pattern.compile("\\*\\*\\*");

  private final Store store;
  private final Sources sources;

  public SourceChoices(Store store, Sources sources) {
    this.store = store;
    this.sources = sources;
  }

  SourceConfig export(Connection connection) {
    return exported(connection.name(), connection.source());
  }

  /** Checks a new connection's source, without contacting it, and gives its kind. */
  String check(String name, SourceConfig given, Caller caller) {
    Sources.Described described = sources.describe(given, caller);
    requireReferences(name, described.sealed(), Map.of());
    return described.kind();
  }

  /** With a query's file read, so that a change in that shows. */
  SourceConfig withQuery(SourceConfig given, Caller caller) {
    return QueryConnector.isQuery(given.address())
        ? sources.reveal(sources.describe(given, caller).sealed())
        : given;
  }

  /** The edit that gives a connection this source, if it has another. */
  Optional<Connections.Edit> change(Connection connection, SourceConfig given, Caller caller) {
    if (isAsApplied(connection, given, caller)) {
      return Optional.empty();
    }
    SourceConfig stored = sources.reveal(connection.source());
    Map<String, String> exported = parts(export(connection));
    // Values that only might be secrets may be spelled out beside the placeholders of real ones.
    BiPredicate<String, String> keeps =
        (part, value) -> {
          String written = parts(stored).getOrDefault(part, "");
          String evident =
              exported(
                  written,
                  SecretParts.hideEvident(written),
                  connection.name(),
                  part.isEmpty() ? "secret" : part);
          return value.equals(written)
              || Placeholders.keepsStored(value, exported.getOrDefault(part, ""), caller)
              || Placeholders.keepsStored(value, evident, caller);
        };
    String address = keeps.test("", given.address()) ? null : given.address();
    Map<String, String> settings = new TreeMap<>();
    stored.settings().keySet().forEach(name -> settings.put(name, ""));
    settings.putAll(given.settings());
    given
        .settings()
        .forEach(
            (name, value) -> {
              if (keeps.test(name, value)) {
                settings.remove(name);
              }
            });
    SealedSource sealed = connection.source();
    if (address != null || !settings.isEmpty()) {
      sealed = sources.describeEdit(connection, address, settings, caller).sealed();
    }
    Map<String, String> kept = parts(stored);
    parts(given).forEach(kept::remove);
    requireReferences(connection.name(), sealed, kept);
    return sources.reveal(sealed).equals(stored)
        ? Optional.empty()
        : Optional.of(Connections.Edit.NONE.withAddress(address).withSettings(settings));
  }

  /**
   * Connectors add settings of their own and renew tokens. Remembering what the file said keeps the
   * next apply from undoing that.
   */
  void noteApplied(String name, SourceConfig given, Caller caller) {
    store.change(
        sql -> {
          Connection connection = ConnectionRecords.get(sql, name);
          sql.save(
              "rowkeep.applied_sources",
              Map.of("connection_id", connection.id()),
              Map.of("digest", digest(connection, given, caller)));
        });
  }

  @Override
  public void remove(Sql sql, Connection connection, Collection<Table> tables) {
    sql.run("DELETE FROM rowkeep.applied_sources WHERE connection_id = ?", connection.id());
  }

  private boolean isAsApplied(Connection connection, SourceConfig given, Caller caller) {
    String query =
        "SELECT count(*) FROM rowkeep.applied_sources WHERE connection_id = ? AND digest = ?";
    return store.read(sql -> sql.number(query, connection.id(), digest(connection, given, caller)))
        > 0;
  }

  /** The file's folder counts only if the address was taken as a path from there. */
  private static String digest(Connection connection, SourceConfig given, Caller caller) {
    String folder =
        given.address().equals(connection.source().address())
            ? ""
            : caller.workingFolder().toString();
    return RandomSecrets.digest(Json.write(List.of(connection.revision(), folder, parts(given))));
  }

  /** {@code kept} holds the parts that came from the store and not from the file. */
  private void requireReferences(String name, SealedSource sealed, Map<String, String> kept) {
    Map<String, String> shown = parts(exported(name, sealed));
    parts(sources.reveal(sealed))
        .forEach(
            (part, written) -> {
              // A value that only might be a secret is the file's author's to judge.
              boolean isEvident =
                  SecretParts.isEvidentIn(written)
                      || SecretParts.HIDDEN.equals(sealed.settings().get(part));
              if (isEvident
                  && !written.equals(shown.get(part))
                  && !written.equals(kept.get(part))) {
                throw Placeholders.writtenOut(part.isEmpty() ? "source" : "setting " + part);
              }
            });
  }

  private SourceConfig exported(String name, SealedSource sealed) {
    SourceConfig written = sources.reveal(sealed);
    Map<String, String> settings = new TreeMap<>(sealed.shown().settings());
    settings.replaceAll(
        (setting, shown) -> exported(written.get(setting).orElse(""), shown, name, setting));
    return new SourceConfig(
        exported(written.address(), sealed.shown().address(), name, "secret"), settings);
  }

  private static String exported(String written, String shown, String owner, String part) {
    if (written.equals(shown) || Placeholders.isByReference(written)) {
      return written;
    }
    AtomicInteger seen = new AtomicInteger();
    return HIDDEN
        .matcher(shown)
        .replaceAll(
            hidden ->
                Matcher.quoteReplacement(
                    Placeholders.of(
                        owner, seen.incrementAndGet() == 1 ? part : part + "_" + seen.get())));
  }

  /** The settings, and the address under the empty name. */
  private static Map<String, String> parts(SourceConfig config) {
    Map<String, String> parts = new TreeMap<>(config.settings());
    parts.put("", config.address());
    return parts;
  }
}
