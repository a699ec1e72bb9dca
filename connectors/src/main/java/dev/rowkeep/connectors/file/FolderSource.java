package dev.rowkeep.connectors.file;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Split;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder of data files as one stream. Only Spark reads it, a file to a part. */
final class FolderSource implements Source {
  private static final Pattern DATA_FILE =
      Pattern.compile("(?is).*\\.(csv|tsv|json|jsonl|ndjson|parquet)(\\.gz)?");

  /** Such as _SUCCESS, _temporary and .crc files, which the folder's writer keeps for itself. */
  private static final Pattern HIDDEN = Pattern.compile("(?s)(^|.*[/\\\\])[._].*");

  private final Path folder;
  private final SourceContext context;

  FolderSource(Path folder, SourceContext context) {
    this.folder = folder;
    this.context = context;
  }

  @Override
  public List<StreamInfo> discover() {
    return List.of(StreamInfo.sheet(StreamInfo.LONE));
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    throw new IllegalStateException("A folder is read in parts.");
  }

  @Override
  public Optional<Split> split(ReadRequest request, Consumer<Warning> warnings) {
    Map<Boolean, List<String>> files;
    try (Stream<Path> tree = Files.walk(folder, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      files =
          tree.filter(path -> !Files.isDirectory(path))
              .map(file -> folder.relativize(file).toString())
              .filter(HIDDEN.asMatchPredicate().negate())
              .sorted()
              .collect(Collectors.partitioningBy(DATA_FILE.asMatchPredicate()));
    } catch (IOException | UncheckedIOException e) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE,
          folder + " cannot be listed in full: " + e.getMessage(),
          "Let the user that runs Rowkeep read it and the folders in it.");
    }
    List<String> data = requireNonNull(files.get(true));
    List<String> others = requireNonNull(files.get(false));
    if (data.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.EMPTY_REPLY,
          folder + " has no .csv, .tsv, .json, .jsonl, .ndjson or .parquet file.",
          "Check that its export finished.");
    }
    if (!others.isEmpty()) {
      warnings.accept(
          new Warning(
              "files-skipped",
              "Files that are not named as CSV, JSON or Parquet were not read: %d, such as '%s'."
                  .formatted(others.size(), others.get(0))));
    }
    return Optional.of(new Split(data, ReadResult.DONE));
  }

  @Override
  public void readPart(ReadRequest request, String part, Sink sink) {
    new FileSource(folder.resolve(part), context).read(request, sink);
  }

  @Override
  public String nameOf(String part) {
    return part;
  }
}
