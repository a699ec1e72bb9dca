package dev.rowkeep.engine.sync.shortcut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.connection.StreamSettings;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.fixture.OnBothStores;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.Mode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

/** Which of a remote folder's files a sync fetches, and what it keeps of them. */
@OnBothStores
class FetchedFilesTest {
  @Parameter StoreKind kind;
  @TempDir Path home;

  private final ScriptedFolder folder = new ScriptedFolder();
  private Workbench bench;

  @BeforeEach
  void open() {
    bench = new Workbench(kind, home, folder);
    folder.put("mon", "id,v\n1,a\n2,secret\n", 1);
    folder.put("tue", "id,v\n1,b\n3,b\n", 2);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void aMirrorFetchesWhatIsNewOrChanged() throws IOException {
    folder.connect(bench, Map.of(), Workbench.choose(Mode.MIRROR, null, "id"));
    assertThat(fetched()).containsExactly("mon", "tue");
    assertThat(fetched()).isEmpty();
    folder.put("wed", "id,v\n1,c\n3,c\n", 3);
    assertThat(fetched(Flag.DRY_RUN)).containsExactly("wed");
    assertThat(fetched()).containsExactly("wed");
    folder.put("wed", "id,v\n1,d\n3,d\n", 3);
    assertThat(fetched()).containsExactly("wed");

    folder.files.remove("wed");
    assertThat(fetched()).hasSize(kind == StoreKind.POSTGRESQL ? 2 : 0);
    assertThat(bench.live()).containsExactly("2,secret,mon", "1,b,tue", "3,b,tue");
    bench.engine.undos().undo("t", null);
    for (Path copy : cacheFiles()) {
      Files.writeString(copy, "id,v\n9,damaged\n");
    }
    assertThat(fetched()).containsExactly("mon", "tue");
    assertThat(bench.live()).containsExactly("2,secret,mon", "1,b,tue", "3,b,tue");

    folder.files.remove("mon");
    assertThat(fetched()).isEmpty();
    assertThat(cacheFiles()).noneMatch(FetchedFilesTest::holdsTheSecret);
    bench.engine.purges().purge("t", List.of());
    assertThat(cacheFiles()).isEmpty();
  }

  @Test
  void noCopyIsKeptOfAFileWithPrivateCells() throws IOException {
    StreamSettings settings = StreamSettings.NONE.with(Treatment.HASH, List.of("v"));
    folder.connect(
        bench, Map.of(), Workbench.choose(Mode.MIRROR, null, "id").withSettings(settings));
    fetched();
    folder.put("wed", "id,v\n4,secret", 3);

    assertThat(fetched()).containsExactly("wed");
    assertThat(cacheFiles()).isNotEmpty().noneMatch(FetchedFilesTest::holdsTheSecret);
    assertThat(bench.live()).hasSize(4).noneMatch(line -> line.contains("secret"));
  }

  @Test
  void appendKnowsItsFilesWithoutACache() {
    folder.connect(bench, Map.of(), Workbench.choose(Mode.APPEND, null));
    fetched();
    Folders.delete(home.resolve("cache"));
    folder.put("copy", folder.files.get("mon").text(), 3);

    assertThat(fetched()).containsExactly("copy");
    assertThat(fetched()).isEmpty();
    assertThat(bench.live()).hasSize(4);
  }

  private List<String> fetched(Flag... flags) {
    folder.fetched.clear();
    assertThat(bench.sync(flags).error()).isNull();
    return folder.fetched;
  }

  private List<Path> cacheFiles() throws IOException {
    try (Stream<Path> all = Files.walk(home.resolve("cache"))) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  private static boolean holdsTheSecret(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1).contains("secret");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
