package dev.rowkeep.engine.read.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.read.Bench;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagingTest;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.Warning;
import dev.rowkeep.testkit.Fuzz;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class CsvFileTest extends StagingTest {
  private void assertReads(String... textThenTable) {
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < textThenTable.length; i += 2) {
      softly.assertThat(bench.read(textThenTable[i])).isEqualTo(textThenTable[i + 1]);
    }
    softly.assertAll();
  }

  private String failure(String text) {
    return Bench.failure(() -> bench.stage(text));
  }

  @Test
  void everyWayOfSavingGivesTheSameTable() {
    for (String text :
        List.of(
            "id,item\n1,bolt\n2,nut\n",
            "\uFEFF\"id\",\"item\"\r\n\"1\",\"bolt\"\r\n\"2\",\"nut\"",
            "id;item\r1;bolt\r2;nut\r",
            "id\titem\r\n1\tbolt\n2\tnut\r\n",
            "id|item|\n1|bolt|\n||\n  \n2|nut|\n\n",
            "id, item\n1, bolt\n2, \"nut\"\n",
            "sep=;\nid;item\n1;bolt;\n2;nut;;\n",
            "\n\n,,\n,id,item\n,1,bolt\n,2,nut\n",
            "Stock report 2024-05-01\n\nid;item\n1;bolt\n;\n\n2;nut\n",
            "Stock, May\nid;item\n1;bolt\n2;nut\n",
            "\"Stock\nin May\",\n,\nid,item\n1,bolt\n2,nut\n",
            "Exported:,2024-05-01\nBy:,Ann\n\nid,item\n1,bolt\n2,nut\n")) {
      assertThat(bench.read(text)).as(text).isEqualTo("id|item / 1|bolt / 2|nut");
    }
  }

  @Test
  void cellsStayAsSent() {
    assertReads(
        "id,item\n1,bolt,x\n2\n3,\"two\nlines\"\n", "id|item| / 1|bolt|x / 2|~|~ / 3|two\nlines|~",
        "id,item\n1,pipe 3\"\n2,\"\"\n3, 5\" \n", "id|item / 1|pipe 3\" / 2|~ / 3| 5\" ",
        "\"unit\r\nprice\",a,a,,B \n1,2,3,4,5\n", "unit\r\nprice|a|a||B  / 1|2|3|4|5",
        "id;name;kg\n1;bolt, small;0,5;\n2;nut;1.200,25;\n",
            "id|name|kg / 1|bolt, small|0,5 / 2|nut|1.200,25",
        "id,v\n", "id|v",
        "id,v\n#1,NULL\n", "id|v / #1|NULL");
  }

  @Test
  void oneStraySeparatorMakesNoDialect() {
    assertReads(
        "colour\nred\ngreen\nblue;grey\n", "colour / red / green / blue;grey",
        "colour\nred,pink\ngreen\nblue\n", "colour / red,pink / green / blue",
        "kg\n0,5\n1,25\n", "kg / 0,5 / 1,25",
        "name\nSmith, Ann\nDoe, Jo\n", "name / Smith, Ann / Doe, Jo",
        "size; metric\n4\n5\n", "size; metric / 4 / 5",
        "id,tags\n1,a;b;c\n2,d;e;f\n", "id|tags / 1|a;b;c / 2|d;e;f");
  }

  @Test
  void dataIsNeverTakenForATitle() {
    assertReads(
        "name,team\nann,red\n\nbob,red,new\ncy,blue\n",
            "name|team| / ann|red|~ / bob|red|new / cy|blue|~",
        "name,team\nann,red,x\nbob,red,y\n", "name|team| / ann|red|x / bob|red|y",
        ",team\nann,red\nbob,blue\n", "|team / ann|red / bob|blue",
        "land,2023,2024\n\nPeru,n/a,n/a\nFiji,1,2\n", "land|2023|2024 / Peru|n/a|n/a / Fiji|1|2");
  }

  @Test
  void notesAndGroupNamesAboveTheHeaderAreLeftOutAndMentioned() {
    assertReads(
        "Account,12\nFrom,2024-01-01\nid,item,n\n1,a,2\n", "id|item|n / 1|a|2",
        "Part,,Stock,\nid,item,n,kg\n1,a,2,3\n", "id|item|n|kg / 1|a|2|3",
        "People\nland,2023,2024\nFiji,1,2\n", "land|2023|2024 / Fiji|1|2");
    Staged staged = bench.stage("Stock\n\nid;n\n1;2\nTotal;2\n");
    assertThat(staged.dialect()).isEqualTo("CSV, semicolons, header on line 3, UTF-8");
    assertThat(staged.warnings())
        .extracting(Warning::code)
        .containsExactly("title-skipped", "totals-left-out");
    assertThat(bench.stage("id,mass\n,kg\n1,2\n2,3\n").warnings())
        .extracting(Warning::code)
        .containsExactly("second-header");
  }

  @Test
  void knownNamesSettleWhatShapeCannot() {
    String text = "by,Ann\nname,team\nbob,red\n";
    assertThat(bench.read(text, "Name", "team")).isEqualTo("name|team / bob|red");
    assertThat(bench.read("code,v\nsku,a\n1,b\n", "sku")).isEqualTo("code|v / sku|a / 1|b");
  }

  @Test
  void everyPartOfTheDialectCanBeSet() {
    bench.set("delimiter", ":").set("header-row", "2");
    assertReads("\"Best\" parts:x\na:b,c\n1:2,3\n", "a|b,c / 1|2,3");
    bench.set("no-header", "true");
    assertReads("title\na:b\n1:2\n", "| / a|b / 1|2");
    assertThat(failure("a:b\n")).contains("empty", "header row");
    bench.set("delimiter", "::");
    assertThat(failure("a\nb\n")).startsWith("invalid-argument");
  }

  @Test
  void faultsAreNamedWithTheirLine() {
    assertThat(failure("id,item\n1,\"open\n2,b\n")).contains("bad-quote", "line 2");
    assertThat(failure("id,\"item\n1,a\n")).contains("bad-quote", "line 1");
    assertThat(failure("id,v\n" + "1,a\n".repeat(99) + "2,\"a\"b\n")).contains("line 101");
    assertThat(failure(" \n")).contains("empty-reply", "empty");
    assertThat(failure(",,\n,,\n")).contains("empty-reply");
    assertThat(failure("\n<!DOCTYPE html><html>")).contains("web-page");
    assertThat(failure("```csv\na,b\n```")).contains("code fence");
  }

  @Test
  void textIsUtf8UnlessSomethingSaysOtherwise() {
    Charset windows = Charset.forName("windows-1252");
    SpooledFile late = bench.file("a", ("t\n" + "a\n".repeat(9000) + "é\n").getBytes(windows));
    assertThat(Bench.failure(() -> bench.stage(late))).contains("line 9002", "name its encoding");
    SpooledFile file = bench.file("a", "t\né €\n".getBytes(windows));
    assertThat(Bench.failure(() -> bench.stage(file))).contains("line 2");
    SpooledFile labelled = new SpooledFile(file.path(), "a", "text/csv; charset=cp1252", true);
    assertThat(bench.show(bench.stage(labelled))).isEqualTo("t / é €");
    SpooledFile latin = new SpooledFile(file.path(), "a", "text/csv; charset=ISO-8859-1", true);
    assertThat(bench.show(bench.stage(latin))).isEqualTo("t / é €");
    bench.set("encoding", "windows-1252");
    assertThat(bench.show(bench.stage(file))).isEqualTo("t / é €");
    SpooledFile marked = bench.file("a", "a\tb\r\n1\t東京\r\n".getBytes(StandardCharsets.UTF_16));
    assertThat(bench.show(bench.stage(marked))).isEqualTo("a|b / 1|東京");
  }

  private static byte[] gzip(String... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String member : members) {
      try (OutputStream out = new GZIPOutputStream(bytes)) {
        out.write(member.getBytes(StandardCharsets.UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void gzipIsUnpackedWhollyOrNotAtAll() throws IOException {
    assertThat(bench.show(bench.stage(bench.file("a", gzip("a,b\n1,2\n", "3,4\n")))))
        .isEqualTo("a|b / 1|2 / 3|4");
    byte[] whole = gzip("a,b\n".repeat(50_000));
    SpooledFile cut = bench.file("a", Arrays.copyOf(whole, whole.length - 6));
    assertThat(Bench.failure(() -> bench.stage(cut))).startsWith("cut-short");
    bench.limit(Option.MAX_DOWNLOAD, "100KB");
    assertThat(Bench.failure(() -> bench.stage(bench.file("a", whole))))
        .contains("100 KB", "ROWKEEP_MAX_DOWNLOAD");
  }

  @Test
  void theLargestCellAndTheWidestRowFitInMemory() {
    bench.stage("id,text\n1,\"" + "word \n".repeat((15 << 20) / 6) + "\"\n2,b\n");
    assertThat(bench.work().number("SELECT max(strlen(c1)) FROM t")).isEqualTo(15 << 20);
    assertThat(bench.stage("a,b\n".repeat(99) + "1," + "x".repeat(15 << 20)).rows()).isEqualTo(99);
    assertThat(failure("a,b\n".repeat(99) + "1," + "x".repeat(17 << 20)))
        .contains("16 MB", "line 100");
    String row = IntStream.range(0, 1000).mapToObj(i -> "v" + i).collect(joining(",", "", "\n"));
    assertThat(bench.stage(row.repeat(6001)).rows()).isEqualTo(6000);
    assertThat(failure("x," + row)).contains("1000 columns", "ROWKEEP_MAX_COLUMNS");
    assertThat(failure("a,b\n".repeat(99) + "x," + row)).contains("1000 columns");
    bench.limit(Option.MAX_CELL, "1KB");
    assertThat(failure("a,b\n1," + "x".repeat(1025) + "\n")).contains("1 KB");
    assertThat(failure("a,b\n1," + "x".repeat(200_000) + "\n")).contains("1 KB", "line 2");
  }

  @Test
  void duckDbAndFastCsvAgreeOnRandomFiles() {
    Random random = Fuzz.random();
    ReadContext reading =
        new ReadContext(bench.config(), Limits.of(bench.settings()), bench::newFile, Progress.NONE);
    int direct = 0;
    for (int round = 0; round < Fuzz.rounds(250); round++) {
      String text = randomFile(random);
      Path path = bench.file("a", text.getBytes(StandardCharsets.UTF_8)).path();
      CsvFile file =
          new CsvFile(
              new Utf8File(path, StandardCharsets.UTF_8), text, reading, List.of("id", "b"));
      TextTable table = new TextTable(bench.work(), "t", reading.limits());
      if (file.loadDirectly(table) >= 0) {
        direct++;
        List<String> rows = bench.rows();
        file.loadRewritten(table);
        assertThat(rows).as(text.replace("\r", "\\r").replace("\n", "\\n")).isEqualTo(bench.rows());
      }
    }
    assertThat(direct).isGreaterThan(50);
  }

  private static String randomFile(Random random) {
    String separator = pick(random, ",", ";", "\t", "|");
    String end = pick(random, "\n", "\r\n", "\r");
    StringBuilder text =
        new StringBuilder(pick(random, "", "", "Title" + end + end, "3\" x" + end));
    text.append(
        String.join(separator, "id", "b", pick(random, "c", "\"c\"", "\"c\nd\"", "\"c\r\"")));
    for (int row = random.nextInt(8); row >= 0; row--) {
      text.append(random.nextInt(30) == 0 ? pick(random, "\n", "\r\n", "\r", end + end) : end);
      int cells = random.nextInt(15) == 0 ? random.nextInt(6) : 3;
      for (int cell = 0; cell < cells; cell++) {
        String inside = pick(random, "", "a", "\"\"", "\n", "\r\n", "\r", separator, "é", " ");
        String quoted = '"' + inside + pick(random, "", "z") + '"';
        text.append(cell == 0 ? "" : separator)
            .append(
                random.nextInt(3) == 0
                    ? pick(random, quoted, quoted, " " + quoted, quoted + " ")
                    : pick(random, "", "", "7", "東", " ", " x ", "3\"", "#", "\\", "a\0", "'"));
      }
    }
    return text.append(pick(random, "", end)).toString();
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
