package dev.rowkeep.app.sources;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

/** Real folders, through the command line. */
class FoldersTest extends WebSourceTest {
  private int day;

  @Test
  void filesOfEveryKindMakeOneTable() throws IOException {
    drop("a.csv", "id,n\n1,5\n2,6\n");
    drop("b.CSV", "Stock list\n\nN;id\n7;2\n8;3\n");
    drop("c.csv", "id,n\nx,10\ny,20\nTotal,30\n");
    drop("old [1]/d.json", "[{\"id\":\"4\",\"_file\":\"theirs\"}]");
    drop("e.xlsx", workbook("5", "Stock"));
    drop("f.xlsx", workbook("6", "Other"));
    drop("g.zip", zip("p.csv", "id,n\n7,1\n", "q.tsv", "id\tn\n8\t1\n"));
    for (String name : List.of(".h.csv", "i.csv.part", "~$e.xlsx", "_old/j.csv", "notes.txt")) {
      drop(name, "not,\"data");
    }

    JsonNode result = add("drop", "--key id");

    assertThat(lines())
        .containsExactly(
            "1,5,,a.csv",
            "2,7,,b.CSV",
            "3,8,,b.CSV",
            "x,10,,c.csv",
            "y,20,,c.csv",
            "5,9,,e.xlsx",
            "6,9,,f.xlsx",
            "7,1,,g.zip/p.csv",
            "8,1,,g.zip/q.tsv",
            "4,,theirs,old [1]/d.json");
    assertThat(result.path("duplicates").asInt()).isZero();
    drop("k.csv", "id,n\n9,9\n");
    for (JsonNode run : List.of(result, sync())) {
      assertThat(run.path("warnings").toString())
          .contains("In 'c.csv': Left out 1", "'notes.txt'")
          .doesNotContain("duplicate-keys");
    }
    cli.ok("add", "u", "drop/old [1]");
    assertThat(cli.ok("sql", "SELECT _file FROM raw.u__data").out()).contains("d.json");
  }

  @Test
  void anArchiveIsUnpackedOnlyWhenItsBytesChange() throws IOException {
    String text = "id,n\n1," + "5".repeat(20_000) + "\n";
    drop("a.zip", zip("a.csv", text));
    add("drop/a.zip", "--key id");
    cli.environment().put("ROWKEEP_MAX_DOWNLOAD", "10KB");
    assertThat(sync().path("outcome").asText()).isEqualTo("unchanged");
    assertThat(cli.run("sync", "t", "--force", "--json").out()).contains("too-large");

    cli.environment().remove("ROWKEEP_MAX_DOWNLOAD");
    day--;
    drop("a.zip", zip("a.csv", text.replace('5', '6')));
    assertThat(sync().path("updated").asInt()).isOne();
  }

  @Test
  void aBadFileIsNamedAndChangesNothing() throws IOException {
    drop("a.csv", "id,n\n1,5\n");
    add("drop/*", "--key id");
    drop("b.csv", "id,n\n2,6\n");
    Map<String, ErrorCode> faults =
        Map.of(
            "id,n\n3,\"open\n", ErrorCode.BAD_QUOTE,
            "sku,n\n3,7\n", ErrorCode.KEY_COLUMN_MISSING,
            "", ErrorCode.EMPTY_REPLY);
    for (Map.Entry<String, ErrorCode> fault : faults.entrySet()) {
      drop("c.csv", fault.getKey());
      assertFailed(sync(), fault.getValue(), "In 'c.csv'");
    }
    drop("c.csv", workbook("3", "Stock", "Notes"));
    assertFailed(sync(), ErrorCode.BAD_FORMAT, "'Stock' and 'Notes'");
    assertThat(lines()).containsExactly("1,5,a.csv");

    cli.ok("edit", "t", "--sheet", "Stock");
    assertRows(sync(), 3);
    Folders.delete(folder.resolve("drop"));
    Files.createDirectory(folder.resolve("drop"));
    assertFailed(sync(), ErrorCode.EMPTY_REPLY, "No data file was found");
  }

  @Test
  void appendAddsEachFileOnceWhateverItsName() throws IOException {
    Files.createDirectory(folder.resolve("drop"));
    assertThat(add("drop", "--mode append").path("outcome").asText()).isEqualTo("unchanged");
    drop("a.csv", "n,m\n1,1\n");
    drop("copy.csv", "n,m\n1,1\n");
    sync();
    Files.delete(folder.resolve("drop/copy.csv"));
    drop("a.csv", "n,m\n2,2\n");
    cli.ok("sync", "t", "--dry-run");
    sync();
    cli.ok("undo", "t");
    assertThat(lines()).containsExactly("1,1,a.csv");
    drop("again.csv", "n,m\n1,1\n");
    sync();
    cli.ok("sync", "t", "--force");
    drop("cut.csv", "n,m\n3,3\n4");
    assertThat(sync().toString()).contains("held", "'cut.csv' seems cut off");
    drop("cut.csv", "Access denied\n");
    assertFailed(sync(), ErrorCode.BAD_FORMAT, "shares no column with the table");
    drop("cut.csv", "n,m\n3,3\n4,4\n");
    sync();
    Folders.delete(folder.resolve("drop"));
    Files.createDirectory(folder.resolve("drop"));

    assertThat(sync().path("outcome").asText()).isEqualTo("unchanged");
    assertThat(lines()).containsExactly("1,1,a.csv", "2,2,a.csv", "3,3,cut.csv", "4,4,cut.csv");
  }

  @Test
  void aMirrorThatTurnsToAppendKeepsItsFilesOnce() throws IOException {
    drop("a.csv", "n\n1\n");
    add("drop", "");
    cli.ok("edit", "t", "--mode", "append");
    drop("b.csv", "n\n2\n");
    sync();
    drop("c.csv", "n\n3\n");
    sync();

    assertThat(column("t", "n")).containsExactly("1", "2", "3");
  }

  @Test
  void aCutFileIsHeldAndItsPrivateCellsAreNotQuoted() throws IOException {
    drop("a.csv", "id,email,n\n1,ann@x.example,10\n");
    add("drop", "--key id --hash email");
    drop("b.csv", "email,id,n\nbo@x.example,2,20\ncy@x.example,3");
    assertThat(sync().toString()).contains("'b.csv' seems cut off").doesNotContain("@x.");
    drop("b.csv", "id,E-mail,n\n2,bo@x.example,20\n");
    assertThat(sync().toString()).contains("may have been renamed").doesNotContain("@x.");
  }

  @Test
  void numbersShowAsInTheWorkbooksIfThoseAgree() throws IOException {
    drop("a.xlsx", workbook("1", "Stock"));
    drop("b.xlsx", workbook("2", "Stock"));
    add("drop", "");
    drop("c.xlsx", workbook("3", "Stock"));
    sync();

    assertThat(cli.ok("rows", "t").out().split("900%")).hasSize(4);
  }

  @Test
  void filesWithoutHeadersMeetByPlace() throws IOException {
    drop("a.csv", "1,,a\n2,,b\n3\n");
    drop("b.csv", "4,x,c\n");
    add("drop", "--no-header");

    assertThat(lines()).containsExactly("1,,a,a.csv", "2,,b,a.csv", "3,,,a.csv", "4,x,c,b.csv");
  }

  @Test
  void anElementThatRepeatsInOneFileIsAListInAll() throws IOException {
    String feed = "<items><item><id>%d</id><tag>a</tag>%s</item><item><id>%d</id></item></items>";
    drop("b.xml", feed.formatted(1, "", 2));
    add("drop", "--key id");
    drop("a.xml", feed.formatted(3, "<tag>b</tag>", 4));
    sync();
    cli.ok("add", "u", "drop/{b,a}.xml");

    for (String table : List.of("t", "u")) {
      assertThat(column(table, "tag")).containsExactly("[\"a\",\"b\"]", "", "[\"a\"]", "");
    }
  }

  @Test
  void aGrowingFileIsWaitedFor() throws Exception {
    drop("a.csv", "n\n0\n");
    Path growing = Files.writeString(folder.resolve("drop/b.csv"), "n\n");
    FutureTask<Path> vendor =
        new FutureTask<>(
            () -> {
              for (int line = 1; line <= 3; line++) {
                Waits.pause(Duration.ofMillis(200), Progress.NONE);
                Files.writeString(growing, line + "\n", StandardOpenOption.APPEND);
              }
              return growing;
            });
    new Thread(vendor).start();

    assertRows(add("drop", ""), 4);
    vendor.get();
  }

  @Test
  void aConfigurationFileNamesAPatternAndTheNewestFile() throws IOException {
    drop("stock_9.csv", "id,n\n1,5\n");
    drop("stock_10.csv", "id,n\n1,6\n");
    add("drop/stock_*.csv", "--key id --files newest");
    cli.write("rowkeep-config.yaml", cli.ok("config", "export").out());
    cli.ok("remove", "t", "--yes");
    cli.ok("config", "apply", "rowkeep-config.yaml");
    sync();

    assertThat(lines()).containsExactly("1,6");
  }

  private void drop(String name, String text) throws IOException {
    drop(name, text.getBytes(StandardCharsets.UTF_8));
  }

  /** Each is a day newer than the last. */
  private void drop(String name, byte[] bytes) throws IOException {
    Path file = folder.resolve("drop").resolve(name);
    Files.createDirectories(file.getParent());
    Files.setLastModifiedTime(Files.write(file, bytes), FileTime.from(++day, TimeUnit.DAYS));
  }

  private List<String> lines() {
    return cli.ok("rows", "t", "--format", "json", "--as-text")
        .json()
        .valueStream()
        .map(row -> row.valueStream().map(JsonNode::asText).collect(joining(",")))
        .toList();
  }

  private static byte[] workbook(String id, String... sheets) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(bytes, "test", "1.0")) {
      for (String name : sheets) {
        Worksheet sheet = book.newWorksheet(name);
        sheet.value(0, 0, "id");
        sheet.value(0, 1, "n");
        sheet.value(1, 0, id);
        sheet.value(1, 1, 9);
        sheet.style(1, 1).format("0%").set();
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] zip(String... namesAndTexts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (int i = 0; i < namesAndTexts.length; i += 2) {
        zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
        zip.write(namesAndTexts[i + 1].getBytes(StandardCharsets.UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
