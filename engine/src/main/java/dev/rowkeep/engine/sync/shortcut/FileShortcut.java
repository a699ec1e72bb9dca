package dev.rowkeep.engine.sync.shortcut;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.read.FileSet;
import dev.rowkeep.engine.read.Headers;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagedFile;
import dev.rowkeep.engine.read.StagedFile.Listing;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.sync.plan.FileRepeats;
import dev.rowkeep.engine.sync.plan.Layout;
import dev.rowkeep.engine.sync.plan.Positions;
import dev.rowkeep.engine.sync.shortcut.KnownFiles.Entry;
import dev.rowkeep.spi.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a sync of a folder stage only the files that are new or changed. It is never needed:
 * whatever goes wrong here, all files are compared instead.
 */
public final class FileShortcut {
  private static final String INDEX = "index";
  private static final KnownFiles NONE =
      new KnownFiles(new KnownFiles.Index(0, List.of(), List.of(), true), new long[0]);

  private final FileSet files;
  private final Path folder;
  private final KnownFiles last;
  private final Map<Listing, List<StagedFile>> unchanged = new HashMap<>();
  private final Map<String, Known> byName = new HashMap<>();
  private @Nullable FileCopies copies;

  /** A file of the last read, whose positions start at {@code from}. */
  private record Known(Entry entry, int from) {}

  /** {@code read} is the table's last, if it was made with the same settings. */
  public FileShortcut(FileSet files, Spool spool, long table, Checkpoint.@Nullable LastRead read) {
    this.files = files;
    this.folder = spool.cacheFolder(table);
    this.last =
        read == null ? NONE : KnownFiles.load(folder.resolve(INDEX), read.token()).orElse(NONE);
    Set<Listing> listed = files.listed().stream().map(Listing::of).collect(Collectors.toSet());
    int from = 0;
    for (Entry entry : last.index().files()) {
      byName.put(entry.name(), new Known(entry, from));
      from += entry.lines();
      if (listed.contains(entry.listedAs())) {
        unchanged
            .computeIfAbsent(entry.listedAs(), any -> new ArrayList<>())
            .add(last.withoutRows(entry));
      }
    }
    files.know(unchanged);
  }

  /** The listed files that the table holds as they are; empty if that is not known. */
  public Optional<Set<Listing>> held() {
    return last.equals(NONE) ? Optional.empty() : Optional.of(unchanged.keySet());
  }

  /** {@code trustsOld} is false for a sync that is to fetch everything anew. */
  public void keepCopies(boolean trustsOld) {
    copies = new FileCopies(folder.resolve("copies"), files);
    if (trustsOld) {
      files.lookFirstIn(copies::find);
    }
  }

  public boolean isWorthTrying() {
    return !unchanged.isEmpty() && !last.index().isTangled();
  }

  /** For a stage that lacks the unchanged files' rows; empty if those may be affected. */
  public Optional<Layout> layout(Staged read) {
    List<StagedFile> all = read.files();
    if (!fieldsOf(all.stream().map(StagedFile::outline))
            .equals(fieldsOf(last.index().outlines().stream()))
        || all.stream().anyMatch(file -> isUnchanged(file.listedAs()) && file.rows() > 0)) {
      return Optional.empty();
    }
    Optional<Listing> oldestStaged =
        all.stream()
            .map(StagedFile::listedAs)
            .filter(file -> !isUnchanged(file))
            .min(Listing.OLDEST_FIRST);
    Predicate<Listing> yields =
        file -> oldestStaged.filter(staged -> isOlder(staged, file)).isEmpty();
    List<Listing> superseded =
        last.index().files().stream()
            .filter(file -> file.isSuperseded() && isUnchanged(file.listedAs()))
            .map(Entry::listedAs)
            .sorted(Listing.OLDEST_FIRST)
            .toList();
    LongStream.Builder vacated = LongStream.builder();
    LongStream.Builder covering = LongStream.builder();
    for (Known gone : byName.values()) {
      Listing was = gone.entry().listedAs();
      if (!isUnchanged(was) && gone.entry().lines() > 0) {
        positionsOf(gone).forEach(vacated);
        if (!superseded.isEmpty() && isOlder(superseded.get(0), was)) {
          if (!yields.test(superseded.get(superseded.size() - 1))) {
            return Optional.empty();
          }
          positionsOf(gone).forEach(covering);
        }
      }
    }
    return Optional.of(layout(read, yields, vacated.build().toArray(), covering.build().toArray()));
  }

  private Layout layout(Staged read, Predicate<Listing> yields, long[] vacated, long[] covering) {
    long[] positions = new long[read.files().stream().mapToInt(this::linesOf).sum()];
    IntStream.Builder staged = IntStream.builder();
    BitSet yielding = new BitSet();
    long duplicates = 0;
    int line = 0;
    for (StagedFile file : read.files()) {
      int end = line + linesOf(file);
      Known known = known(file);
      if (known == null) {
        IntStream.range(line, end).forEach(staged);
      } else {
        System.arraycopy(last.positions(), known.from(), positions, line, end - line);
        yielding.set(line, end, yields.test(file.listedAs()));
        duplicates += known.entry().duplicates();
      }
      line = end;
    }
    return Layout.ofFiles(
        positions,
        staged.build().toArray(),
        vacated,
        new Layout.OtherFiles(yielding, covering, duplicates));
  }

  /** Keeps the files of a read that the table now holds. */
  public void remember(Staged read, Layout layout, Checkpoint.LastRead held) {
    try {
      Files.createDirectories(folder);
      index(read, layout, held.token()).save(folder.resolve(INDEX));
      if (copies == null) {
        Folders.delete(folder.resolve("copies"));
      } else {
        copies.update();
      }
    } catch (IOException | UncheckedIOException unusable) {
      // What is left is checked before it is used.
    }
  }

  private KnownFiles index(Staged read, Layout layout, long token) {
    if (!layout.isPartial()) {
      unchanged.clear();
    }
    long[] all = layout.positions();
    long[] kept = new long[all.length];
    Map<Staged, Integer> outlines = new LinkedHashMap<>();
    List<Entry> entries = new ArrayList<>();
    int line = 0;
    int count = 0;
    for (StagedFile file : read.files()) {
      int start = count;
      for (int end = line + linesOf(file); line < end; line++) {
        if (all[line] != Positions.NONE) {
          kept[count++] = all[line];
        }
      }
      Known known = known(file);
      FileRepeats.Tally repeats =
          known == null
              ? layout.fileRepeats().of(file)
              : new FileRepeats.Tally(
                  known.entry().duplicates(),
                  known.entry().isSuperseded() || count - start < known.entry().lines());
      entries.add(
          new Entry(
              file.name(),
              file.modified(),
              file.listedAs(),
              file.openCells(),
              outlines.computeIfAbsent(file.outline(), any -> outlines.size()),
              count - start,
              repeats.duplicates(),
              repeats.isSuperseded()));
    }
    return new KnownFiles(
        new KnownFiles.Index(
            token, entries, List.copyOf(outlines.keySet()), layout.fileRepeats().isTangled()),
        Arrays.copyOf(kept, count));
  }

  private boolean isUnchanged(Listing file) {
    return unchanged.containsKey(file);
  }

  private @Nullable Known known(StagedFile file) {
    return isUnchanged(file.listedAs()) ? byName.get(file.name()) : null;
  }

  private int linesOf(StagedFile file) {
    Known known = known(file);
    return known == null ? Math.toIntExact(file.rows()) : known.entry().lines();
  }

  private LongStream positionsOf(Known file) {
    return Arrays.stream(last.positions(), file.from(), file.from() + file.entry().lines());
  }

  private static boolean isOlder(Listing one, Listing other) {
    return Listing.OLDEST_FIRST.compare(one, other) < 0;
  }

  /** With each type that a file declares, since a change of those bears on all rows. */
  private static Set<Field> fieldsOf(Stream<Staged> outlines) {
    return outlines
        .distinct()
        .flatMap(outline -> outline.fields().stream())
        .map(field -> new Field(Headers.fold(field.name()), field.type()))
        .collect(Collectors.toSet());
  }
}
