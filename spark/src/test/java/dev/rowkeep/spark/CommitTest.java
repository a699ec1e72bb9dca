package dev.rowkeep.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Handover;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SourceConfig;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a sync commits to Iceberg, and what happens when others or faults get in its way. */
class CommitTest {
  private static final String TABLE = "t__data";

  @TempDir Path home;
  private Path file;
  private LakeBench bench;
  private PlainIceberg iceberg;
  private Runnable beforePublishing = () -> {};
  private Runnable afterPublishing = () -> {};

  @BeforeEach
  void open() throws IOException {
    file = LakeBench.write(home.resolve("rows.csv"), "id,v\n1,a\n2,b\n3,c\n");
    bench = LakeBench.inProcess(home, Map.of(), this::watched);
    iceberg = PlainIceberg.inHome(home);
  }

  @AfterEach
  void close() {
    bench.close();
    iceberg.close();
  }

  @Test
  void aSmallChangeIsOneSmallSnapshotAndUpkeepFoldsItInOnceADay() throws IOException {
    mirror();
    iceberg.table(TABLE).updateProperties().set("history.expire.max-snapshot-age-ms", "1").commit();
    LakeBench.write(file, "id,v\n1,A\n2,b\n3,c\n");
    assertThat(bench.counts()).containsExactly(0L, 1L, 0L, 0L, 0L);

    Table table = iceberg.table(TABLE);
    assertThat(table.snapshots()).hasSize(2);
    assertThat(table.currentSnapshot().summary())
        .containsEntry("added-records", "1")
        .containsEntry("added-position-deletes", "1")
        .doesNotContainKey("deleted-data-files");

    bench.now = bench.now.plus(Duration.ofDays(1));
    StreamResult tidied = bench.sync();
    assertThat(tidied.warnings()).isEmpty();
    assertThat(iceberg.table(TABLE).snapshots())
        .singleElement()
        .extracting(Snapshot::summary)
        .satisfies(
            now ->
                assertThat(now)
                    .containsEntry("total-records", "3")
                    .containsEntry("total-delete-files", "0"));
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);
    assertThat(iceberg.table(TABLE).snapshots()).hasSize(1);
    assertThat(iceberg.lines(TABLE)).containsExactly("1,A", "2,b", "3,c");
  }

  @Test
  void aRunThatIsTakenUpAfterItsCommitDoesNotAppendAgain() {
    bench.connect(file, Map.of(), Workbench.choose(Mode.APPEND, null));
    long run = bench.engine.scheduler().queue("t", null, Set.of());
    afterPublishing =
        () -> {
          throw new ThreadDeath();
        };
    assertThatThrownBy(() -> carryOut(run)).isInstanceOf(ThreadDeath.class);
    assertThat(bench.engine.statuses().of("t").rows()).isZero();

    afterPublishing = () -> {};
    assertThat(LakeBench.counts(carryOut(run))).startsWith(3L);
    assertThat(iceberg.lines(TABLE)).hasSize(3);
    assertThat(bench.engine.statuses().of("t").rows()).isEqualTo(3);
  }

  @Test
  void aPlanIsNeverCommittedOverAnothersCommitAndARollbackIsMadeGood() throws IOException {
    mirror();
    long first = iceberg.table(TABLE).currentSnapshot().snapshotId();
    LakeBench.write(file, "id,v\n1,A\n2,b\n3,c\n4,d\n");
    bench.counts();
    LakeBench.write(file, "id,v\n1,A\n2,B\n3,c\n4,d\n");
    beforePublishing = () -> iceberg.table(TABLE).manageSnapshots().rollbackTo(first).commit();

    assertThat(bench.sync().error().message()).contains("Something else changed");
    assertThat(iceberg.lines(TABLE)).containsExactly("1,a", "2,b", "3,c");

    beforePublishing = () -> {};
    LakeBench.write(file, "id,v\n1,A\n2,b\n3,c\n4,d\n");
    StreamResult repaired = bench.sync();
    assertThat(LakeBench.counts(repaired)).containsExactly(1L, 1L, 0L, 0L, 0L);
    assertThat(repaired.rows()).isEqualTo(4);
    assertThat(iceberg.rows(TABLE)).extracting(row -> row.get("_rk_id")).doesNotContain("4");
  }

  @Test
  void onlyItsOwnConnectionWritesOrDropsATable() {
    mirror();
    assertThatThrownBy(
            () ->
                bench
                    .engine
                    .exports()
                    .rows(
                        Export.of("t", RowsQuery.State.LIVE),
                        ExportFormat.CSV,
                        OutputStream.nullOutputStream()))
        .hasMessageContaining("are in Iceberg");
    assertThat(bench.engine.configuration().export()).contains("spark");
    Connections.Edit toLocal = Connections.Edit.NONE.withSettings(Map.of("engine", "local"));
    assertThatThrownBy(
            () -> bench.engine.connections().edit("t", toLocal, new Caller(home, Map.of())))
        .hasMessageContaining("engine cannot change");

    bench.engine.removals().remove("t", Removals.Tables.KEEP);
    bench.connect(file, Map.of(), StreamEdit.NONE);
    assertThat(bench.sync().error().code()).isEqualTo(ErrorCode.ALREADY_EXISTS);
    assertThat(iceberg.lines(TABLE)).hasSize(3);

    iceberg.catalog().dropTable(IcebergTable.identifier(TABLE));
    bench.counts();
    iceberg.catalog().dropTable(IcebergTable.identifier(TABLE));
    assertThat(bench.sync().error().code()).isEqualTo(ErrorCode.NOT_FOUND);
    assertThat(bench.counts(Flag.FORCE)).startsWith(3L);
    bench.engine.removals().remove("t", Removals.Tables.DROP);
    assertThat(iceberg.has(TABLE)).isFalse();
  }

  @Test
  void aCommitWhoseReplyARestCatalogLosesCountsOnce(@TempDir Path otherHome) throws IOException {
    try (RestCatalog rest = new RestCatalog(iceberg.catalog(), "catalog-token");
        LakeBench remote =
            LakeBench.inProcess(
                otherHome,
                Map.of(
                    "ROWKEEP_ICEBERG_CATALOG",
                    rest.address(),
                    "ROWKEEP_ICEBERG_TOKEN",
                    "catalog-token"),
                lake -> lake)) {
      remote.connect(file, Map.of(), Workbench.choose(Mode.APPEND, null));
      assertThat(remote.counts()).startsWith(3L);
      LakeBench.write(file, "id,v\n4,d\n5,e\n6,f\n");
      rest.loseNextReplyToACommit();

      StreamResult second = remote.sync();

      assertThat(rest.lostReplies()).isEqualTo(1);
      assertThat(LakeBench.counts(second)).startsWith(3L);
      assertThat(second.rows()).isEqualTo(6);
      assertThat(iceberg.lines(TABLE)).hasSize(6);
    }
  }

  private void mirror() {
    bench.connect(file, Map.of(), Workbench.choose(Mode.MIRROR, null, "id"));
    assertThat(bench.counts()).startsWith(3L);
  }

  /** As a worker does with a queued run. */
  private StreamResult carryOut(long run) {
    Engine engine = bench.engine;
    Connection connection = engine.store().read(sql -> ConnectionRecords.get(sql, "t"));
    try (Spool spool = Spool.open(home);
        GuardedHttp http = new GuardedHttp(engine.settings());
        OpenSource source =
            new Handover(connection, new SourceConfig(file.toString(), Map.of()), List.of())
                .open(
                    dev.rowkeep.connectors.BuiltInConnectors.all(),
                    engine.settings(),
                    http,
                    spool)) {
      SyncRequest request = new SyncRequest("t", null, Set.of(), Map.of(), Progress.NONE);
      return engine.syncs().carryOut(run, connection, source, request, sql -> {}).streams().get(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Lake watched(Lake lake) {
    return (Lake)
        Proxy.newProxyInstance(
            Lake.class.getClassLoader(),
            new Class<?>[] {Lake.class},
            (proxy, method, arguments) -> {
              boolean publishes = method.getName().equals("publish");
              try {
                if (publishes) {
                  beforePublishing.run();
                }
                Object result = method.invoke(lake, arguments);
                if (publishes) {
                  afterPublishing.run();
                }
                return result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
