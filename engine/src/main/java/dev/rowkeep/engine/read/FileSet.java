package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.StagedFile.Listing;
import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.Warning;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files that one read lists. Each is fetched when it is first needed, and only once. */
public final class FileSet {
  private final String origin;
  private final ReadContext reading;
  private final long mostBytes;
  private final List<Warning> warnings;
  private final Map<Listing, SpooledFile> fetched = new HashMap<>();
  private List<ListedFile> files;
  private Function<Listing, Optional<Path>> copies = any -> Optional.empty();
  private long bytes;
  private Map<Listing, List<StagedFile>> unchanged = Map.of();
  private @Nullable List<Warning> earlierWarnings;

  /** A listed file, or one of those in it if that is an archive. */
  record Member(String name, Instant modified, SpooledFile file) {}

  FileSet(
      String origin,
      List<ListedFile> listed,
      List<Warning> warnings,
      ReadContext reading,
      long mostBytes) {
    this.origin = origin;
    this.warnings = warnings;
    this.reading = reading;
    this.mostBytes = mostBytes;
    this.files = listed.stream().map(FileSet::versioned).toList();
  }

  /** Nothing but its bytes tells whether an archive's entry has changed. */
  private static ListedFile versioned(ListedFile file) {
    if (!file.version().isEmpty()) {
      return file;
    }
    SpooledFile copy = file.fetch().get();
    return new ListedFile(
        file.name(), file.modified(), new Fingerprint().add(copy.path()).hex(), false, () -> copy);
  }

  public List<ListedFile> listed() {
    return files;
  }

  /** What the listing has to say, such as that it passed over some files. */
  public List<Warning> warnings() {
    return warnings;
  }

  /** Whether each row says which file it is from. */
  public boolean namesRows() {
    return FileChoice.of(reading.config()) == FileChoice.ALL;
  }

  /** Leaves the other files out of this read. */
  public void only(List<ListedFile> some) {
    files = List.copyOf(some);
  }

  /** A hash of the listing, for which nothing is fetched. */
  public String fingerprint() {
    Fingerprint all = new Fingerprint();
    for (ListedFile file : files) {
      all.add(file.name()).add(file.version()).add(Long.toString(file.modified().getEpochSecond()));
    }
    warnings.forEach(warning -> all.add(warning.message()));
    return all.hex();
  }

  /** A hash that stands for one version of one file in this very place. */
  public String stamp(Listing file) {
    return Fingerprint.of(origin, file.name(), file.version());
  }

  /** A hash of a file's bytes. */
  public String digest(ListedFile file) {
    return new Fingerprint().add(fetch(file).path()).hex();
  }

  /** What format 7 of the store has as the fingerprint of a folder. */
  public String fingerprintOfFormat7() {
    StringJoiner all = new StringJoiner("\n");
    for (ListedFile file : files) {
      all.add(file.name() + " " + Intake.ofOneFile(fetch(file), reading, List.of()).fingerprint());
    }
    return UUID.nameUUIDFromBytes(all.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** Gives the copies that may be read in place of fetching. */
  public void lookFirstIn(Function<Listing, Optional<Path>> keptCopies) {
    copies = keptCopies;
  }

  public Optional<Path> copyOf(ListedFile file) {
    return Optional.ofNullable(fetched.get(Listing.of(file))).map(SpooledFile::path);
  }

  /** Says which files the table holds as they are now. Those give it no cause to wait. */
  public void know(Map<Listing, List<StagedFile>> files) {
    unchanged = files;
  }

  /** Keeps the known files' rows out of the stage. What was said of those files still stands. */
  public void skipKnown(List<Warning> standing) {
    earlierWarnings = standing;
  }

  public void skipNone() {
    earlierWarnings = null;
  }

  boolean skipsKnown() {
    return earlierWarnings != null;
  }

  boolean isKnown(Listing file) {
    return unchanged.containsKey(file);
  }

  /** Null if its rows are to be staged. */
  @Nullable List<StagedFile> skipped(Listing file) {
    return earlierWarnings == null ? null : unchanged.get(file);
  }

  List<Warning> earlierWarningsAbout(String name) {
    return earlierWarnings == null || earlierWarnings.isEmpty()
        ? List.of()
        : earlierWarnings.stream()
            .filter(warning -> warning.message().startsWith(StagedFile.about(name, "")))
            .toList();
  }

  public void requireAny() {
    if (files.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.EMPTY_REPLY,
          noMatch(),
          "Check the path, and that the export finished. To read files with other names, end the path with a pattern such as *.txt.");
    }
  }

  public String noMatch() {
    return "No data file was found in " + origin + ".";
  }

  List<Member> membersOf(ListedFile file, Consumer<Warning> skipped) {
    SpooledFile copy = fetch(file);
    try {
      List<ListedFile> entries =
          Archives.entries(copy, reading)
              .map(
                  all ->
                      Archives.dataAmong(
                          all, w -> skipped.accept(StagedFile.about(file.name(), w))))
              .orElse(List.of());
      return entries.size() > 1
          ? FileChoice.ALL.among(entries).stream()
              .map(in -> new Member(file.name() + "/" + in.name(), in.modified(), in.fetch().get()))
              .toList()
          : List.of(
              new Member(
                  file.name(),
                  file.modified(),
                  entries.isEmpty() ? copy : entries.get(0).fetch().get()));
    } catch (RowkeepException e) {
      throw StagedFile.about(file.name(), e);
    }
  }

  private SpooledFile fetch(ListedFile file) {
    return fetched.computeIfAbsent(
        Listing.of(file),
        listing -> {
          reading.progress().checkCancelled();
          String name = file.name().substring(file.name().lastIndexOf('/') + 1);
          SpooledFile copy =
              copies
                  .apply(listing)
                  .map(kept -> new SpooledFile(kept, name, null, false))
                  .orElseGet(file.fetch());
          bytes += copy.path().toFile().length();
          if (bytes > mostBytes) {
            throw Limits.readTooLarge(mostBytes);
          }
          return copy;
        });
  }
}
