package dev.rowkeep.engine.manage.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.sync.plan.HandEdit;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ColumnType;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DetachedTest extends StoreContract {
  private Detached tables;

  @BeforeEach
  void mirrorWithAnOrphanAndAMissingColumn() {
    tables = bench.engine.detached();
    data.set("id,price,note", "1,4.50,a", "2,6.00,b", "3,7.25,c");
    bench.mirror("id");
    data.set("id,price", "2,6.00", "3,7.25");
    bench.sync();
  }

  @Test
  void rowsKeepTheirIdsOrphansBecomeRowsAndTheSourceIsNeverReadAgain() {
    List<Long> ids = bench.ids();
    assertThat(tables.detach("t").rows()).isEqualTo(3);
    assertThat(bench.live()).containsExactly("2,6.00,b", "3,7.25,c", "1,4.50,a");
    assertThat(bench.ids()).isEqualTo(ids);
    Statuses.ConnectionStatus status = bench.engine.statuses().of("t");
    assertThat(status.status()).isEqualTo(Statuses.State.DETACHED);
    assertThat(status.schedule()).isEqualTo("manual");
    assertThat(status.streams().get(0).warnings()).isEmpty();
    assertThatThrownBy(() -> bench.sync()).hasMessageContaining("detached");
    assertThatThrownBy(() -> bench.edit(StreamEdit.NONE.withTurnOn(List.of("data"))))
        .hasMessageContaining("detached");
  }

  @Test
  void theOtherStreamsOfItsConnectionGoOn() {
    bench.origin.sheet("other").set("a", "1");
    bench.engine.connections().discover("t", bench.caller);
    bench.edit(StreamEdit.NONE.withTurnOn(List.of("other")));
    tables.detach("t/data");
    assertThat(bench.run(null).streams()).extracting(StreamResult::stream).containsExactly("other");
    assertThat(tables.addRow("t/data", Map.of("id", "9")).rows()).isEqualTo(4);
  }

  @Test
  void aConnectedTableRefusesEveryEdit() {
    List<Runnable> edits =
        List.of(
            () -> tables.addRow("t", Map.of("id", "9")),
            () -> tables.updateRow("t", 2, Map.of("price", "1")),
            () -> tables.deleteRows("t", List.of(2L)),
            () -> tables.addColumn("t", "more"),
            () -> tables.deleteColumn("t", "note"),
            () -> importRows("id\n9\n"));
    edits.forEach(
        edit -> assertThatThrownBy(edit::run).hasMessageContaining("belong to its origin"));
    assertThat(bench.live()).containsExactly("2,6.00,b", "3,7.25,c");
  }

  @Test
  void cellsRowsAndColumnsCanBeEdited() {
    tables.detach("t");
    tables.addColumn("t", "Due");
    assertThat(
            tables
                .updateRow("t", 3, Map.of("price", "7.125", "note", "", "due", "2024-02-29"))
                .updated())
        .isEqualTo(1);
    assertThat(tables.addRow("t", Map.of("id", "9", "note", "it's'); --")).firstNewId())
        .isEqualTo(4);
    assertThat(tables.deleteRows("t", List.of(2L)).deleted()).isEqualTo(1);
    assertThatThrownBy(() -> tables.updateRow("t", 2, Map.of("id", "2")))
        .hasMessageContaining("no row with the id 2");
    assertThat(importRows("NOTE;id;shop\nx;10;north\n").added()).isEqualTo(1);
    assertThat(bench.live())
        .containsExactly("3,7.125,,2024-02-29,", "1,4.50,a,,", "9,,it's'); --,,", "10,,x,,north");
    tables.deleteColumn("t", "shop");
    tables.deleteColumn("t", "price");
    tables.addColumn("t", "price");
    assertThat(bench.live()).containsExactly("3,,2024-02-29,", "1,a,,", "9,it's'); --,,", "10,x,,");
    assertThat(bench.engine.columns().list("t"))
        .extracting(Columns.Listed::type)
        .startsWith(ColumnType.INTEGER, ColumnType.TEXT, ColumnType.DATE);
    assertThat(bench.query("SELECT cells FROM rowkeep.row_history"))
        .anyMatch(cells -> cells != null && cells.contains("north"));
  }

  private HandEdit.Result importRows(String csv) {
    return tables.importRows(
        "t",
        "more.csv",
        new java.io.ByteArrayInputStream(csv.getBytes(StandardCharsets.UTF_8)),
        Map.of());
  }
}
