package dev.rowkeep.engine.manage.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.StreamPicker.Pick;
import dev.rowkeep.engine.manage.edit.TableSettings;
import dev.rowkeep.engine.manage.status.Freshness;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Connecting what was previewed, choosing streams, and a table's settings. */
class SetupTest extends StoreContract {
  private static final SourceConfig SOURCE = new SourceConfig("scripted:", Map.of());

  @Test
  void streamsStayOffUntilACompleteChoiceIsSaved() {
    data.set("id,at", "1,1");
    bench.origin.sheet("notes").set("text", "hi");
    assertThat(bench.engine.previews().preview(SOURCE, bench.caller).needsPicker()).isTrue();
    bench.origin.sheet("after-the-preview").set("a", "1");
    bench.engine.previews().connect("t", SOURCE, "manual", List.of(), bench.caller);

    StreamPicker picker = bench.engine.streamPicker();
    List<StreamChoice> streams = picker.start("t").streams();
    assertThat(streams).hasSize(2).allMatch(StreamChoice::on);
    long id = StreamChoice.named(streams, "data").id();
    assertThatThrownBy(
            () ->
                picker.save(
                    "t", List.of(new Pick(id, true, Workbench.choose(Mode.OVERWRITE_DEDUP, "at")))))
        .hasMessageContaining("1 stream needs a key");
    assertThat(bench.engine.statuses().of("t").status()).isEqualTo(Statuses.State.NEEDS_STREAMS);

    picker.save(
        "t", List.of(new Pick(id, true, Workbench.choose(Mode.OVERWRITE_DEDUP, "at", "id"))));
    assertThat(bench.engine.statuses().of("t").streams().get(0).cursor()).isEqualTo("at");
    picker.save("t", List.of(new Pick(id, true, StreamEdit.NONE.withCursor(""))));
    assertThat(bench.engine.statuses().of("t").streams().get(0).cursor()).isNull();
    assertThat(bench.origin.requests()).isEmpty();
    assertThatThrownBy(
            () -> bench.engine.previews().connect("T", SOURCE, "1h", List.of(), bench.caller))
        .hasMessageContaining("exists");
  }

  @Test
  void aFetchedColumnThatIsUntickedArrivesHiddenAndDisturbsNoKeylessRow() {
    data.set("name,town", "Ann,Ulm", "Bo,Ulm");
    bench.mirror();
    List<Long> ids = bench.ids();
    data.set("name,town,pay,age", "Ann,Ulm,9,30", "Bo,Ulm,8,40");

    TableSettings settings = bench.engine.tableSettings();
    List<String> headers =
        settings.fetch("t", "data", null, bench.caller).columns().stream()
            .map(Column::origin)
            .toList();
    assertThat(bench.engine.columns().list("t")).hasSize(2);
    settings.update(
        "t",
        "data",
        new TableSettings.Update(SOURCE, headers, Map.of("pay", false, "town", false)),
        bench.caller);
    assertThat(bench.engine.statuses().of("t").streams().get(0).warnings())
        .noneMatch(warning -> warning.code().equals("column-missing"));

    assertThat(bench.sync().orphaned()).isZero();
    assertThat(bench.ids()).isEqualTo(ids);
    assertThat(bench.engine.columns().list("t"))
        .extracting(
            column -> column.name() + " " + column.visible() + " " + Slugs.of(column.type()))
        .containsExactly(
            "name true text", "town false text", "pay false integer", "age true integer");
  }

  @Test
  void aFailedSyncLeavesTheTimeOfTheLastGoodOne() {
    data.set("id", "1");
    bench.mirror("id");
    Instant good = bench.now();
    bench.advance(Duration.ofHours(1));
    data.failAfterRows = 0;
    bench.sync();
    assertThat(bench.engine.statuses().freshness(bench.engine.tableSettings().table("t", "data")))
        .isEqualTo(new Freshness(bench.now(), good));
  }
}
