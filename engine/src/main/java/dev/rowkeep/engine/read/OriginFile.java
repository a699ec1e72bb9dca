package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SpooledFile;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** A file as its origin sent it: tells its format by its content, and unpacks its text. */
final class OriginFile {
  private static final int START_BYTES = 1 << 16;
  private static final String GZIP = "1f8b";
  private static final String PARQUET = "5041523115";
  private static final String ZIP = "504b0304";
  private static final Map<String, String> BYTE_ORDER_MARKS =
      Map.of("efbbbf", "UTF-8", "fffe", "UTF-16LE", "feff", "UTF-16BE");
  private static final Map<String, String> OTHER_FORMATS =
      Map.of(
          "d0cf11e0", "an old (.xls) or password-protected Excel workbook",
          "255044462d", "a PDF document",
          "89504e47", "a picture",
          "ffd8ff", "a picture",
          "28b52ffd", "packed with Zstandard",
          "fd377a58", "packed with xz");
  private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?(\\w[\\w.:-]*)");
  private static final Pattern WEB_PAGE =
      Pattern.compile(
          "(?i)\\s*<(!doctype|!--|\\?xml|(html|head|body|meta|script|table|div|h1)\\b)");
  private static final Notice LATIN_1 =
      Notice.newRule("latin-1", "the label ISO-8859-1 means Windows-1252");
  private static final String COMMENTS = "(?:\\s++|(?://|#).*+|(?s:/\\*.*?\\*/))*+";
  private static final Pattern JSON =
      Pattern.compile(COMMENTS + "(\\{\\s*[\"}]|\\[\\s*([\\[{\"]|]\\s*$|[-\\d.]+\\s*,))");

  private final SpooledFile file;
  private final SourceConfig config;
  private final byte[] firstBytes;
  private final String magic;
  private boolean isRelabelled;

  OriginFile(SpooledFile file, SourceConfig config) {
    this.file = file;
    this.config = config;
    this.firstBytes = firstBytes();
    this.magic = HexFormat.of().formatHex(firstBytes, 0, Math.min(8, firstBytes.length));
  }

  Path path() {
    return file.path();
  }

  private byte[] firstBytes() {
    try (InputStream in = open()) {
      return in.readNBytes(START_BYTES);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private boolean isPacked() throws IOException {
    try (InputStream in = Files.newInputStream(file.path())) {
      return HexFormat.of().formatHex(in.readNBytes(2)).equals(GZIP);
    }
  }

  private InputStream open() throws IOException {
    boolean packed = isPacked();
    InputStream in = Files.newInputStream(file.path());
    try {
      return packed ? new GZIPInputStream(in, START_BYTES) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private static RowkeepException unreadable(IOException cause) {
    return cause instanceof EOFException || cause instanceof ZipException
        ? new RowkeepException(
            ErrorCode.CUT_SHORT,
            "The gzip file is cut short or damaged.",
            "Export or download it again.",
            cause)
        : ReadContext.diskFailure(cause);
  }

  boolean isWorkbook() {
    return magic.startsWith(ZIP);
  }

  /** Throws if the file is empty, a web page, or of a kind that Rowkeep does not read. */
  Format format() {
    if (isWorkbook()) {
      return Format.XLSX;
    }
    if (magic.startsWith(PARQUET)) {
      return Format.PARQUET;
    }
    String start = start();
    refuseIfNotData(start);
    Optional<String> chosen = config.get(ReadContext.FORMAT);
    if (chosen.isPresent()) {
      return Slugs.parse(Format.class, chosen.get(), "file format");
    }
    String label = (file.name() + " " + file.contentType()).toLowerCase(Locale.ROOT);
    boolean json =
        JSON.matcher(start).lookingAt()
            || (label.contains("json") && "{[/".indexOf(start.strip().charAt(0)) >= 0);
    if (!json) {
      return Format.CSV;
    }
    return label.contains("jsonl") || label.contains("ndjson") ? Format.JSONL : Format.JSON;
  }

  private void refuseIfNotData(String start) {
    String subject = file.downloaded() ? "The reply" : "The file";
    if (start.isBlank()) {
      throw new RowkeepException(
          ErrorCode.EMPTY_REPLY,
          subject + " is empty.",
          "Check that the origin still has its data and that its export finished.");
    }
    if (WEB_PAGE.matcher(start).lookingAt()) {
      throw new RowkeepException(
          ErrorCode.WEB_PAGE,
          subject + " is a web page or XML, where data was expected.",
          "Use the address that downloads the CSV, JSON or .xlsx file itself, and check that it"
              + " opens without signing in.");
    }
    for (Map.Entry<String, String> other : OTHER_FORMATS.entrySet()) {
      if (magic.startsWith(other.getKey())) {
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

  private static Charset named(String encoding) {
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
    try {
      if (!isPacked()) {
        return file.path();
      }
      Path copy = reading.newSpoolFile().get();
      try (InputStream in = reading.limits().bound(open());
          OutputStream out = new BufferedOutputStream(Files.newOutputStream(copy), START_BYTES)) {
        in.transferTo(out);
      }
      return copy;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
