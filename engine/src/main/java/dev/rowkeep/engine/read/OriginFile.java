package dev.rowkeep.engine.read;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.read.ods.OdsBook;
import dev.rowkeep.engine.read.sheet.SheetFile;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.engine.read.xls.XlsBook;
import dev.rowkeep.engine.read.xlsx.Workbook;
import dev.rowkeep.engine.read.xml.MarkupStart;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SpooledFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A file as its origin sent it: tells its format by its content, and unpacks its text. */
final class OriginFile {
  private static final int START_BYTES = 1 << 16;
  private static final String PARQUET = "5041523115";
  private static final Pattern ZIP = Pattern.compile("504b(0304|0506|0708)");
  private static final Pattern OFFICE_PART =
      Pattern.compile("(?i)_rels[/\\\\]\\.rels|\\[Content_Types]\\.xml|xl/workbook\\.xml");
  private static final String OLD_OFFICE = "d0cf11e0";
  private static final int TAR_MARK_AT = 257;

  /** XML in UTF-16 shows its order by its first character, even without a mark. */
  private static final Map<String, String> BYTE_ORDER_MARKS =
      Map.of(
          "efbbbf", "UTF-8",
          "fffe", "UTF-16LE",
          "feff", "UTF-16BE",
          "3c003f00", "UTF-16LE",
          "003c003f", "UTF-16BE");

  private static final Map<String, String> OTHER_FORMATS =
      Map.of(
          "090[0248]0[4-9]00|09081000", "a workbook of Excel 95 or earlier",
          "255044462d", "a PDF document",
          "89504e47|ffd8ff", "a picture",
          "377abcaf", "a 7-Zip archive",
          "526172211a07", "a RAR archive",
          "fd377a58", "packed with xz");
  private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?(\\w[\\w.:-]*)");
  private static final Notice LATIN_1 =
      Notice.newRule("latin-1", "the label ISO-8859-1 means Windows-1252");
  private static final String COMMENTS = "(?:\\s++|(?://|#).*+|(?s:/\\*.*?\\*/))*+";
  private static final Pattern JSON =
      Pattern.compile(COMMENTS + "(\\{\\s*[\"}]|\\[\\s*([\\[{\"]|]\\s*$|[-\\d.]+\\s*,))");

  private enum BookKind {
    XLSX,
    XLS,
    ODS
  }

  private final SpooledFile file;
  private final SourceConfig config;
  private final Packing packing;
  private final byte[] firstBytes;
  private final String magic;
  private final @Nullable BookKind book;
  private boolean isRelabelled;

  OriginFile(SpooledFile file, SourceConfig config) {
    this.file = file;
    this.config = config;
    this.packing = Packing.of(file.path());
    this.firstBytes = firstBytes();
    this.magic = HexFormat.of().formatHex(firstBytes, 0, Math.min(8, firstBytes.length));
    this.book = packing == Packing.NONE ? kindOfBook() : null;
  }

  Path path() {
    return file.path();
  }

  Packing packing() {
    return packing;
  }

  private byte[] firstBytes() {
    try (InputStream in = packing.open(file.path())) {
      return in.readNBytes(START_BYTES);
    } catch (IOException e) {
      throw packing.failure(e);
    }
  }

  private @Nullable BookKind kindOfBook() {
    if (!ZIP.matcher(magic).lookingAt()) {
      return magic.startsWith(OLD_OFFICE) ? BookKind.XLS : null;
    }
    try (ZipFile zip = new ZipFile(file.path().toFile(), StandardCharsets.ISO_8859_1)) {
      if (zip.getEntry("mimetype") != null && zip.getEntry("META-INF/manifest.xml") != null) {
        return BookKind.ODS;
      }
      return zip.stream().anyMatch(entry -> OFFICE_PART.matcher(entry.getName()).matches())
          ? BookKind.XLSX
          : null;
    } catch (IOException notForTheJdk) {
      // The reader of archives knows more kinds of zip file, and names what is wrong.
      return null;
    }
  }

  boolean isWorkbook() {
    return book != null;
  }

  SheetFile openWorkbook(Limits limits) {
    return switch (requireNonNull(book)) {
      case XLS -> new XlsBook(file.path());
      case ODS -> new OdsBook(file.path(), limits);
      case XLSX -> new Workbook(file.path(), limits);
    };
  }

  /** A compressed workbook counts as one, since it must be unpacked before it can be opened. */
  boolean isArchive() {
    return book == null
        && (isTar() || ZIP.matcher(magic).lookingAt() || magic.startsWith(OLD_OFFICE));
  }

  boolean isTar() {
    String mark =
        new String(
            firstBytes,
            0,
            Math.min(firstBytes.length, TAR_MARK_AT + 8),
            StandardCharsets.ISO_8859_1);
    return mark.startsWith("ustar\0", TAR_MARK_AT) || mark.startsWith("ustar  \0", TAR_MARK_AT);
  }

  /** Throws if the file is empty, a web page, or of a kind that Rowkeep does not read. */
  Format format() {
    if (book != null) {
      return Format.WORKBOOK;
    }
    if (magic.startsWith(PARQUET)) {
      return Format.PARQUET;
    }
    String start = start();
    MarkupStart markup = new MarkupStart(start);
    refuseIfNotData(start);
    Optional<Format> chosen =
        config.get(ReadContext.FORMAT).map(name -> Slugs.parse(Format.class, name, "file format"));
    refuseIfPage(markup, chosen.orElse(Format.XML) != Format.XML);
    if (chosen.isPresent()) {
      return chosen.get();
    }
    String label = (file.name() + " " + file.contentType()).toLowerCase(Locale.ROOT);
    if (markup.isXml(label.matches("(?s).*[./+]xml\\b.*"))) {
      return Format.XML;
    }
    boolean json =
        JSON.matcher(start).lookingAt()
            || (label.contains("json") && "{[/".indexOf(start.strip().charAt(0)) >= 0);
    if (!json) {
      return Format.CSV;
    }
    return label.contains("jsonl") || label.contains("ndjson") ? Format.JSONL : Format.JSON;
  }

  private String subject() {
    return file.downloaded() ? "The reply" : "The file";
  }

  private void refuseIfPage(MarkupStart markup, boolean isXmlUnwanted) {
    boolean isSavedPage = markup.text().matches("(?is)\\s*MIME-Version:.*multipart/related.*");
    boolean isPage = markup.isWebPage() || isSavedPage;
    if (isPage && file.name().matches("(?is).*\\.xls")) {
      throw new RowkeepException(
          ErrorCode.WEB_PAGE,
          subject() + " is a web page (HTML) under the name of an Excel workbook.",
          "If it shows the data, open it in a spreadsheet program and save it as .xlsx or CSV."
              + " If not, check that its address opens without signing in.");
    }
    if (isPage || (isXmlUnwanted && markup.isDeclared())) {
      throw new RowkeepException(
          ErrorCode.WEB_PAGE,
          subject()
              + (isPage ? " is a web page, where data" : " is XML, where another format")
              + " was expected.",
          "Use the address that downloads the file itself, and check that it opens without"
              + " signing in.");
    }
    markup.refuseIfWorkbook();
  }

  private void refuseIfNotData(String start) {
    String subject = subject();
    if (start.isBlank()) {
      throw new RowkeepException(
          ErrorCode.EMPTY_REPLY,
          subject + " is empty.",
          "Check that the origin still has its data and that its export finished.");
    }
    for (Map.Entry<String, String> other : OTHER_FORMATS.entrySet()) {
      if (Pattern.compile(other.getKey()).matcher(magic).lookingAt()) {
        throw new RowkeepException(
            ErrorCode.BAD_FORMAT,
            subject + " is " + other.getValue() + ", which Rowkeep does not read.",
            "Save the data as CSV, JSON or .xlsx, without a password.");
      }
    }
    if (start.substring(0, Math.min(4, start.length())).indexOf(0) >= 0) {
      throw new RowkeepException(
              ErrorCode.BAD_ENCODING,
              subject + " is not " + charset().name() + " text: line 1 has zero bytes.",
              "Save it as UTF-8, or name its encoding, such as UTF-16LE.")
          .with(Remedy.set("encoding", "UTF-16LE"));
    }
    if (start.stripLeading().startsWith("```")) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          subject + " starts with a Markdown code fence (```).",
          "Delete the ``` lines above and below the data.");
    }
  }

  /** The first text, with invalid bytes replaced and no byte-order mark. */
  String start() {
    String text = new String(firstBytes, charset());
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  Charset charset() {
    for (Map.Entry<String, String> mark : BYTE_ORDER_MARKS.entrySet()) {
      if (magic.startsWith(mark.getKey())) {
        return Charset.forName(mark.getValue());
      }
    }
    Optional<String> chosen = config.get(ReadContext.ENCODING);
    if (chosen.isPresent()) {
      return asBrowsersDo(named(chosen.get()));
    }
    Optional<String> own =
        new MarkupStart(new String(firstBytes, StandardCharsets.ISO_8859_1)).declaredEncoding();
    if (own.isPresent()) {
      // Were it really UTF-16, as .NET often claims, the declaration would not read as ASCII.
      return own.get().matches("(?i)utf-?(16|32).*|unicode")
          ? StandardCharsets.UTF_8
          : asBrowsersDo(named(own.get()));
    }
    Matcher declared = CHARSET.matcher(String.valueOf(file.contentType()));
    return declared.find() && Charset.isSupported(declared.group(1))
        ? asBrowsersDo(Charset.forName(declared.group(1)))
        : StandardCharsets.UTF_8;
  }

  /** Text labelled so has € and curly quotes where that standard has only control codes. */
  private Charset asBrowsersDo(Charset labelled) {
    isRelabelled = labelled.equals(StandardCharsets.ISO_8859_1);
    return isRelabelled ? Charset.forName("windows-1252") : labelled;
  }

  static Charset named(String encoding) {
    try {
      return Charset.forName(encoding.strip());
    } catch (IllegalArgumentException e) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "There is no encoding called '" + encoding + "'.",
              "Give a name such as UTF-8, windows-1252, Shift_JIS or UTF-16LE.",
              e)
          .with(Remedy.set("encoding"));
    }
  }

  Utf8File text(ReadContext reading) {
    Charset charset = charset();
    if (isRelabelled) {
      reading.notice(LATIN_1);
    }
    return Utf8File.of(unpacked(reading), charset, reading.newSpoolFile());
  }

  Path unpacked(ReadContext reading) {
    if (packing == Packing.NONE) {
      return file.path();
    }
    Path copy = reading.newSpoolFile().get();
    try (InputStream in = reading.limits().bound(packing.open(file.path()))) {
      Packing.copy(in, copy);
      return copy;
    } catch (IOException e) {
      throw packing.failure(e);
    }
  }
}
