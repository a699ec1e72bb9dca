package dev.rowkeep.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.OnBothStores;
import dev.rowkeep.engine.fixture.PlainOrigin;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SourceConfig;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

/** What becomes of a column when no JSON record has its field. */
@OnBothStores
class JsonFieldsTest {
  @Parameter StoreKind kind;

  private Workbench bench;
  private String records = "[]";

  @BeforeEach
  void connect(@TempDir Path home) {
    PlainOrigin origin =
        new PlainOrigin("records") {
          @Override
          public ReadResult read(ReadRequest request, Sink sink) {
            sink.json(records.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
            return ReadResult.DONE;
          }
        };
    bench = new Workbench(kind, home, origin);
    SourceConfig source = new SourceConfig("records:", Map.of());
    bench
        .engine
        .connections()
        .add(
            new Connections.Addition("t", source, null, StreamEdit.NONE.withKey(List.of("k"))),
            bench.caller,
            null);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  private List<String> sync(String json) {
    records = json;
    assertThat(bench.sync().error()).isNull();
    return bench.live();
  }

  private List<String> missing() {
    return bench.table().columns().stream().filter(Column::isMissing).map(Column::origin).toList();
  }

  @Test
  void aFieldUnderAParentThatIsGoneIsNull() {
    for (String gone : List.of("null", "{}")) {
      sync("[{'k':1,'owner':{'login':'ann'}}]");
      assertThat(sync("[{'k':1,'owner':" + gone + "}]")).containsExactly("1,");
      assertThat(missing()).isEmpty();
    }
  }

  @Test
  void anOptionalFieldThatTheLastRecordDropsIsNull() {
    sync("[{'k':1,'sale':'5'},{'k':2}]");
    sync("[{'k':1,'sale':'5'},{'k':2,'sale':'6'}]");
    assertThat(sync("[{'k':1},{'k':2}]")).containsExactly("1,", "2,");
    assertThat(missing()).isEmpty();
  }

  @Test
  void aFieldThatEveryRecordHadGoesMissingAndKeepsItsValues() {
    sync("[{'k':1,'price':'5'},{'k':2,'price':null}]");
    assertThat(sync("[{'k':1},{'k':2}]")).containsExactly("1,5", "2,");
    assertThat(missing()).containsExactly("price");
  }

  @Test
  void textThatDoesNotFitAJsonColumnKeepsItsSpaces() {
    sync("[{'k':1,'v':'[1, 2]'},{'k':2,'v':'not known yet'}]");
    bench.engine.columns().edit("t", "v", Columns.Edit.NONE.withType(ColumnType.JSON));
    assertThat(bench.live()).containsExactly("1,[1,2]", "2,not known yet");
  }
}
