package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.SourceRead;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.read.FileSet;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.Split;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The files that a folder or a pattern would read.
 *
 * @param newest the first few, newest first
 */
public record MatchingFiles(int total, List<MatchingFile> newest) {
  private static final int SHOWN = 20;

  public record MatchingFile(String name, Instant modified) {}

  /** Fetches none of them, so it answers even where the files are too large to preview. */
  static Optional<MatchingFiles> in(OpenSource source, StreamChoice stream) {
    try {
      if (source
          .split(stream, Extent.ALL, null, any -> {})
          .filter(Split.BY_FILE::equals)
          .isEmpty()) {
        return Optional.empty();
      }
      try (SourceRead read = source.read(stream, Extent.ALL, null)) {
        return read.intake().files().map(FileSet::listed).map(MatchingFiles::of);
      }
    } catch (RuntimeException e) {
      throw source.explained(e);
    }
  }

  private static MatchingFiles of(List<ListedFile> files) {
    return new MatchingFiles(
        files.size(),
        files.stream()
            .sorted(ListedFile.OLDEST_FIRST.reversed())
            .limit(SHOWN)
            .map(file -> new MatchingFile(file.name(), file.modified()))
            .toList());
  }
}
