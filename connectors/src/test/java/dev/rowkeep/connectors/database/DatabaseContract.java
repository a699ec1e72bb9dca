package dev.rowkeep.connectors.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Split;
import dev.rowkeep.spi.StreamFacts;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import dev.rowkeep.testkit.FakeSourceContext;
import dev.rowkeep.testkit.RecordingSink;
import dev.rowkeep.testkit.SourceContract;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds for every kind of database: discovery, snapshots and the traps of cursors. */
abstract class DatabaseContract extends SourceContract {
  @TempDir Path folder;
  final Map<String, String> settings = new HashMap<>();
  private @Nullable String state;

  abstract String address();

  abstract Connection connect() throws SQLException;

  /** A zone-less timestamp type that keeps microseconds. */
  abstract String timestampType();

  /** An expression over {@code id} that fails when that is 3. */
  abstract String failsAtThree();

  @Override
  protected Origin originWith(List<@Nullable String> values) throws SQLException {
    run("CREATE TABLE t (v VARCHAR(100))");
    try (Connection connection = connect();
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
      for (String value : values) {
        insert.setString(1, value);
        insert.execute();
      }
    }
    return new Origin(open(), "t", "v");
  }

  @Override
  protected Origin originThatBreaksMidway() {
    createNumbers(5);
    run("CREATE VIEW broken AS SELECT " + failsAtThree() + " AS v FROM t");
    return new Origin(open(), "broken", "v");
  }

  @Test
  void discoveryGivesColumnsKeyModesAndACursor() {
    run(
        "CREATE TABLE t (a INT NOT NULL, b VARCHAR(9) NOT NULL, created_at %1$s, updated_at %1$s, PRIMARY KEY (b, a))"
            .formatted(timestampType()),
        "CREATE VIEW v AS SELECT a, created_at FROM t");
    try (Source source = open()) {
      List<StreamInfo> streams = source.discover();
      assertThat(streams).extracting(StreamInfo::name).containsExactly("t", "v");
      StreamInfo table = streams.get(0);
      assertThat(table.fields())
          .hasSize(4)
          .startsWith(new Field("a", ColumnType.INTEGER), new Field("b", ColumnType.TEXT));
      assertThat(table.key()).containsExactly("b", "a");
      assertThat(table.modes())
          .startsWith(Mode.OVERWRITE)
          .containsAll(EnumSet.complementOf(EnumSet.of(Mode.LOG)));
      assertThat(table.cursor()).isEqualTo("updated_at");
      assertThat(streams.get(1).key()).isEmpty();
      assertThat(streams.get(1).cursor()).isNull();
    }
  }

  @Test
  void factsGiveForeignKeysAndTheColumnsThatIndexesStartWith() {
    run(
        "CREATE TABLE p (id INT PRIMARY KEY)",
        "CREATE TABLE t (a INT, b INT, c INT, FOREIGN KEY (c) REFERENCES p (id))",
        "CREATE INDEX both_columns ON t (b, a)",
        "INSERT INTO t VALUES (1, 1, NULL)");
    try (Source source = discovered()) {
      StreamFacts facts = source.facts().get("t");
      assertThat(facts.references()).containsExactly("p");
      assertThat(facts.indexed()).contains("b").doesNotContain("a");
      assertThat(facts.isEmpty()).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({"INT, '', 4", "VARCHAR(20), it''s ü, 4"})
  void partsHoldEachRowOnceAndAnotherSourceCanReadThem(String keyType, String prefix, int parts) {
    run("CREATE TABLE t (id %s NOT NULL, n INT NOT NULL, PRIMARY KEY (id, n))".formatted(keyType));
    String start = prefix.replace("'", "''");
    IntStream.range(0, 10)
        .forEach(i -> run("INSERT INTO t VALUES ('%s%d', %d)".formatted(start, i * 7, i)));
    settings.put("part-rows", "3");
    List<@Nullable String> read = new ArrayList<>();
    try (Source source = discovered()) {
      Split split = source.split(ReadRequest.all("t"), warning -> {}).orElseThrow();
      assertThat(split.parts()).hasSize(parts);
      for (String part : split.parts()) {
        try (Source other = discovered()) {
          RecordingSink sink = new RecordingSink();
          other.readPart(ReadRequest.all("t"), part, sink);
          read.addAll(sink.cells("n"));
        }
      }
    }
    assertThat(read).hasSize(10).doesNotHaveDuplicates();
  }

  @Test
  void streamsShareOneSnapshot() {
    createNumbers(2);
    run("CREATE TABLE u (id INT)");
    try (Source source = discovered()) {
      assertThat(read(source, "t").cells("id")).hasSize(2);
      run("INSERT INTO u VALUES (1)");
      assertThat(read(source, "u").cells("id")).isEmpty();
    }
  }

  @Test
  void aFailedStreamLeavesTheNextWhole() {
    try (Source source = originThatBreaksMidway().source()) {
      source.discover();
      assertFails(ErrorCode.SOURCE_ERROR, "broken", () -> read(source, "broken"));
      assertThat(read(source, "t").cells("id")).hasSize(5);
    }
  }

  @Test
  void aReadStoppedByItsCallerLeavesTheNextWhole() {
    createNumbers(9000);
    AtomicBoolean stop = new AtomicBoolean(true);
    Progress progress =
        new Progress() {
          @Override
          public void bytes(long done, long total) {}

          @Override
          public void rows(long more) {
            if (more > 0 && stop.getAndSet(false)) {
              throw new RowkeepException(ErrorCode.CANCELLED, "Stopped.", "Sync again.");
            }
          }
        };
    try (Source source = open(address(), new FakeSourceContext(folder, progress))) {
      source.discover();
      assertFails(ErrorCode.CANCELLED, "Stopped", () -> read(source, "t"));
      assertThat(read(source, "t").cells("id")).hasSize(9000);
    }
  }

  @Test
  void keysAreListedAlone() {
    createTimes("2024-01-01 10:00:00.25");
    RecordingSink keys = new RecordingSink();
    try (Source source = discovered()) {
      source.read(new ReadRequest("t", Extent.KEYS, List.of("c", "id"), "c", null), keys);
    }
    assertThat(keys.received()).containsExactly(List.of("2024-01-01 10:00:00.25", "1"));
  }

  @Test
  void tiesLateRowsAndBlankCursorsAreReadAndOldRowsAreNot() {
    createTimes("2024-01-01 08:00:00", "2024-01-01 10:00:00.000001");
    assertThat(sync()).containsExactly(1, 2);
    run(
        "INSERT INTO t VALUES (3, '2024-01-01 10:00:00.000001'), (4, '2024-01-01 09:50:00'),"
            + " (5, NULL), (6, '0001-01-01 00:00:00')");
    assertThat(sync()).containsExactly(2, 3, 4, 5, 6);
  }

  @Test
  void withoutALookBackAMicrosecondStillCounts() {
    settings.put("look-back-minutes", "0");
    createTimes("2024-01-01 08:00:00", "2024-01-01 10:00:00.999998");
    sync();
    run(
        "INSERT INTO t VALUES (3, '2024-01-01 10:00:00.999998'), (4, '2024-01-01 10:00:00.999999')");
    assertThat(sync()).containsExactly(2, 3, 4);
  }

  @Test
  void aFarFutureValueDoesNotStallTheCursor() {
    createTimes("2023-01-01 00:00:00", "2024-01-01 00:00:00", "9999-12-31 00:00:00");
    sync();
    run("INSERT INTO t VALUES (4, '2024-01-02 00:00:00')");
    assertThat(sync()).containsExactly(2, 3, 4);
  }

  @Test
  void zonelessTimesFromAnyZoneAreCaught() {
    LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC).withNano(0);
    createTimes(Cells.timestamp(now.minusDays(2)), Cells.timestamp(now.minusHours(1)));
    sync();
    run("INSERT INTO t VALUES (3, '" + Cells.timestamp(now.minusHours(10)) + "')");
    assertThat(sync()).contains(3);
  }

  @Test
  void aDateCursorReadsItsDayAndTheOneBefore() {
    run(
        "CREATE TABLE t (id INT, c DATE)",
        "INSERT INTO t VALUES (1, '2024-02-01'), (2, '2024-03-01')");
    sync();
    run("INSERT INTO t VALUES (3, '2024-03-01'), (4, '2024-02-29')");
    assertThat(sync()).containsExactly(2, 3, 4);
  }

  @Test
  void aNumberCursorLooksBackAndIgnoresHugeValues() {
    createNumbers(3000);
    run("DELETE FROM t WHERE id = 2500", "UPDATE t SET c = 9223372036854775807 WHERE id <= 1100");
    sync();
    run("INSERT INTO t VALUES (2500, 2500), (3001, 3001), (3002, NULL)");
    assertThat(sync()).contains(2500, 3001, 3002).doesNotContain(1101, 1900);
  }

  @Test
  void timesKeptAsTextAreCaughtWhateverTheirOffset() {
    run(
        "CREATE TABLE t (id INT, c VARCHAR(40))",
        "INSERT INTO t VALUES (1, '2023-06-01T00:00:00Z'), (2, '2024-01-02T08:00:00+14:00')");
    sync();
    run("INSERT INTO t VALUES (3, '2024-01-01 07:00:00-12:00')");
    assertThat(sync()).containsExactly(2, 3);
  }

  @ParameterizedTest
  @CsvSource({"9,10", "12/31/2023,01/01/2024", "b'--,a"})
  void textThatDoesNotSortByTimeIsReadWhole(String earlier, String later) {
    settings.putAll(Map.of("look-back-rows", "0", "step-rows", "1"));
    run("CREATE TABLE t (id INT, c VARCHAR(40))");
    run("INSERT INTO t VALUES (1, " + Statements.quote(earlier, "'") + ")");
    sync();
    run("INSERT INTO t VALUES (2, '" + later + "')");
    RecordingSink sink = new RecordingSink();
    step(Extent.FROM_STATE, sink);
    assertThat(sink.cells("id")).containsOnly("1", "2");
    assertThat(sink.warnings()).extracting(Warning::code).containsExactly("cursor-unordered");
  }

  @Test
  void aFirstReadComesInFewStepsThatNeverSplitATie() {
    settings.put("step-rows", "1");
    createNumbers(600);
    run("UPDATE t SET c = id - id % 7", "UPDATE t SET c = NULL WHERE id % 50 = 0");
    List<String> ids = new ArrayList<>();
    List<String> ties = new ArrayList<>();
    int steps = 0;
    for (boolean more = true; more; steps++) {
      RecordingSink sink = new RecordingSink();
      more = step(Extent.FROM_STATE, sink);
      ids.addAll(sink.cells("id"));
      ties.addAll(new HashSet<>(sink.cells("c")));
    }
    assertThat(ids).hasSize(600).doesNotHaveDuplicates();
    assertThat(ties).doesNotHaveDuplicates();
    assertThat(steps).isBetween(5, 12);
  }

  @Test
  void aResumedFirstReadCatchesUpWithWhatChangedMeanwhile() {
    settings.put("step-rows", "2");
    createTimes("2024-01-01 00:00:00", "2024-01-02 00:00:00", "2024-01-02 00:05:00");
    RecordingSink first = new RecordingSink();
    assertThat(step(Extent.FROM_STATE, first)).isTrue();
    assertThat(first.cells("id")).containsOnly("1", "2");
    run("INSERT INTO t VALUES (4, '2024-01-01 23:59:00'), (5, '2024-06-01 00:00:00')");
    assertThat(sync()).contains(3, 4, 5).doesNotContain(1);
  }

  @Test
  void noRowIsLostOverRandomWritesAndInterruptedSteps() {
    Random random = new Random(4);
    settings.put("step-rows", "2");
    createTimes();
    Set<Integer> seen = new HashSet<>();
    LocalDateTime clock = LocalDateTime.of(2024, 3, 10, 1, 0);
    int written = 0;
    for (int round = 0; round < 12; round++) {
      StringJoiner rows = new StringJoiner(", ", "INSERT INTO t VALUES ", "");
      for (int i = 0; i < 12; i++) {
        clock = clock.plusMinutes(random.nextInt(2));
        String late = "'" + Cells.timestamp(clock.minusMinutes(random.nextInt(16))) + "'";
        String cursor =
            List.of("NULL", "'9999-01-01 00:00:00'", late).get(Math.min(2, random.nextInt(12)));
        rows.add("(" + ++written + ", " + cursor + ")");
      }
      run(rows.toString());
      RecordingSink sink = new RecordingSink();
      step(Extent.FROM_STATE, sink);
      sink.cells("id").forEach(id -> seen.add(Integer.valueOf(id)));
    }
    seen.addAll(sync());
    assertThat(seen).hasSize(written);
  }

  @Test
  void aWholeReadLeavesAStateToGoOnFrom() {
    createTimes("2023-01-01 00:00:00", "2024-01-01 00:00:00");
    settings.put("step-rows", "1");
    RecordingSink sink = new RecordingSink();
    assertThat(step(Extent.ALL, sink)).isFalse();
    assertThat(sink.cells("id")).hasSize(2);
    assertThat(sync()).containsExactly(2);
  }

  @Test
  void aStateForAnotherTypeOfCursorStartsAfresh() {
    createTimes("2024-01-01 00:00:00");
    sync();
    run("DROP TABLE t");
    createNumbers(2);
    assertThat(sync()).containsExactly(1, 2);
  }

  @Test
  void aMissingCursorOrABadSettingIsNamed() {
    run("CREATE TABLE t (id INT)");
    assertFails(ErrorCode.CURSOR_COLUMN_MISSING, "'c'", this::sync);
    settings.put("look-back-minutes", "-5");
    assertFails(ErrorCode.INVALID_SETTING, "look-back-minutes", this::open);
  }

  void run(String... statements) {
    try (Connection connection = connect()) {
      for (String sql : statements) {
        Statements.run(connection, sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  void createNumbers(int count) {
    String rows =
        IntStream.rangeClosed(1, count)
            .mapToObj(i -> "(" + i + "," + i + ")")
            .collect(joining(","));
    run("CREATE TABLE t (id INT PRIMARY KEY, c BIGINT)", "INSERT INTO t VALUES " + rows);
  }

  void createTimes(String... times) {
    run("CREATE TABLE t (id INT PRIMARY KEY, c " + timestampType() + ")");
    for (int i = 0; i < times.length; i++) {
      run("INSERT INTO t VALUES (%d, '%s')".formatted(i + 1, times[i]));
    }
  }

  /** The ids that one incremental run of table t by cursor c reads, in order. */
  List<Integer> sync() {
    List<String> ids = new ArrayList<>();
    try (Source source = discovered()) {
      for (boolean more = true; more; ) {
        RecordingSink sink = new RecordingSink();
        more = step(source, Extent.FROM_STATE, sink);
        ids.addAll(sink.cells("id"));
      }
    }
    return ids.stream().map(Integer::valueOf).sorted().toList();
  }

  /** One step, in a run of its own. */
  private boolean step(Extent extent, RecordingSink sink) {
    try (Source source = discovered()) {
      return step(source, extent, sink);
    }
  }

  private boolean step(Source source, Extent extent, RecordingSink sink) {
    ReadResult result = source.read(new ReadRequest("t", extent, List.of(), "c", state), sink);
    state = result.state();
    return result.more();
  }

  /** Stores one value in a column of that SQL type, and checks its type and spelling when read. */
  void assertArrives(String sqlType, String literal, @Nullable ColumnType type, String spelling) {
    run("DROP TABLE IF EXISTS one", "CREATE TABLE one (v " + sqlType + ")");
    run("INSERT INTO one VALUES (" + literal + "), (NULL)");
    try (Source source = discovered()) {
      RecordingSink sink = read(source, "one");
      assertThat(sink.fields()).as(sqlType).containsExactly(new Field("v", type));
      assertThat(sink.cells("v")).as(sqlType).containsExactly(spelling, null);
    }
  }

  Source open() {
    return open(address(), new FakeSourceContext(folder));
  }

  Source discovered() {
    return discovered(address());
  }

  Source discovered(String address) {
    Source source = open(address, new FakeSourceContext(folder));
    source.discover();
    return source;
  }

  private Source open(String address, SourceContext context) {
    SourceConfig config = new SourceConfig(address, settings);
    return BuiltInConnectors.all().stream()
        .filter(connector -> connector.accepts(config))
        .findFirst()
        .orElseThrow()
        .open(config, context);
  }

  static RecordingSink read(Source source, String stream) {
    RecordingSink sink = new RecordingSink();
    source.read(ReadRequest.all(stream), sink);
    return sink;
  }

  static void assertFails(ErrorCode code, String words, ThrowingCallable action) {
    assertThatThrownBy(action)
        .isInstanceOfSatisfying(
            RowkeepException.class,
            failure -> {
              assertThat(failure.problem().code()).as(failure.getMessage()).isEqualTo(code);
              assertThat(failure.problem().toString()).contains(words).doesNotContain("secret");
            });
  }
}
