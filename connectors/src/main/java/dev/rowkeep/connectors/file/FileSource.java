package dev.rowkeep.connectors.file;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.FilePlace;
import dev.rowkeep.spi.FilePlace.Entry;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Split;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file, a folder or a pattern, in any {@link FilePlace}. */
public final class FileSource implements Source {
  /** What fills a folder pauses for longer than what saves one file. */
  private static final Duration QUIET_FOLDER = Duration.ofSeconds(1);

  private static final Pattern ARCHIVE =
      Pattern.compile("(?is).*[.](zip|tgz|tbz2?|tzst|tar([.](gz|bz2|zst))?)");

  private record Folder(String path, Glob glob) {}

  private record Copy(Entry of, SpooledFile file) {}

  private final FilePlace place;
  private final String path;
  private final SourceConfig config;
  private final SourceContext context;
  private final SteadyFiles steady;
  private List<StreamInfo> offered = List.of(StreamInfo.sheet(StreamInfo.LONE));
  private boolean isLocated;
  private @Nullable Folder folder;
  private @Nullable Copy lone;
  private @Nullable String digest;

  /** It closes the place. {@code path} may have wildcards, and is empty for the place's top. */
  public FileSource(FilePlace place, String path, SourceConfig config, SourceContext context) {
    this.place = place;
    this.path = path;
    this.config = config;
    this.context = context;
    this.steady = new SteadyFiles(place, context);
  }

  @Override
  public List<StreamInfo> discover() {
    if (folder() == null) {
      Optional<Path> local = place.onThisMachine(path);
      offered =
          local.isPresent()
              ? steady.whileUntouched(settled(path), () -> context.streamsIn(named(local.get())))
              : context.streamsIn(lone().file());
    }
    return offered;
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    request.requireAmong(offered);
    Folder several = folder();
    if (several != null) {
      sink.files(place.describe(path), list(several, sink::warn));
      return ReadResult.DONE;
    }
    sink.file(lone().file());
    return new ReadResult(null, false, isRemote(path) ? version(lone().of()) : digestOfArchive());
  }

  @Override
  public boolean isStillAt(String version) {
    return isRemote(path)
        ? place.find(path).map(FileSource::version).filter(version::equals).isPresent()
        : folder() == null && version.equals(digestOfArchive());
  }

  @Override
  public boolean hasExactVersions() {
    return true;
  }

  @Override
  public Optional<Split> split(ReadRequest request, Consumer<Warning> warnings) {
    return Optional.ofNullable(folder()).map(any -> Split.BY_FILE);
  }

  @Override
  public void readPart(ReadRequest request, String part, Sink sink) {
    Folder several = Objects.requireNonNull(folder());
    Entry found = settled(several.path() + part.substring(part.indexOf(' ') + 1));
    ListedFile file = listed(several, found, isRemote(path));
    if (!file.part().equals(part)) {
      throw steady.beingWritten(found);
    }
    sink.files(place.describe(path), List.of(file));
  }

  @Override
  public void close() {
    place.close();
  }

  /** Null for a lone file. */
  private @Nullable Folder folder() {
    if (!isLocated) {
      folder = locate();
      isLocated = true;
    }
    return folder;
  }

  /** A name that looks like a pattern, such as "stock [old]", is first tried as it stands. */
  private @Nullable Folder locate() {
    int start = 0;
    for (String name : path.split("/", -1)) {
      if (Glob.hasWildcard(name)
          && (name.contains("*") || place.find(path.substring(0, start) + name).isEmpty())) {
        return new Folder(path.substring(0, start), new Glob(path.substring(start)));
      }
      start += name.length() + 1;
    }
    if (path.isEmpty() || path.endsWith("/")) {
      return new Folder(path, Glob.EVERYTHING);
    }
    // A bucket's folder is gone once it is empty.
    boolean isFolder =
        place.find(path).map(Entry::isFolder).orElseGet(() -> !nameIn(path).contains("."));
    return isFolder && (isRemote(path) || place.find(path).isPresent())
        ? new Folder(path + "/", Glob.EVERYTHING)
        : null;
  }

  private List<ListedFile> list(Folder where, Consumer<Warning> warnings) {
    Duration quiet = place.quietTime();
    boolean isRemote = isRemote(where.path());
    List<ListedFile> files =
        steady
            .await(
                () -> matches(where),
                quiet.isZero() ? quiet : Collections.max(List.of(quiet, QUIET_FOLDER)))
            .stream()
            .map(file -> listed(where, file, isRemote))
            .toList();
    return FileChoice.of(config)
        .among(
            where.glob().equals(Glob.EVERYTHING) ? FileChoice.namedAsData(files, warnings) : files);
  }

  private List<Entry> matches(Folder where) {
    return place.list(where.path(), where.glob()::wants).stream()
        .filter(file -> !file.isFolder() && !file.path().endsWith("/"))
        .filter(file -> where.glob().wants(file.path().substring(where.path().length())))
        .toList();
  }

  private ListedFile listed(Folder where, Entry file, boolean isRemote) {
    return new ListedFile(
        file.path().substring(where.path().length()),
        file.modified(),
        version(file),
        isRemote,
        () -> new SpooledFile(steady.copy(file), nameIn(file.path()), null, false));
  }

  private Copy lone() {
    if (lone == null) {
      Entry file = settled(path);
      lone = new Copy(file, named(steady.copy(file)));
    }
    return lone;
  }

  /** A local file's time is not trusted, but an archive's bytes say whether to unpack it. */
  private @Nullable String digestOfArchive() {
    if (digest == null && ARCHIVE.matcher(path).matches()) {
      try (DigestInputStream in =
          new DigestInputStream(
              Files.newInputStream(lone().file().path()), MessageDigest.getInstance("SHA-256"))) {
        in.transferTo(OutputStream.nullOutputStream());
        digest = HexFormat.of().formatHex(in.getMessageDigest().digest());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
    }
    return digest;
  }

  private Entry settled(String file) {
    return steady
        .await(() -> List.of(place.find(file).orElseThrow(() -> missing(file))), place.quietTime())
        .get(0);
  }

  private RowkeepException missing(String file) {
    return new RowkeepException(
        ErrorCode.FILE_UNREADABLE,
        place.describe(file) + " does not exist.",
        isRemote(file) ? "Check the path." : "Check the path; a web address starts with https://.");
  }

  private boolean isRemote(String file) {
    return place.onThisMachine(file).isEmpty();
  }

  private SpooledFile named(Path bytes) {
    return new SpooledFile(bytes, nameIn(path), null, false);
  }

  private static String nameIn(String file) {
    return file.substring(file.lastIndexOf('/') + 1);
  }

  private static String version(Entry file) {
    Instant time = file.modified();
    return file.size() + " " + time.getEpochSecond() + "." + time.getNano() + " " + file.tag();
  }
}
