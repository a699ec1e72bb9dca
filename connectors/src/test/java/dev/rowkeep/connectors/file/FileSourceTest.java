package dev.rowkeep.connectors.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.testkit.FakeSourceContext;
import dev.rowkeep.testkit.RecordingSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSourceTest {
  @TempDir Path folder;
  private final RecordingSink sink = new RecordingSink();

  private void append(String text) {
    try {
      Files.writeString(
          folder.resolve("a.csv"), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads a.csv while another program adds a line, the first time that the source calls {@code
   * moment}.
   */
  private void readWithLineAddedAt(String moment) {
    AtomicBoolean added = new AtomicBoolean();
    SourceContext plain = new FakeSourceContext(folder);
    Object context =
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {SourceContext.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals(moment) && !added.getAndSet(true)) {
                append("2\n");
              }
              return method.invoke(plain, arguments);
            });
    Source source =
        new FileConnector()
            .open(
                new SourceConfig(folder.resolve("a.csv").toString(), Map.of()),
                (SourceContext) context);
    append("id\n1\n");
    source.read(ReadRequest.all(StreamInfo.LONE), sink);
  }

  @Test
  void aFileStillBeingSavedIsWaitedForAndLaterWritesDoNotReachTheRead() {
    readWithLineAddedAt("progress");
    append("3\n");

    assertThat(sink.files().get(0).path()).hasContent("id\n1\n2\n");
  }

  @Test
  void aFileThatChangesDuringTheReadFailsIt() {
    assertThatThrownBy(() -> readWithLineAddedAt("newSpoolFile"))
        .hasMessageContaining("being written");
    assertThat(sink.files()).isEmpty();
  }
}
