package dev.rowkeep.engine.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.Book;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.SourceConfig;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenamedTabTest {
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path home) {
    bench = new Workbench(StoreKind.EMBEDDED, home);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  private static byte[] book(String value, String... tabs) {
    return new Book("id|v", "1|" + value).inTabs(tabs).bytes();
  }

  private void connect(byte[] file) {
    String source = bench.engine.uploads().save("list", new ByteArrayInputStream(file)).source();
    StreamEdit keyed = StreamEdit.NONE.withKey(List.of("id"));
    bench
        .engine
        .connections()
        .add(
            new Connections.Addition("t", new SourceConfig(source, Map.of()), null, keyed),
            bench.caller,
            null);
    bench.sync();
  }

  private StreamResult save(byte[] file) {
    bench.engine.uploads().replace("t", "list", new ByteArrayInputStream(file), "", bench.caller);
    return bench.sync();
  }

  private List<String> streams() {
    return bench.engine.connections().streams("t").stream()
        .map(stream -> stream.name() + " " + stream.on())
        .toList();
  }

  @Test
  void theOnlyStreamFollowsItsFile() {
    connect("id,v\n1,a\n".getBytes(UTF_8));
    List<Long> ids = bench.ids();

    for (byte[] file :
        List.of(
            book("b", "Sheet1"),
            book("c", "People"),
            "id,v\n1,d\n".getBytes(UTF_8),
            book("e", "Staff"))) {
      StreamResult result = save(file);
      assertThat(result.updated()).isOne();
      assertThat(result.table()).isEqualTo("raw.t__data");
      assertThat(streams()).containsExactly("data true");
    }
    assertThat(bench.ids()).isEqualTo(ids);
    assertThat(bench.run("Staff").streams().get(0).outcome()).isEqualTo(Outcome.UNCHANGED);
  }

  @Test
  void itStaysOnItsRenamedTabWhenOthersJoinIt() {
    connect(book("a", "Sheet1"));
    save(book("b", "People"));

    assertThat(save(book("c", "Notes", "People")).updated()).isOne();
    assertThat(streams()).containsExactly("Sheet1 true", "Notes false");
    assertThat(save(book("d", "Sheet1", "Notes", "People")).updated()).isOne();
    assertThat(streams()).containsExactly("People true", "Notes false", "Sheet1 false");
  }

  @Test
  void nothingIsGuessedAmongSeveralTabs() {
    connect(book("a", "Sheet1"));

    for (byte[] file : List.of(book("b", "North", "South"), book("b", "East"))) {
      assertThat(save(file).error().code()).isEqualTo(ErrorCode.STREAM_GONE);
    }
    assertThat(bench.query("SELECT v FROM raw.t__sheet1")).containsExactly("a");
  }

  @Test
  void otherSourcesAreNotFollowed() {
    bench.origin.data().set("id", "1");
    bench.mirror();
    bench.origin.drop("data");
    bench.origin.sheet("other").set("id", "2");

    assertThat(bench.sync().error().code()).isEqualTo(ErrorCode.STREAM_GONE);
  }
}
