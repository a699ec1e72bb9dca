package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.connectors.BuiltInRenderers;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SourceConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rowkeep in this JVM, on a home folder of its own, with a connection that is named "t" unless said
 * otherwise.
 */
final class Product implements AutoCloseable {
  private final Path home;
  private final String store;
  private final Engine engine;

  Product(Lab lab, StoreKind store) throws IOException {
    this(lab, store.open());
  }

  /** {@code store} is PostgreSQL's address, or "" for the embedded store. */
  Product(Lab lab, String store) throws IOException {
    this(lab, store, Map.of());
  }

  Product(Lab lab, String store, Map<Option, String> more) throws IOException {
    this.store = store;
    home = lab.newFolder();
    Map<Option, String> flags = new HashMap<>(more);
    flags.putAll(
        Map.of(Option.HOME, home.toString(), Option.STORE, store, Option.ALLOW_HOSTS, "127.0.0.1"));
    Settings settings = Settings.load(flags, System.getenv());
    engine =
        Engine.open(
            settings, BuiltInConnectors.all(), BuiltInRenderers.all(), Clock.systemUTC(), () -> {});
  }

  static StreamEdit keyed(String key) {
    return keyed(List.of(key));
  }

  static StreamEdit keyed(List<String> key) {
    return StreamEdit.NONE.withKey(key.isEmpty() ? null : key);
  }

  Engine engine() {
    return engine;
  }

  /** Puts a version of a file where the connection reads it, and gives that path. */
  String place(Path version) throws IOException {
    return Lab.link(home, version);
  }

  Run add(String source, Map<String, String> settings, StreamEdit streams) {
    return add("t", source, settings, streams);
  }

  Run add(String name, String source, Map<String, String> settings, StreamEdit streams) {
    Connections.Addition addition =
        new Connections.Addition(name, new SourceConfig(source, settings), "manual", streams);
    return expect(
        requireNonNull(
            engine.connections().add(addition, new Caller(home, Map.of()), request(name)).run()),
        Outcome.APPLIED);
  }

  /** Fails unless the sync ends as expected, so that no figure is the time of an error. */
  Run sync(Outcome expected, SyncRequest.Flag... flags) {
    return sync("t", expected, flags);
  }

  Run sync(String name, Outcome expected, SyncRequest.Flag... flags) {
    return expect(engine.syncs().sync(request(name, flags), opened -> {}), expected);
  }

  /** Fails unless a run left its tables with this many rows in all. */
  static void expectRows(long rows, Run run) {
    Lab.expect(run.streams().stream().mapToLong(StreamResult::rows).sum() == rows, "a sync", run);
  }

  @Override
  public void close() {
    engine.close();
    Folders.delete(home);
    StoreKind.drop(store);
  }

  private static SyncRequest request(String name, SyncRequest.Flag... flags) {
    return new SyncRequest(name, null, Set.of(flags), Map.of(), Progress.NONE);
  }

  private static Run expect(Run run, Outcome expected) {
    if (run.outcome() != expected) {
      throw new IllegalStateException("Expected " + expected + " but got " + run);
    }
    return run;
  }
}
