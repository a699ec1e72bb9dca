package dev.rowkeep.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.engine.sync.iceberg.Lakes;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SourceConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** An engine with the real connectors, whose connection "t" lands in Iceberg. */
final class LakeBench implements AutoCloseable {
  final Engine engine;
  volatile Instant now = Instant.now();

  LakeBench(Path home, Map<String, String> variables) {
    this(home, variables, Lakes.IN_CHILD_PROCESS);
  }

  private LakeBench(Path home, Map<String, String> variables, Lake.Opener opener) {
    InstantSource time = () -> now;
    engine =
        Engine.open(
            Settings.load(Map.of(Option.HOME, home.toString()), variables),
            BuiltInConnectors.all(),
            List.of(),
            opener,
            time.withZone(ZoneOffset.UTC),
            () -> {});
  }

  /** With Spark in this process, and something put around each lake. */
  static LakeBench inProcess(
      Path home, Map<String, String> variables, UnaryOperator<Lake> wrapper) {
    Lake.Opener opener = new LocalLakehouse().opener(BuiltInConnectors.all());
    return new LakeBench(
        home,
        variables,
        (settings, folder, progress) -> wrapper.apply(opener.open(settings, folder, progress)));
  }

  /** Dated a minute back, so that no read waits to see whether it is still being written. */
  static Path write(Path file, String text) throws IOException {
    return Files.setLastModifiedTime(
        Files.writeString(file, text),
        java.nio.file.attribute.FileTime.from(Instant.now().minusSeconds(60)));
  }

  void connect(Object source, Map<String, String> settings, StreamEdit choices) {
    SourceConfig config = new SourceConfig(source.toString(), settings).with("engine", "spark");
    engine
        .connections()
        .add(
            new Connections.Addition("t", config, "manual", choices),
            new Caller(Path.of(""), Map.of()),
            null);
  }

  StreamResult sync(Flag... flags) {
    return engine
        .syncs()
        .sync(new SyncRequest("t", null, Set.of(flags), Map.of(), Progress.NONE), opened -> {})
        .streams()
        .get(0);
  }

  /** Syncs, and gives the counts of new, updated, orphaned, returned and deleted rows. */
  List<Long> counts(Flag... flags) {
    return counts(sync(flags));
  }

  static List<Long> counts(StreamResult result) {
    assertThat(result.error()).isNull();
    return List.of(
        result.added(), result.updated(), result.orphaned(), result.returned(), result.deleted());
  }

  @Override
  public void close() {
    engine.close();
  }
}
