package dev.rowkeep.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders of files as parts, and what becomes of their types. */
class FolderTest {
  @TempDir Path home;
  @TempDir Path folder;
  private LakeBench bench;
  private PlainIceberg iceberg;

  @BeforeEach
  void open() {
    bench = LakeBench.inProcess(home, Map.of(), lake -> lake);
    iceberg = PlainIceberg.inHome(home);
    bench.connect(folder, Map.of(), Workbench.choose(Mode.MIRROR, null, "id"));
  }

  @AfterEach
  void close() {
    bench.close();
    iceberg.close();
  }

  @Test
  void filesOfEveryFormatMakeOneTableAndARowMayMoveBetweenThem() throws IOException {
    write("a.csv", "id,name,change\n1,ann,x\n2,bo,y\n");
    write("b.csv", "Name,id\n");
    write(
        "day=2/c.jsonl", "{\"name\":\"cy\",\"id\":3}\n{\"id\":1,\"name\":\"again\"}\n{\"id\":3}\n");
    parquet("d.parquet", "SELECT 4 AS id, 'di' AS name, 7 AS c0");
    write("_SUCCESS", "");
    write("notes.txt", "hello");

    StreamResult first = bench.sync();

    assertThat(first.warnings())
        .extracting(Warning::code)
        .contains("files-skipped", "duplicate-keys");
    assertThat(iceberg.lines("t__data"))
        .containsExactly(
            "2,bo,y,null,a.csv",
            "4,di,null,7,d.parquet",
            "3,cy,null,null,day=2/c.jsonl",
            "1,again,null,null,day=2/c.jsonl");
    assertThat(first.duplicates()).isOne();
    write("a.csv", "id,name,change\n1,ann,x\n");
    write("b.csv", "Name,id,change\nbo,2,z\n");
    Files.delete(folder.resolve("day=2/c.jsonl"));
    assertThat(bench.counts()).containsExactly(0L, 2L, 1L, 0L, 0L);
    assertThat(iceberg.lines("t__data"))
        .containsExactly("2,bo,z,null,b.csv", "4,di,null,7,d.parquet", "1,ann,x,null,a.csv");
  }

  @Test
  void anElementThatRepeatsInOneFileIsAListInAll() throws IOException {
    write("a.xml", "<l><r><id>1</id><tag>x</tag></r></l>");
    write("b.xml", "<l><r><id>2</id><tag>x</tag><tag>y</tag></r></l>");
    bench.sync();

    assertThat(iceberg.lines("t__data"))
        .containsExactly("1,[\"x\"],a.xml", "2,[\"x\",\"y\"],b.xml");
  }

  @Test
  void eachFileIsAppendedOnce() throws IOException {
    bench
        .engine
        .connections()
        .edit(
            "t",
            Connections.Edit.NONE.withStreams(StreamEdit.NONE.withMode(Mode.APPEND)),
            new Caller(folder, Map.of()));
    write("a.csv", "id\n1\n");
    bench.sync();
    Files.move(folder.resolve("a.csv"), folder.resolve("again.csv"));
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);
    write("b.csv", "id\n2\n");
    bench.sync();

    assertThat(iceberg.lines("t__data")).containsExactly("1,a.csv", "2,b.csv");
  }

  @Test
  void aBadFileIsNamedAndNothingIsWritten() throws IOException {
    write("a.csv", "id,v\n1,a\n");
    write("b.csv", "id,v\n2,\"open\n");
    Problem quote = bench.sync().error();
    assertThat(quote.code()).isEqualTo(ErrorCode.BAD_QUOTE);
    assertThat(quote.message()).startsWith("In 'b.csv': ");

    write("b.csv", "number,v\n2,b\n");
    Problem key = bench.sync().error();
    assertThat(key.code()).isEqualTo(ErrorCode.KEY_COLUMN_MISSING);
    assertThat(key.message()).startsWith("In 'b.csv': ");
    assertThat(iceberg.has("t__data")).isFalse();
    try (Stream<Path> left = Files.walk(home.resolve("warehouse"))) {
      assertThat(left.filter(Files::isRegularFile)).isEmpty();
    }
  }

  @Test
  void aTypeFitsTheCellsOfAllPartsAndWidensWithoutLosingASpelling() throws IOException {
    write("a.csv", "id,day,n\n1,03/04/2024,1.50\n2,05/06/2024,2\n");
    write("b.csv", "id,day,n\n3,25/04/2024,123456789012345678901\n");
    assertThat(bench.counts()).startsWith(3L);
    assertThat(types()).containsExactly("long", "date", "decimal(38, 2)");
    assertThat(iceberg.lines("t__data"))
        .startsWith("1,2024-04-03,1.50,a.csv", "2,2024-06-05,2.00,a.csv");

    write("a.csv", "id,day,n\n1,03/04/2024,1.50\n");
    write("c.csv", "id,day,n\n4,01/01/2024,soon\n");
    assertThat(bench.sync().warnings()).extracting(Warning::code).containsExactly("type-widened");
    assertThat(types()).containsExactly("long", "date", "string");
    assertThat(iceberg.rows("t__data"))
        .extracting(row -> row.get("n") + " " + row.get("_rk_orphaned"))
        .containsExactly("1.50 false", "2 true", "123456789012345678901 false", "soon false");

    bench.engine.columns().edit("t", "day", Columns.Edit.NONE.withType(ColumnType.TEXT));
    assertThat(bench.counts()).containsOnly(0L);
    assertThat(iceberg.lines("t__data")).startsWith("1,03/04/2024,1.50,a.csv");
  }

  @Test
  void everyTypeArrivesWholeAndComesBackTheSame() {
    parquet(
        "a.parquet",
        """
        SELECT 1 AS id, DATE '1500-02-28' AS d, TIMESTAMP '2024-03-10 02:30:00.000001' AS ts,
          TIMESTAMPTZ '1969-12-31 23:59:59.5+00' AS tz, TIME '23:59:59.25' AS t, 0.1::DOUBLE AS f,
          -0.000000000000000001::DECIMAL(38,18) AS n, TRUE AS b, '\\x00\\xFF'::BLOB AS bin, {'a': [1]} AS j, '' AS s
        UNION ALL SELECT 2, DATE 'infinity', TIMESTAMP '-infinity', NULL, NULL, 'nan'::DOUBLE, NULL, FALSE, NULL, NULL, NULL""");

    assertThat(bench.counts()).startsWith(2L);

    assertThat(types())
        .containsExactly(
            "long",
            "date",
            "timestamp",
            "timestamptz",
            "string",
            "double",
            "decimal(38, 18)",
            "boolean",
            "binary",
            "string",
            "string");
    assertThat(iceberg.lines("t__data"))
        .containsExactly(
            "1,1500-02-28,2024-03-10T02:30:00.000001,1969-12-31T23:59:59.500Z,23:59:59.25,0.1,-0.000000000000000001,true,00ff,{\"a\":[1]},,a.parquet",
            "2,9999-12-31,0001-01-01T00:00:00,null,null,NaN,null,false,null,null,null,a.parquet");
    assertThat(bench.sync(Flag.FORCE).outcome()).isEqualTo(Outcome.UNCHANGED);
  }

  private List<String> types() {
    return iceberg.table("t__data").schema().columns().stream()
        .filter(column -> !column.name().startsWith("_rk_") && !column.name().endsWith("file"))
        .map(NestedField::type)
        .map(Object::toString)
        .toList();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    LakeBench.write(folder.resolve(name), text);
  }

  private void parquet(String name, String query) {
    try (DuckDb database = DuckDb.inMemory(home.resolve("spill"), 1 << 28);
        Sql sql = database.connect()) {
      sql.run("COPY (%s) TO %s".formatted(query, Sql.text(folder.resolve(name))));
    }
  }
}
