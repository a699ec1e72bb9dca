package dev.rowkeep.engine.sync.shortcut;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A remote folder in memory, which notes each file that is fetched from it. */
final class ScriptedFolder implements Connector {
  record Saved(String text, Instant modified, int version) {}

  final Map<String, Saved> files = new TreeMap<>();
  final List<String> fetched = new ArrayList<>();
  private int versions;

  void put(String name, String text, long day) {
    files.put(name, new Saved(text, Instant.EPOCH.plus(Duration.ofDays(day)), ++versions));
  }

  /** Makes the connection "t" to it. */
  void connect(Workbench bench, Map<String, String> settings, StreamEdit choices) {
    bench
        .engine
        .connections()
        .add(
            new Connections.Addition("t", new SourceConfig("folder:", settings), null, choices),
            bench.caller,
            null);
  }

  @Override
  public String kind() {
    return "folder";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().equals("folder:");
  }

  @Override
  public List<Setting> settings() {
    return List.of();
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    return new Source() {
      @Override
      public List<StreamInfo> discover() {
        return List.of(StreamInfo.sheet(StreamInfo.LONE));
      }

      @Override
      public ReadResult read(ReadRequest request, Sink sink) {
        List<ListedFile> listed = new ArrayList<>();
        files.forEach(
            (name, saved) ->
                listed.add(
                    new ListedFile(
                        name,
                        saved.modified(),
                        "v" + saved.version(),
                        true,
                        () -> fetch(name, saved, context.newSpoolFile()))));
        sink.files("the folder", FileChoice.of(config).among(listed));
        return ReadResult.DONE;
      }
    };
  }

  private SpooledFile fetch(String name, Saved saved, Path copy) {
    fetched.add(name);
    try {
      return new SpooledFile(Files.writeString(copy, saved.text()), name, null, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
