package dev.rowkeep.engine.read;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.csv.CsvFile;
import dev.rowkeep.engine.read.csv.RawRecords;
import dev.rowkeep.engine.read.csv.RegularCsv;
import dev.rowkeep.engine.read.json.JsonPages;
import dev.rowkeep.engine.read.json.JsonRecords;
import dev.rowkeep.engine.read.sheet.Sheet;
import dev.rowkeep.engine.read.sheet.SheetFile;
import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.read.xml.XmlFile;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.Notation;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one read of one stream in any format, and stages it as a table of text. */
public final class Intake implements Sink, AutoCloseable {
  private final String stream;
  private final long mostBytes;
  private String sheetName;
  private ReadContext reading;
  private final List<Warning> warnings = new CopyOnWriteArrayList<>();
  private final Notations notations = new Notations();
  private UnpackedArchives archives = new UnpackedArchives();
  private List<String> knownHeaders = List.of();
  private @Nullable OriginFile file;
  private @Nullable FileSet files;
  private @Nullable Sole sole;
  private @Nullable DeclaredParts parts;
  private @Nullable JsonPages pages;
  private Set<String> wholePaths = Set.of();
  private final Map<String, Field> declaredInJson = new TreeMap<>();
  private boolean parseLater;
  private boolean hasRecords;
  private @Nullable Sheet sheet;
  private @Nullable CsvFile csv;
  private @Nullable Screen screen;
  private @Nullable Function<TextTable, Staged> computation;

  /** Takes out of a staged table, and of what is said about it, what nothing later may see. */
  public interface Screen {
    Staged apply(Sql work, String table, Staged read);
  }

  /** The one file that a read of the newest comes to. */
  private record Sole(String name, Intake intake) {
    <T> T ask(Function<Intake, T> question) {
      try {
        return question.apply(intake);
      } catch (RowkeepException e) {
        throw StagedFile.about(name, e);
      }
    }
  }

  /** The caller deletes the spool files afterwards. */
  public Intake(
      String stream,
      SourceConfig config,
      Settings settings,
      Supplier<Path> newSpoolFile,
      Progress progress) {
    this(
        stream,
        new ReadContext(config, Limits.of(settings), newSpoolFile, progress),
        settings.bytes(Option.MAX_READ));
  }

  private Intake(String stream, ReadContext reading, long mostBytes) {
    this.stream = stream;
    this.sheetName = stream;
    this.reading = reading;
    this.mostBytes = mostBytes;
  }

  /** For one file of a {@link FileSet}. */
  static Intake ofOneFile(SpooledFile spooled, ReadContext all, List<String> knownHeaders) {
    OriginFile origin = new OriginFile(spooled, all.config());
    // How one file is quoted says nothing of the next.
    Map<String, String> settled = origin.format() == Format.CSV ? new HashMap<>() : all.settled();
    String sheet = origin.isWorkbook() ? sheetOf(origin, all) : StreamInfo.LONE;
    Intake intake = new Intake(sheet, all.forOneFile(settled), 0);
    intake.file = origin;
    intake.expect(knownHeaders);
    return intake;
  }

  private static String sheetOf(OriginFile workbook, ReadContext reading) {
    Optional<String> chosen = reading.config().get(ReadContext.SHEET);
    try (SheetFile book = workbook.openWorkbook(reading.limits())) {
      List<String> sheets = book.sheets();
      if (chosen.map(book::has).orElse(sheets.size() == 1)) {
        return chosen.orElse(sheets.get(0));
      }
      throw new RowkeepException(
              ErrorCode.BAD_FORMAT,
              "The workbook has %s: %s."
                  .formatted(
                      chosen
                          .map(name -> "no sheet called '" + name + "', only")
                          .orElse("several sheets"),
                      Words.quoteAll(sheets)),
              "Name the sheet to read, which each workbook must have.")
          .with(Remedy.set(ReadContext.SHEET, sheets.get(0)));
    }
  }

  @Override
  public void file(SpooledFile spooled) {
    file = new OriginFile(spooled, reading.config());
    sheetName = Objects.requireNonNullElse(spooled.sheet(), stream);
    if (file.isArchive()) {
      List<ListedFile> entries = Archives.dataAmong(archives.entries(spooled, reading), this::warn);
      if (entries.size() == 1) {
        file = new OriginFile(entries.get(0).fetch().get(), reading.config());
      } else {
        file = null;
        files(spooled.name(), FileChoice.of(reading.config()).among(entries));
      }
    }
  }

  @Override
  public void files(String origin, List<ListedFile> listed) {
    files = new FileSet(origin, listed, warnings, reading, mostBytes);
  }

  /** Present for a folder, a pattern, or an archive of several files. */
  public Optional<FileSet> files() {
    return Optional.ofNullable(files);
  }

  private @Nullable Sole sole() {
    if (sole == null && files != null && !files.namesRows() && files.listed().size() == 1) {
      List<FileSet.Member> members = files.membersOf(files.listed().get(0), any -> {});
      FileSet.Member one = members.get(0);
      try {
        sole =
            members.size() > 1
                ? null
                : new Sole(one.name(), ofOneFile(one.file(), reading, knownHeaders));
      } catch (RowkeepException e) {
        throw StagedFile.about(one.name(), e);
      }
    }
    return sole;
  }

  @Override
  public void columns(List<Field> fields) {
    parts = new DeclaredParts(fields, reading);
  }

  @Override
  public RowWriter rows() {
    return declared().openRows();
  }

  @Override
  public OutputStream csv() {
    return declared().openCsv();
  }

  private DeclaredParts declared() {
    if (parts == null) {
      throw new IllegalStateException("Stream " + stream + " sent rows before its columns.");
    }
    return parts;
  }

  @Override
  public void keepWhole(Set<String> paths) {
    wholePaths = Set.copyOf(paths);
  }

  @Override
  public void declare(List<Field> fields) {
    fields.forEach(field -> declaredInJson.put(field.name(), field));
  }

  @Override
  public void json(byte[] array) {
    pages().add(array);
  }

  /** Lends, before the read, the map in which its source keeps the choices that reads settle. */
  public void settleIn(Map<String, String> choices) {
    reading = reading.withSettled(choices);
  }

  /** Lends, before the read, what finding its stream has unpacked. */
  public void lookFirstIn(UnpackedArchives unpacked) {
    archives = unpacked;
  }

  /** Gives, before the read, what its stage must pass. Its messages then quote no row. */
  public void screenWith(Screen newScreen) {
    screen = newScreen;
    reading = reading.withoutQuotes();
  }

  /** Gives, for a read that was handed nothing, what fills its stage. */
  public void computeWith(Function<TextTable, Staged> newComputation) {
    computation = newComputation;
  }

  /** The fields that the source has named, whether or not it sent them. */
  public Set<String> declaredNames() {
    return declaredInJson.keySet();
  }

  /** Says, before the read, that its fingerprint may be all that is wanted of it. */
  public void parseOnlyIfStaged() {
    parseLater = true;
  }

  private JsonPages pages() {
    if (pages == null) {
      pages = new JsonPages(reading, wholePaths, parseLater);
    }
    return pages;
  }

  @Override
  public void notation(String cell, Notation notation) {
    notations.add(cell, notation);
  }

  @Override
  public void warn(Warning warning) {
    warnings.add(warning);
  }

  @Override
  public void notice(Notice notice) {
    reading.notice(notice);
  }

  public boolean isFile() {
    return file != null || files != null;
  }

  /** Gives names that the header is likely to hold, which helps to find it under titles. */
  public void expect(List<String> knownHeaders) {
    this.knownHeaders = List.copyOf(knownHeaders);
  }

  /** A hash of what was read. Text files are not parsed for it. */
  public String fingerprint() {
    if (files != null) {
      return files.fingerprint();
    }
    Fingerprint fingerprint = new Fingerprint();
    if (file != null && file.isWorkbook()) {
      sheet(file).addTo(fingerprint);
    } else if (file != null) {
      fingerprint.add(file.charset().name()).add(file.path());
    } else if (parts != null) {
      parts.addTo(fingerprint);
    } else {
      pages().addTo(fingerprint);
      declaredInJson.values().forEach(field -> fingerprint.add(field.toString()));
    }
    notations.addTo(fingerprint);
    // The table must learn of a restriction even while it hides nothing more.
    reading.notices().stream()
        .filter(notice -> notice.kind() == Notice.Kind.RESTRICTION)
        .forEach(notice -> fingerprint.add(notice.id()).add(notice.deletions()));
    return fingerprint.hex();
  }

  /**
   * Creates a temporary table with VARCHAR columns c0, c1, … whose dense rowids follow the origin's
   * order. The connection must not be in a transaction.
   */
  public Staged stage(Sql work, String table) {
    return stage(new TextTable(work, table, reading.limits()));
  }

  Staged stage(TextTable target) {
    if (computation != null) {
      return screened(target, computation.apply(target));
    }
    if (files != null) {
      Sole one = sole();
      Staged read =
          one == null
              ? FileStager.stage(files, reading, knownHeaders, target)
              : one.ask(intake -> intake.stage(target)).about(one.name());
      return screened(target, read.with(read.withheld(), warnings));
    }
    Loaded loaded;
    if (file != null) {
      loaded =
          file.format() == Format.PARQUET
              ? ParquetFile.load(target.work(), file.unpacked(reading), reading, target)
              : load(file, target);
    } else {
      loaded = parts != null ? parts.load(target) : pages().load(target);
    }
    target.checkPlaces(loaded.rows());
    return staged(target, loaded);
  }

  /** The unparsed records, if this is a delimited file large enough for that to be of use. */
  public Optional<RawRecords> rawRecords() {
    Sole one = screen == null ? sole() : null;
    if (one != null) {
      return one.ask(Intake::rawRecords);
    }
    // A cell whose notation is given may be in any record.
    // The hashes of raw records would let a screened cell be guessed.
    return file != null && file.format() == Format.CSV && notations.isEmpty() && screen == null
        ? csv(file).rawRecords()
        : Optional.empty();
  }

  /** Like {@link #stage}, for the {@link #rawRecords} at these pairs of offset and length. */
  public Staged stageRecords(Sql work, String table, long[] ranges) {
    if (sole != null) {
      Staged read = sole.intake().stageRecords(work, table, ranges).about(sole.name());
      return read.with(read.withheld(), warnings);
    }
    TextTable target = new TextTable(work, table, reading.limits());
    Loaded loaded = csv(requireNonNull(file)).only(ranges).load(target);
    target.checkPlaces(loaded.rows());
    return staged(target, loaded);
  }

  Optional<RegularCsv> regularCsv() {
    return file != null && file.format() == Format.CSV ? csv(file).regular() : Optional.empty();
  }

  private CsvFile csv(OriginFile origin) {
    if (csv == null) {
      csv = new CsvFile(origin.text(reading), origin.start(), reading, knownHeaders);
    }
    return csv;
  }

  private Staged staged(TextTable table, Loaded loaded) {
    List<Warning> all = new ArrayList<>(warnings);
    all.addAll(loaded.warnings());
    Staged staged =
        new Staged(
            loaded.fields().stream()
                .map(found -> declaredInJson.getOrDefault(found.name(), found))
                .toList(),
            loaded.rows(),
            pages == null && !hasRecords,
            loaded.dialect(),
            csv != null && csv.hasSemicolons(),
            all,
            List.copyOf(reading.notices()),
            csv == null ? List.of() : csv.openEnd(table, loaded).stream().toList(),
            loaded.gaps(),
            sheet == null ? Map.of() : sheet.displays(),
            notations.ofColumns(table, loaded.fields().size()),
            Map.of(),
            Withheld.NOTHING,
            List.of());
    return screened(table, staged);
  }

  private Staged screened(TextTable table, Staged staged) {
    return screen == null ? staged : screen.apply(table.work(), table.name(), staged);
  }

  private Loaded load(OriginFile origin, TextTable table) {
    Format format = origin.format();
    if (format == Format.WORKBOOK) {
      return sheet(origin).load(table, knownHeaders);
    }
    if (format == Format.CSV) {
      return csv(origin).load(table);
    }
    hasRecords = true;
    if (format == Format.XML) {
      return new XmlFile(origin.text(reading), reading).load(table, knownHeaders);
    }
    try (JsonRecords json = new JsonRecords(reading, Set.of())) {
      json.addFile(origin.text(reading), format == Format.JSONL);
      return json.load(table);
    }
  }

  private Sheet sheet(OriginFile workbook) {
    if (sheet == null) {
      try (SheetFile book = workbook.openWorkbook(reading.limits())) {
        sheet = book.read(sheetName, reading);
      }
    }
    return sheet;
  }

  /** Lets go of the spool file that a read of pages holds open when it fails midway. */
  @Override
  public void close() {
    if (pages != null) {
      pages.close();
    }
  }
}
