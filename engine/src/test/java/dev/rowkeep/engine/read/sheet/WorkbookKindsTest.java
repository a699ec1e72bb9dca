package dev.rowkeep.engine.read.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.read.Bench;
import dev.rowkeep.engine.read.Intake;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.cell.NumberFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One book as LibreOffice saves it in each kind of file. */
class WorkbookKindsTest {
  @TempDir private Path folder;
  private Bench bench;

  @BeforeEach
  void open() {
    bench = new Bench(folder);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  private static byte[] book(String name) throws IOException {
    try (InputStream in = WorkbookKindsTest.class.getResourceAsStream(name)) {
      return in.readAllBytes();
    }
  }

  private Staged stage(byte[] book, String sheet) {
    Intake intake = bench.intake(sheet);
    intake.file(bench.file("book", book));
    return bench.stage(intake);
  }

  private String failure(byte[] book) {
    return Bench.failure(() -> stage(book, "Values"));
  }

  private static byte[] edited(String name, String part, UnaryOperator<String> edit)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(book(name)));
        ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        byte[] content = in.readAllBytes();
        out.write(
            entry.getName().equals(part)
                ? edit.apply(new String(content, UTF_8)).getBytes(UTF_8)
                : content);
      }
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "book.xlsx",
        "book.xls",
        "book.ods",
        "book-1904.xls",
        "book-1904.ods",
        "book-again.xls",
        "book-again.ods"
      })
  void valuesAndTheirDisplaysAreTheSame(String name) throws IOException {
    Staged values = stage(book(name), "Values");
    assertThat(bench.rows())
        .containsExactly(
            "2024-02-29|2024-02-29T00:00:00|09:30:00|36:00:00|0.155|1299.9|02134-1234|2.5|TRUE",
            "1999-12-31|2025-01-02T12:00:01.5|00:00:00|01:05:00|1|-5|90210-1234|10|FALSE");
    assertThat(values.displays()).containsOnlyKeys("c4", "c5", "c7");
    List<String> shown =
        Stream.of("c4", "c5", "c7")
            .map(cell -> new NumberFormat(values.displays().get(cell).format()).showSql(cell))
            .flatMap(
                sql ->
                    bench
                        .work()
                        .list("SELECT " + sql + " FROM t", row -> row.getString(1))
                        .stream())
            .toList();
    assertThat(shown)
        .containsExactly("15.5%", "100.0%", "$1,299.90", "($5.00)", "2.5 kg", "10.0 kg");
  }

  @ParameterizedTest
  @ValueSource(strings = {"book.xlsx", "book.xls", "book.ods"})
  void textsLinksErrorsAndMergesAreTheSame(String name) throws IOException {
    Staged texts = stage(book(name), "Texts");
    assertThat(bench.show(texts))
        .isEqualTo(
            "id|text|result|page|page link"
                + " / 123456789012345|Zoë  & co\n東京|0.3|Pen|https://example.com/a#top"
                + " / 0.00000012|007|#DIV/0!|Pad|https://example.com/007"
                + " / 3|~|#N/A|~|~ / 7|7|7|~|~ / 7|7|7|~|~");
    assertThat(texts.warnings()).isEmpty();
    assertThat(bench.show(stage(book(name), "Merged")))
        .isEqualTo("Region|Plan Units|Plan Sales / North|1|10 / North|2|25 / South|4|45");
    byte[] bytes = book(name);
    assertThat(Bench.failure(() -> stage(bytes, "Gone")))
        .contains("It has: Values, Texts, Merged.");
  }

  @Test
  void repeatsCostNothingWhenEmptyAndAreLimitedWhenFilled() throws IOException {
    String rows =
        "<table:table-row table:number-rows-repeated='2000000000'>"
            + "<table:table-cell table:number-columns-repeated='%s'>%s</table:table-cell>"
            + "</table:table-row></table:table>";
    UnaryOperator<String> empty =
        xml -> xml.replace("</table:table>", rows.formatted(2000000000, ""));
    assertThat(stage(edited("book.ods", "content.xml", empty), "Values").rows()).isEqualTo(2);
    String filled = rows.formatted(9, "<text:p>x</text:p>");
    assertThat(
            failure(
                edited("book.ods", "content.xml", xml -> xml.replace("</table:table>", filled))))
        .contains("damaged");
    bench.limit(Option.MAX_DOWNLOAD, "200KB");
    String fewer = filled.replace("2000000000", "1000000");
    assertThat(
            failure(edited("book.ods", "content.xml", xml -> xml.replace("</table:table>", fewer))))
        .contains("ROWKEEP_MAX_DOWNLOAD");
  }

  @Test
  void whatCannotBeReadIsRefusedByName() throws IOException {
    assertThat(failure(book("locked.xls"))).contains("encrypted with a password");
    try (POIFSFileSystem wrapper = new POIFSFileSystem()) {
      // Excel wraps an encrypted .xlsx in the container that .xls files use.
      wrapper.createDocument(new ByteArrayInputStream(new byte[8]), "EncryptedPackage");
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      wrapper.writeFilesystem(bytes);
      assertThat(failure(bytes.toByteArray())).contains("encrypted with a password");
    }
    assertThat(
            failure(
                edited(
                    "book.xlsx",
                    "_rels/.rels",
                    xml -> xml.replace("workbook.xml", "workbook.bin"))))
        .contains(".xlsb", "Save the data as .xlsx");
    assertThat(failure(book("locked.ods"))).contains("encrypted with a password");
    assertThat(failure(book("book.fods"))).contains(".fods");
    for (String name : List.of("book.xls", "book.ods")) {
      byte[] whole = book(name);
      for (int length = 300; length < whole.length; length += 700) {
        assertThat(failure(Arrays.copyOf(whole, length))).contains("cut short or damaged");
      }
    }
  }
}
