package dev.rowkeep.engine.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchivesTest {
  private static final List<String> CODECS = List.of("gz", "bzip2", "zstd");
  private static final Entry RATES = new Entry("rates.csv", "id,rate\n1,2\n");

  private record Entry(String name, @SuppressWarnings("ArrayRecordComponent") byte[] bytes) {
    Entry(String name, String text) {
      this(name, text.getBytes(UTF_8));
    }
  }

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

  private static byte[] zip(Entry... entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Entry entry : entries) {
        zip.putNextEntry(new ZipEntry(entry.name()));
        zip.write(entry.bytes());
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] tar(Entry... entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (Entry entry : entries) {
        TarArchiveEntry header = new TarArchiveEntry(entry.name(), true);
        header.setSize(entry.bytes().length);
        tar.putArchiveEntry(header);
        tar.write(entry.bytes());
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] packed(String codec, byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(codec, bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  private String read(byte[] archive) {
    return bench.show(bench.stage(bench.file("delivery", archive)));
  }

  private String failure(byte[] archive) {
    return Bench.failure(() -> read(archive));
  }

  @Test
  void oneFileInsideReadsAsThatFile() throws IOException {
    Entry[] entries = {
      new Entry("./out/", ""),
      new Entry("./out/rates", RATES.bytes()),
      new Entry("__MACOSX/out/._rates", "\0\5"),
      new Entry("out/.DS_Store", "\0\5"),
      new Entry("README.txt", "Hello")
    };
    assertThat(read(zip(entries))).isEqualTo("id|rate / 1|2");
    assertThat(read(tar(entries))).isEqualTo("id|rate / 1|2");
    for (String codec : CODECS) {
      assertThat(read(packed(codec, tar(entries)))).isEqualTo("id|rate / 1|2");
      assertThat(read(packed(codec, RATES.bytes()))).isEqualTo("id|rate / 1|2");
    }
    Staged beside = bench.stage(bench.file("a", zip(RATES, new Entry("terms.pdf", "%PDF-"))));
    assertThat(bench.show(beside)).isEqualTo("id|rate / 1|2");
    assertThat(beside.warnings()).map(Warning::code).containsExactly("files-skipped");
    assertThat(failure(zip())).contains("no file of data");
  }

  @Test
  void severalFilesReadAsAFolder() throws IOException {
    Entry once = new Entry("in/a.xml", "<l><r><id>3</id><tag>x</tag></r></l>");
    Entry twice = new Entry("in/b.xml", "<l><r><id>4</id><tag>x</tag><tag>y</tag></r></l>");
    Intake intake = bench.intake(StreamInfo.LONE);
    intake.file(bench.file("a", packed("gz", tar(RATES, once, new Entry("more.zip", zip(twice))))));
    assertThat(intake.stage(bench.work(), "t").fields())
        .map(Field::name)
        .containsExactly("id", "tag", "rate", "_file");
    assertThat(
            bench
                .work()
                .list("SELECT concat_ws(' ', c0, c1, c2, c3) FROM t", row -> row.getString(1)))
        .containsExactly(
            "3 [\"x\"] in/a.xml", "4 [\"x\",\"y\"] more.zip/in/b.xml", "1 2 rates.csv");
    assertThat(failure(zip(RATES, new Entry("cut.xml", "<l><r>"))))
        .contains("cut.xml", "cut short");
  }

  @Test
  void aPackedWorkbookHasItsSheets() throws IOException {
    byte[] book;
    try (InputStream in = getClass().getResourceAsStream("sheet/book.ods")) {
      book = in.readAllBytes();
    }
    for (byte[] archive : List.of(zip(new Entry("a.ods", book)), packed("gz", book))) {
      assertThat(bench.streamsIn(bench.file("a", archive)))
          .map(StreamInfo::name)
          .containsExactly("Values", "Texts", "Merged");
    }
  }

  @Test
  void whatWasUnpackedToFindItsStreamsIsNotUnpackedAgain() throws IOException {
    byte[] archive = zip(RATES);
    bench.streamsIn(bench.file("delivery", archive));
    SpooledFile copy = bench.file("delivery", archive);
    String[] before = folder.toFile().list();
    Intake intake = bench.intake(StreamInfo.LONE);
    intake.file(copy);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
    assertThat(bench.show(intake.stage(bench.work(), "t"))).isEqualTo("id|rate / 1|2");
    assertThat(read(zip(new Entry("rates.csv", "id,rate\n1,3\n")))).isEqualTo("id|rate / 1|3");
  }

  @Test
  void noNameIsUsedAsAPath() throws IOException {
    Path outside = folder.resolve("planted.csv");
    assertThat(read(tar(new Entry(outside.toString(), RATES.bytes())))).isEqualTo("id|rate / 1|2");
    assertThat(read(zip(new Entry("../" + folder.getFileName() + "/planted.csv", RATES.bytes()))))
        .isEqualTo("id|rate / 1|2");
    assertThat(outside).doesNotExist();
  }

  @Test
  void anArchiveThatIsCutOrChangedFails() throws IOException {
    byte[] tar = tar(RATES, new Entry("b.csv", "id\n2\n"));
    for (int length : List.of(515, 1024, 1100, 1538, 2048)) {
      assertThat(failure(Arrays.copyOf(tar, length))).as("at " + length).startsWith("cut-short");
    }
    byte[] large = tar(new Entry("a.csv", "id\n" + "1\n".repeat(100_000)));
    for (String codec : CODECS) {
      byte[] whole = packed(codec, large);
      for (int length : List.of(whole.length / 2, whole.length - 2)) {
        assertThat(failure(Arrays.copyOf(whole, length))).as(codec).startsWith("cut-short");
      }
    }
    byte[] zip = zip(RATES);
    assertThat(failure(Arrays.copyOf(zip, zip.length - 10))).startsWith("cut-short");
    String text = new String(zip, ISO_8859_1);
    assertThat(failure(text.replace("1,2", "1,3").getBytes(ISO_8859_1))).contains("damaged");
    // The lowest bit of an entry's flags says that it is encrypted.
    zip[text.indexOf("PK\1\2") + 8] |= 1;
    assertThat(failure(zip)).contains("encrypted with a password");
  }

  @Test
  void nestingAndUnpackedBytesAreLimited() throws IOException {
    byte[] twice = zip(new Entry("a.zip", zip(new Entry("a.csv.gz", packed("gz", RATES.bytes())))));
    assertThat(read(twice)).isEqualTo("id|rate / 1|2");
    assertThat(failure(zip(new Entry("b.zip", twice)))).contains("nested more than 3 deep");
    bench.limit(Option.MAX_DOWNLOAD, "100KB");
    byte[] small = packed("gz", "1\n".repeat(30_000).getBytes(UTF_8));
    assertThat(failure(zip(new Entry("a.csv.gz", small), new Entry("b.csv.gz", small))))
        .contains("ROWKEEP_MAX_DOWNLOAD");
    assertThat(failure(packed("zstd", tar(RATES, new Entry(".hidden", new byte[200_000])))))
        .contains("ROWKEEP_MAX_DOWNLOAD");
  }
}
