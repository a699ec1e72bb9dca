package dev.rowkeep.connectors.file;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Waits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a local file, and fails rather than pass on one that is half written. */
final class FileSource implements Source {
  /** A file touched more recently than this may still be growing. */
  private static final Duration QUIET = Duration.ofMillis(250);

  private static final int QUIET_CHECKS = 20;

  private record Stamp(long size, FileTime modified, @Nullable Object identity) {}

  private final Path path;
  private final SourceContext context;
  private List<StreamInfo> offered = List.of(StreamInfo.sheet(StreamInfo.LONE));

  FileSource(Path path, SourceContext context) {
    this.path = path;
    this.context = context;
  }

  @Override
  public List<StreamInfo> discover() {
    offered = whileUntouched(() -> context.streamsIn(file(path)));
    return offered;
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    request.requireAmong(offered);
    // The engine parses later, by when the file itself may be half rewritten.
    sink.file(file(whileUntouched(this::copy)));
    return ReadResult.DONE;
  }

  private Path copy() {
    try {
      return Files.copy(path, context.newSpoolFile(), StandardCopyOption.REPLACE_EXISTING);
    } catch (NoSuchFileException e) {
      throw unreadable("vanished while it was being read", "Sync again once it is back.");
    } catch (IOException e) {
      // It was readable a moment ago, so the fault is most likely with the room for its copy.
      throw new UncheckedIOException(e);
    }
  }

  private SpooledFile file(Path bytes) {
    return new SpooledFile(bytes, String.valueOf(path.getFileName()), null, false);
  }

  private <T> T whileUntouched(Supplier<T> reading) {
    Stamp before = settled();
    T result;
    try {
      result = reading.get();
    } catch (RuntimeException e) {
      // Half a file often fails to parse, and the parser's complaint would mislead.
      throw stamp().equals(before) ? e : beingWritten();
    }
    if (!stamp().equals(before)) {
      throw beingWritten();
    }
    return result;
  }

  private Stamp settled() {
    Stamp stamp = stamp();
    for (int check = 0; check < QUIET_CHECKS; check++) {
      Duration age = Duration.between(stamp.modified().toInstant(), Instant.now());
      if (age.abs().compareTo(QUIET) >= 0) {
        return stamp;
      }
      Waits.pause(QUIET.minus(age), context.progress());
      Stamp later = stamp();
      if (later.equals(stamp)) {
        return stamp;
      }
      stamp = later;
    }
    throw beingWritten();
  }

  private Stamp stamp() {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (!file.isRegularFile()) {
        throw unreadable(
                file.isDirectory() ? "is a folder" : "is not an ordinary file",
                "Give the path of one saved file. A folder of data files needs the Spark engine.")
            .with(
                file.isDirectory() ? new Remedy[] {Remedy.set("engine", "spark")} : new Remedy[0]);
      }
      if (!Files.isReadable(path)) {
        throw unreadable("may not be read", "Let the user that runs Rowkeep read it.");
      }
      return new Stamp(file.size(), file.lastModifiedTime(), file.fileKey());
    } catch (NoSuchFileException e) {
      throw unreadable("does not exist", "Check the path; a web address starts with https://.");
    } catch (IOException e) {
      throw unreadable("cannot be reached", "Check the path and the permissions of its folders.");
    }
  }

  private RowkeepException unreadable(String why, String fix) {
    return new RowkeepException(ErrorCode.FILE_UNREADABLE, path + " " + why + ".", fix);
  }

  private RowkeepException beingWritten() {
    return new RowkeepException(
        ErrorCode.CUT_SHORT,
        path + " was being written while Rowkeep read it.",
        "Sync again once it has been saved.");
  }
}
