package dev.rowkeep.engine.read;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Unpacks zip and tar archives into spool files. No entry's name is ever used as a path. */
public final class Archives {
  private static final int DEEPEST_NESTING = 3;
  private static final int MOST_ENTRIES = 100_000;
  static final Notice UNPACKED =
      Notice.newRule("archives", "an archive is read as the files in it");
  private static final Pattern NOTES =
      Pattern.compile(
          "(?is)(.*/)?((read_?me|licen[cs]e)(\\.(txt|md|pdf|html))?|thumbs\\.db|desktop\\.ini)");

  private final ReadContext reading;
  private final Map<String, ListedFile> files = new LinkedHashMap<>();
  private long bytes;
  private int entries;

  private Archives(ReadContext reading) {
    this.reading = reading;
  }

  /** The files in an archive and in those inside it, less hidden ones. Empty for any other file. */
  public static Optional<List<ListedFile>> entries(SpooledFile file, ReadContext reading) {
    OriginFile origin = new OriginFile(file, reading.config());
    if (!origin.isArchive()) {
      return Optional.empty();
    }
    reading.notice(UNPACKED);
    Archives archives = new Archives(reading);
    archives.unpack(origin, file.name(), "", Instant.EPOCH, 1);
    return Optional.of(List.copyOf(archives.files.values()));
  }

  /** Those of an archive's entries that hold its data: a lone one, whatever its name. */
  static List<ListedFile> dataAmong(List<ListedFile> entries, Consumer<Warning> warnings) {
    List<ListedFile> data =
        entries.size() == 1 ? entries : FileChoice.namedAsData(entries, warnings);
    if (data.isEmpty()) {
      List<String> names = entries.stream().map(ListedFile::name).limit(5).toList();
      throw new RowkeepException(
          ErrorCode.EMPTY_REPLY,
          names.isEmpty()
              ? "The archive holds no file of data."
              : "The archive holds no file that is named as data, but such as %s."
                  .formatted(Words.quoteAll(names)),
          "Check that its export finished. Pack one file, or name the files like stock.csv.");
    }
    return data;
  }

  private void unpack(OriginFile archive, String name, String folder, Instant time, int depth) {
    if (depth > DEEPEST_NESTING) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "Archives are nested more than " + DEEPEST_NESTING + " deep.",
          "Unpack the outer ones first.");
    }
    ArchiveFormats.Visitor visitor =
        (entry, modified, content) -> take(folder, entry, modified, content, depth);
    if (archive.isTar()) {
      ArchiveFormats.readTar(archive.path(), reading.limits(), visitor);
    } else if (archive.packing() == Packing.NONE) {
      ArchiveFormats.readZip(archive.path(), visitor);
    } else {
      try (InputStream content = archive.packing().open(archive.path())) {
        keep(name, time, content, depth);
      } catch (IOException e) {
        throw archive.packing().failure(e);
      }
    }
  }

  private void take(String folder, String entry, Instant modified, InputStream content, int depth)
      throws IOException {
    reading.progress().checkCancelled();
    if (++entries > MOST_ENTRIES) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The archive holds more than " + Words.count(MOST_ENTRIES, "file") + ".",
          "Split it into several.");
    }
    List<String> steps =
        Arrays.stream(entry.replaceAll("\\p{Cc}", " ").split("[/\\\\]"))
            .filter(step -> !step.matches("\\.{0,2}"))
            .toList();
    String name = folder + String.join("/", steps);
    Limits.checkName(name);
    if (steps.stream().noneMatch(FileChoice::isPassedOver) && !NOTES.matcher(name).matches()) {
      keep(name, modified, content, depth);
    }
  }

  /** Of two entries with one name the later counts, as it does when tar unpacks them. */
  private void keep(String name, Instant modified, InputStream content, int depth)
      throws IOException {
    Path copy = reading.newSpoolFile().get();
    bytes += Packing.copy(reading.limits().bound(content), copy);
    reading.limits().checkUnpacked(bytes);
    SpooledFile file = new SpooledFile(copy, name, null, false);
    OriginFile origin = new OriginFile(file, reading.config());
    // A compressed text is unpacked now too, so that all the files count against one limit.
    if (origin.isArchive() || origin.packing() != Packing.NONE) {
      unpack(origin, name, name + "/", modified, depth + 1);
    } else {
      files.put(name, new ListedFile(name, modified, "", false, () -> file));
    }
  }
}
