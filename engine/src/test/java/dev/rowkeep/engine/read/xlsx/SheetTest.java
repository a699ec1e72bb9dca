package dev.rowkeep.engine.read.xlsx;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.read.Bench;
import dev.rowkeep.engine.read.Intake;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagingTest;
import dev.rowkeep.engine.read.sheet.ReadAheadStream;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import dev.rowkeep.testkit.Fuzz;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SheetTest extends StagingTest {
  private final Map<String, String> parts = new LinkedHashMap<>();

  private static String relations(String... idTypeTarget) {
    StringBuilder xml = new StringBuilder("<Relationships>");
    for (int i = 0; i < idTypeTarget.length; i += 3) {
      xml.append(
          "<Relationship Id='%s' Type='x/%s' Target='%s' %s/>"
              .formatted(
                  idTypeTarget[i],
                  idTypeTarget[i + 1],
                  idTypeTarget[i + 2],
                  idTypeTarget[i + 1].equals("hyperlink") ? "TargetMode='External'" : ""));
    }
    return xml + "</Relationships>";
  }

  @BeforeEach
  void layOutAWorkbook() {
    parts.put("_rels/.rels", relations("1", "officeDocument", "xl/workbook.xml"));
    parts.put(
        "xl/_rels/workbook.xml.rels",
        relations(
            "1",
            "worksheet",
            "a.xml",
            "2",
            "worksheet",
            "/xl/b.xml",
            "3",
            "styles",
            "styles.xml",
            "4",
            "sharedStrings",
            "../xl/strings.xml"));
    parts.put(
        "xl/workbook.xml",
        "<workbook xmlns:r='r'><workbookPr/><sheets><sheet name='Empty' r:id='2'/>"
            + "<sheet name='Parts' r:id='1'/></sheets></workbook>");
    parts.put("xl/b.xml", "<worksheet><sheetData><row><c s='1'/></row></sheetData></worksheet>");
    parts.put(
        "xl/styles.xml",
        """
        <styleSheet><numFmts><numFmt numFmtId='164' formatCode='[$-409]d\\ mmm\\ yy\\ h:mm'/>
        <numFmt numFmtId='165' formatCode='00000'/>
        <numFmt numFmtId='166' formatCode='0.0" days";[Red]0.0'/></numFmts>
        <cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>
        <cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='20'/><xf numFmtId='46'/>
        <xf numFmtId='165'/><xf numFmtId='166'/></cellXfs></styleSheet>""");
    parts.put(
        "xl/strings.xml",
        "<sst><si><t/></si><si><r><t>東</t></r><r><t>京 &amp;_x000D_</t></r><rPh><t>とう</t></rPh></si></sst>");
  }

  private SpooledFile workbook(String rows, String after) {
    parts.put(
        "xl/a.xml",
        "<worksheet xmlns:r='r'><sheetData>" + rows + "</sheetData>" + after + "</worksheet>");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bench.file("book.xlsx", bytes.toByteArray());
  }

  /** Each cell is XML, or else its text. */
  private static String row(int number, String... cells) {
    return Stream.of(cells)
        .map(
            cell ->
                cell.startsWith("<") ? cell : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>")
        .collect(joining("", "<row r='" + number + "'>", "</row>"));
  }

  private static String number(int style, String stored) {
    return "<c s='" + style + "'><v>" + stored + "</v></c>";
  }

  private String read(String... cells) {
    bench.set("no-header", "true").stage(workbook(row(1, cells), ""));
    return bench.rows().get(0);
  }

  @Test
  void datesFollowTheirStyleAndTheWorkbooksSystem() {
    assertThat(read(number(1, "45351"), number(1, "45351.5"), number(2, "45351"), number(1, "59")))
        .isEqualTo("2024-02-29|2024-02-29T12:00:00|2024-02-29T00:00:00|1900-02-28");
    assertThat(read(number(3, "0.354166666666"), number(4, "1.5"), number(6, "2.5")))
        .isEqualTo("08:30:00|36:00:00|2.5");
    parts.compute("xl/workbook.xml", (name, xml) -> xml.replace("Pr/>", "Pr date1904='1'/>"));
    assertThat(read(number(1, "43889"))).isEqualTo("2024-02-29");
  }

  @Test
  void numbersLoseTheirNoiseAndNoDigit() {
    assertThat(
            read(
                number(0, "1.1000000000000001"),
                number(0, "12.0"),
                number(0, "1.2E-5"),
                number(0, "3.1415926535897931"),
                number(0, "70000000000000000001"),
                number(5, "420"),
                "<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>"))
        .isEqualTo("1.1|12|0.000012|3.141592653589793|70000000000000000001|00420|0.3");
  }

  @Test
  void otherCellsReadAsTheyShow() {
    assertThat(read("<c t='s'><v>1</v></c>", "<c t='b'><v>1</v></c>", "<c t='e'><v>#N/A</v></c>"))
        .isEqualTo("東京 &\r|TRUE|#N/A");
  }

  @Test
  void aMergedTitleAndEmptyRowsAndColumnsAreLeftOut() {
    String rows =
        row(1, "Stock")
            + row(3, "", "id", "n")
            + row(4, "<c r='B4'><v>1</v></c>", "<c><f>B4</f></c>")
            + row(5, "<c t='s'><v>0</v></c>")
            + row(9, "", "2", "3", "late");
    Staged staged =
        bench.stage(workbook(rows, "<mergeCells><mergeCell ref='A1:C1'/></mergeCells>"));
    assertThat(bench.show(staged)).isEqualTo("id|n| / 1|~|~ / 2|3|late");
    assertThat(staged.dialect()).isEqualTo("Excel, sheet Parts, header on row 3");
    assertThat(staged.warnings()).extracting(Warning::code).contains("formula-not-computed");
  }

  @Test
  void linksAndImagesKeepTheirAddresses() {
    parts.put(
        "xl/_rels/a.xml.rels",
        relations("1", "hyperlink", "https://a.example/", "2", "hyperlink", "https://b.example/"));
    String rows =
        row(1, "photo", "id", "maker", "site")
            + row(
                3,
                "<c t='str'><f t='shared' si='0'>image(\"https://i/\"&amp;B3,1)</f><v/></c>",
                "7",
                "Acme",
                "https://b.example")
            + row(
                4,
                "<c t='e'><f t='shared' si='0'/><v>#VALUE!</v></c>",
                "8",
                "<c t='str'><f>HYPERLINK(\"https://z\",\"Z\")</f><v>Z</v></c>")
            + row(5, "<c t='str'><f>IMAGE(LOWER(B5))</f><v/></c>", "9");
    String links =
        "<hyperlinks><hyperlink ref='C3' r:id='1' location='top'/><hyperlink ref='D3' r:id='2'/>"
            + "<hyperlink ref='B1' r:id='2'/></hyperlinks>";
    Staged staged = bench.stage(workbook(rows, links));
    assertThat(bench.show(staged))
        .isEqualTo(
            "photo|id|maker|site|maker link / https://i/7|7|Acme|https://b.example|https://a.example/#top"
                + " / https://i/8|8|Z|~|https://z / ~|9|~|~|~");
    assertThat(staged.fields())
        .extracting(Field::type)
        .containsExactly(ColumnType.IMAGE, null, null, ColumnType.LINK, ColumnType.LINK);
    assertThat(staged.warnings()).extracting(Warning::code).containsExactly("address-not-read");
  }

  private String fingerprint(String cell) {
    Intake intake = bench.intake("Parts");
    intake.file(workbook(row(1, cell), ""));
    return intake.fingerprint();
  }

  @Test
  void theFingerprintFollowsTheCellsAndNotTheBytes() {
    String before = fingerprint("a");
    parts.put("docProps/core.xml", "<saved/>");
    assertThat(fingerprint("a")).isEqualTo(before).isNotEqualTo(fingerprint("b"));
  }

  @Test
  void aSheetOfManyBlocksIsReadWhole() {
    StringBuilder rows = new StringBuilder();
    for (int i = 1; i <= 40_000; i++) {
      rows.append(row(i, number(0, Integer.toString(i))));
    }
    assertThat(rows.length()).isGreaterThan(2 * ReadAheadStream.BLOCK_BYTES);
    assertThat(bench.stage(workbook(rows.toString(), "")).rows()).isEqualTo(40_000);
    assertThat(bench.rows()).startsWith("1").endsWith("40000");
  }

  @Test
  void eachSheetWithCellsIsAStream() {
    SpooledFile file = workbook(row(1, "a"), "");
    assertThat(bench.streamsIn(file)).extracting(StreamInfo::name).containsExactly("Parts");
    for (String[] expected : new String[][] {{"Empty", "is empty"}, {"Old", "It has: Parts"}}) {
      Intake intake = bench.intake(expected[0]);
      intake.file(file);
      assertThat(Bench.failure(() -> bench.stage(intake))).contains(expected[1]);
    }
  }

  @Test
  void aDamagedWorkbookIsReadOrRefusedWithItsCause() throws IOException {
    Random random = Fuzz.random();
    parts.put("xl/_rels/a.xml.rels", relations("h", "hyperlink", "https://a.test/x"));
    Map<String, String> whole = Map.copyOf(parts);
    String rows =
        row(1, "name", "when", "link")
            + row(2, "<c r='A2' t='s'><v>1</v></c>", number(2, "45351.5"), number(5, "1.50E3"))
            + row(
                4,
                "<c r='A4' t='d'><v>2024-02-29T00:00:00Z</v></c>",
                "<c t='str'><f t='shared' si='0'>HYPERLINK(\"https://a.test/\"&amp;$A$2,A4)</f><v>x</v></c>",
                "<c r='C4'><f>_xlfn.IMAGE(B4&amp;A2)</f></c>")
            + row(5, number(4, "1.5"), "<c r='B5' t='str'><f t='shared' si='0'/><v>y</v></c>");
    String links = "<hyperlinks><hyperlink ref='A2:A5' r:id='h'/></hyperlinks>";
    int read = 0;
    for (int round = 0; round < Fuzz.rounds(300); round++) {
      parts.putAll(whole);
      String part =
          Fuzz.pick(
              random,
              "xl/styles.xml",
              "xl/strings.xml",
              "xl/workbook.xml",
              "xl/_rels/workbook.xml.rels");
      String[] texts = {rows, rows, rows, links, parts.get(part), ""};
      int spoiled = random.nextInt(texts.length);
      texts[spoiled] = spoilValue(random, texts[spoiled]);
      parts.put(part, texts[4]);
      byte[] bytes =
          Files.readAllBytes(workbook(texts[spoiled < 3 ? spoiled : 0], texts[3]).path());
      if (spoiled == texts.length - 1) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      SpooledFile file = bench.file("book.xlsx", bytes);
      read += Fuzz.isAccepted(round + " " + texts[spoiled], () -> bench.stage(file)) ? 1 : 0;
    }
    assertThat(read).isBetween(Fuzz.rounds(60), Fuzz.rounds(280));
  }

  /** Most damage to XML stops at the parser, so this mostly replaces a value and keeps the tags. */
  private static String spoilValue(Random random, String xml) {
    List<java.util.regex.MatchResult> values =
        Pattern.compile("(?<==')[^']*|(?<=>)[^<]+").matcher(xml).results().toList();
    if (values.isEmpty() || random.nextInt(5) == 0) {
      return Fuzz.mutate(random, xml, "<row>", "</c>", "<c/>", "<v>", "&#0;");
    }
    java.util.regex.MatchResult value = values.get(random.nextInt(values.size()));
    String[] odd = {
      "",
      "0",
      "-1",
      "s",
      "XFD1",
      "A0",
      "$",
      "ZZZ9999999",
      "1e999999999999",
      "NaN",
      "_xD800_",
      "../",
      "4294967295",
      "-1e-7",
      "[h]"
    };
    return xml.substring(0, value.start())
        + (random.nextBoolean() ? Fuzz.pick(random, odd) : Fuzz.mutate(random, value.group(), odd))
        + xml.substring(value.end());
  }

  @Test
  void damageAndExcessAreRefused() throws IOException {
    SpooledFile file = workbook(row(1, "x".repeat(300_000)), "");
    SpooledFile cut = bench.file("a", Arrays.copyOf(Files.readAllBytes(file.path()), 700));
    assertThat(Bench.failure(() -> bench.stage(cut))).contains("cut short or damaged");
    assertThat(Bench.failure(() -> bench.stage(workbook("<row>", "")))).contains("damaged");
    bench.limit(Option.MAX_CELL, "1KB");
    assertThat(Bench.failure(() -> bench.stage(file))).contains("ROWKEEP_MAX_CELL");
    bench.limit(Option.MAX_DOWNLOAD, "100KB");
    assertThat(Bench.failure(() -> bench.stage(file))).contains("ROWKEEP_MAX_DOWNLOAD");
    parts.remove("_rels/.rels");
    assertThat(Bench.failure(() -> bench.stage(workbook("", "")))).contains("not an .xlsx");
  }
}
