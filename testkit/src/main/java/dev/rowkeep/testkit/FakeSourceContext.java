package dev.rowkeep.testkit;

import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Lends a source a scratch folder and a client for loopback origins. */
public record FakeSourceContext(Path folder, Progress progress, Map<String, String> choices)
    implements SourceContext {
  public FakeSourceContext(Path folder, Progress progress) {
    this(folder, progress, new ConcurrentHashMap<>());
  }

  public FakeSourceContext(Path folder) {
    this(folder, Progress.NONE);
  }

  @Override
  public Http http() {
    return LoopbackHttp.SHARED;
  }

  @Override
  public Path newSpoolFile() {
    return folder.resolve(UUID.randomUUID().toString());
  }

  @Override
  public List<StreamInfo> streamsIn(SpooledFile file) {
    return List.of(StreamInfo.sheet(StreamInfo.LONE));
  }

  @Override
  public Path home() {
    return folder;
  }

  @Override
  public void replaceSetting(String name, String value) {
    throw new AssertionError("This source was not expected to replace a setting.");
  }

  @Override
  public Optional<String> settled(String name) {
    return Optional.ofNullable(choices.get(name)).filter(value -> !value.isEmpty());
  }

  @Override
  public void settle(String name, String value) {
    choices.put(name, value);
  }

  @Override
  public void log(String text) {}

  @Override
  public void hide(String secret) {}

  @Override
  public Clock clock() {
    return Clock.systemUTC();
  }
}
