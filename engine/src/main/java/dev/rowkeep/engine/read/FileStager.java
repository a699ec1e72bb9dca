package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.FileSet.Member;
import dev.rowkeep.engine.read.StagedFile.Listing;
import dev.rowkeep.engine.read.csv.RegularCsv;
import dev.rowkeep.engine.read.staging.JoinedTable;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Stages the files of a {@link FileSet} as one table. Regular CSV files that are alike load
 * together, on all cores; any other file is staged as a lone one is, and then copied over.
 */
final class FileStager {
  private static final int FILES_AT_ONCE = 256;
  private static final Field FILE = new Field(FileChoice.COLUMN, ColumnType.TEXT);

  private record Pending(Member member, Listing listedAs, Optional<RegularCsv> regular) {}

  private final FileSet files;
  private final ReadContext reading;

  /** The table's, and those of the files so far. */
  private final Set<String> knownHeaders = new LinkedHashSet<>();

  private final JoinedTable table;
  private final JoinedParts joined = new JoinedParts();
  private final List<Staged> parts = new ArrayList<>();
  private final List<StagedFile> staged = new ArrayList<>();
  private final List<Pending> pending = new ArrayList<>();
  private final List<Warning> ofArchives = new ArrayList<>();
  private boolean hasReadBySettled;
  private boolean isOutdated;

  private FileStager(
      FileSet files, ReadContext reading, List<String> knownHeaders, TextTable target) {
    this.files = files;
    this.reading = reading;
    this.knownHeaders.addAll(knownHeaders);
    this.knownHeaders.remove(FILE.name());
    this.table = new JoinedTable(target);
    this.hasReadBySettled = files.skipsKnown();
  }

  static Staged stage(
      FileSet files, ReadContext reading, List<String> knownHeaders, TextTable target) {
    files.requireAny();
    FileStager first = new FileStager(files, reading, knownHeaders, target);
    Staged read = first.stageAll();
    if (!first.isOutdated) {
      return read;
    }
    // A later file settled how all are to be read, such as that an element is a list.
    files.skipNone();
    return new FileStager(files, reading, List.copyOf(first.knownHeaders), target).stageAll();
  }

  private Staged stageAll() {
    for (ListedFile file : files.listed()) {
      Listing listing = Listing.of(file);
      List<StagedFile> known = files.skipped(listing);
      if (known == null) {
        files
            .membersOf(file, ofArchives::add)
            .forEach(one -> pending.add(new Pending(one, listing, Optional.empty())));
      }
      if (known != null || pending.size() >= FILES_AT_ONCE) {
        stagePending();
      }
      Objects.requireNonNullElse(known, List.<StagedFile>of()).forEach(this::addKnown);
    }
    stagePending();
    table.finish(joined.width(), files.namesRows());
    if (files.namesRows()) {
      joined.place(List.of(FILE));
    }
    return joined.join(parts, staged).with(Withheld.NOTHING, ofArchives.stream().limit(1).toList());
  }

  private void addKnown(StagedFile file) {
    joined.place(file.outline().fields());
    parts.add(file.outline().with(Withheld.NOTHING, files.earlierWarningsAbout(file.name())));
    staged.add(file);
  }

  private void stagePending() {
    List<Pending> looked =
        pending.parallelStream()
            .map(file -> new Pending(file.member(), file.listedAs(), regular(file.member())))
            .toList();
    pending.clear();
    for (int start = 0, end = 1; start < looked.size(); end++) {
      if (end == looked.size() || !areAlike(looked.get(start), looked.get(end))) {
        List<Pending> alike = looked.subList(start, end);
        if (alike.get(0).regular().isEmpty() || !loadTogether(alike)) {
          alike.forEach(this::loadAlone);
        }
        start = end;
      }
    }
  }

  private Optional<RegularCsv> regular(Member member) {
    try {
      return intake(member).regularCsv();
    } catch (RowkeepException loadingItAloneSaysWhy) {
      return Optional.empty();
    }
  }

  private static boolean areAlike(Pending one, Pending other) {
    return one.regular().map(RegularCsv::form).equals(other.regular().map(RegularCsv::form));
  }

  private boolean loadTogether(List<Pending> alike) {
    reading.progress().checkCancelled();
    List<RegularCsv> csvs = alike.stream().map(file -> file.regular().orElseThrow()).toList();
    RegularCsv.Form form = csvs.get(0).form();
    long rows = csvs.stream().mapToLong(csv -> csv.loaded().rows()).sum();
    if (!table.addFiles(
        csvs.stream().map(RegularCsv::path).toList(),
        alike.stream().map(file -> file.member().name()).toList(),
        form.delimiter(),
        form.linesAbove(),
        place(form.fields()),
        rows)) {
      return false;
    }
    reading.progress().rows(rows);
    alike.forEach(file -> add(file, Staged.of(file.regular().orElseThrow())));
    return true;
  }

  private void loadAlone(Pending file) {
    reading.progress().checkCancelled();
    Map<String, String> before = Map.copyOf(reading.settled());
    try (Intake intake = intake(file.member())) {
      TextTable part = table.forOneFile();
      Staged read = intake.stage(part);
      table.addRows(part, file.member().name(), place(read.fields()), file.member().file().path());
      add(file, read);
      isOutdated |= hasReadBySettled && !before.equals(reading.settled());
      hasReadBySettled |= !read.headerIsComplete();
    } catch (RowkeepException e) {
      throw StagedFile.about(file.member().name(), e);
    }
  }

  private Intake intake(Member member) {
    return Intake.ofOneFile(member.file(), reading, List.copyOf(knownHeaders));
  }

  private List<Integer> place(List<Field> fields) {
    List<Integer> places = joined.place(besideOwnColumn(fields));
    reading.limits().checkColumns(joined.width());
    return places;
  }

  /** An export of such a table has the column already. */
  private List<Field> besideOwnColumn(List<Field> fields) {
    return fields.stream()
        .map(
            field ->
                files.namesRows() && Headers.fold(field.name()).equals(FILE.name())
                    ? new Field(FILE.name() + "_2", field.type())
                    : field)
        .toList();
  }

  private void add(Pending file, Staged read) {
    String name = file.member().name();
    Staged outline = read.outline(besideOwnColumn(read.fields()));
    outline.fields().forEach(field -> knownHeaders.add(field.name()));
    boolean isNews = !files.isKnown(file.listedAs());
    parts.add(
        outline
            .withFindings(
                read.rows(),
                read.warnings(),
                isNews ? read.notices() : List.of(),
                isNews ? read.openEnds() : List.of())
            .about(name));
    int openCells = read.openEnds().stream().mapToInt(end -> end.cells().size()).sum();
    staged.add(
        new StagedFile(
            name, file.member().modified(), file.listedAs(), read.rows(), openCells, outline));
  }
}
