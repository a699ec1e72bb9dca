package dev.rowkeep.engine.read;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.time.Instant;
import java.util.Comparator;

/**
 * One of the files that a read is made of.
 *
 * @param name as its rows' file column has it
 * @param listedAs the file of the folder that it came in: itself, or an archive
 * @param rows its lines in the stage; none if the table is known to hold them already
 * @param openCells the cells of its last row if it has no final line break, or else 0
 * @param outline how it was read, with nothing of what its rows hold
 */
public record StagedFile(
    String name, Instant modified, Listing listedAs, long rows, int openCells, Staged outline) {
  public static final Comparator<StagedFile> OLDEST_FIRST =
      Comparator.comparing(StagedFile::listedAs, Listing.OLDEST_FIRST)
          .thenComparing(StagedFile::modified)
          .thenComparing(StagedFile::name);

  /** A listed file as it was at one time. */
  public record Listing(String name, Instant modified, String version) {
    public static final Comparator<Listing> OLDEST_FIRST =
        Comparator.comparing(Listing::modified).thenComparing(Listing::name);

    public static Listing of(ListedFile file) {
      return new Listing(file.name(), file.modified(), file.version());
    }
  }

  /** How a message about one file starts. */
  public static String about(String name, String message) {
    return "In '%s': %s".formatted(name, message);
  }

  public static Warning about(String name, Warning warning) {
    return warning.withMessage(about(name, warning.message()));
  }

  static Notice about(String name, Notice notice) {
    return notice.kind() == Notice.Kind.DOUBT
        ? Notice.hold("in '%s' %s".formatted(name, notice.text()))
        : notice;
  }

  public static RowkeepException about(String name, RowkeepException failure) {
    Problem problem = failure.problem();
    return problem.code() == ErrorCode.CANCELLED
        ? failure
        : new RowkeepException(problem.withMessage(about(name, problem.message())), failure);
  }
}
