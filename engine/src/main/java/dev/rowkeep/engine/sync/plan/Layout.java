package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.store.table.Loading;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Where the lines of a read stand in their table. The stage may hold only some of them: the rest
 * are known to be stored already, unchanged.
 */
public final class Layout {
  private final int @Nullable [] staged;
  private final long[] ranges;
  private final long[] vacated;
  private final int lines;
  private final BitSet repeated = new BitSet();
  private long @Nullable [] positions;
  private OtherFiles otherFiles = OtherFiles.NONE;
  private FileRepeats fileRepeats = FileRepeats.NONE;

  /**
   * What the files that are not in the stage mean for those that are.
   *
   * @param yielding the known lines whose files are older than every staged one
   * @param covering the vacated positions whose keys such a file may have too
   * @param duplicates the lines of known files that were skipped and counted
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record OtherFiles(BitSet yielding, long[] covering, long duplicates) {
    static final OtherFiles NONE = new OtherFiles(new BitSet(), new long[0], 0);
  }

  private Layout(
      int lines,
      long @Nullable [] positions,
      int @Nullable [] staged,
      long[] ranges,
      long[] vacated) {
    this.ranges = ranges;
    this.lines = lines;
    this.positions = positions;
    this.staged = staged;
    this.vacated = vacated;
  }

  /** For a stage that holds every line. */
  public static Layout whole(long lines) {
    return new Layout(Math.toIntExact(lines), null, null, new long[0], new long[0]);
  }

  /**
   * @param positions each known line's position
   * @param staged the other lines, in order
   * @param ranges where those are in the file, as pairs of offset and length
   * @param vacated the positions of the live rows that no known line accounts for
   */
  public static Layout partial(long[] positions, int[] staged, long[] ranges, long[] vacated) {
    return new Layout(positions.length, positions, staged, ranges, vacated);
  }

  /** Like {@link #partial}, for a stage that holds some files whole. */
  public static Layout ofFiles(long[] positions, int[] staged, long[] vacated, OtherFiles others) {
    Layout layout = partial(positions, staged, new long[0], vacated);
    layout.otherFiles = others;
    return layout;
  }

  OtherFiles otherFiles() {
    return otherFiles;
  }

  /** Gives staged lines the rows at these positions. False unless all are those of older files. */
  boolean takeOver(long[] taken) {
    long[] known = positions();
    long[] sorted = Arrays.stream(taken).sorted().toArray();
    int found = 0;
    BitSet yielding = otherFiles.yielding();
    for (int line = yielding.nextSetBit(0);
        line >= 0 && found < sorted.length;
        line = yielding.nextSetBit(line + 1)) {
      if (Arrays.binarySearch(sorted, known[line]) >= 0) {
        known[line] = Positions.NONE;
        found++;
      }
    }
    return found == sorted.length;
  }

  public FileRepeats fileRepeats() {
    return fileRepeats;
  }

  void note(FileRepeats repeats) {
    fileRepeats = repeats;
  }

  public boolean isPartial() {
    return staged != null;
  }

  public int lines() {
    return lines;
  }

  public int stagedLines() {
    return staged == null ? lines : staged.length;
  }

  /** The line that a row of the stage is. */
  int line(int stageRow) {
    return staged == null ? stageRow : staged[stageRow];
  }

  /** The row of the stage that a line is; negative for a known line. */
  int stageRow(int line) {
    return staged == null ? line : Arrays.binarySearch(staged, line);
  }

  public long[] ranges() {
    return ranges;
  }

  long[] vacated() {
    return vacated;
  }

  /** Each line's position, to read and to set. It starts as a first load would have it. */
  public long[] positions() {
    if (positions == null) {
      positions = new long[lines];
      Arrays.setAll(positions, line -> (line + 1) * Loading.GAP);
    }
    return positions;
  }

  /** The lines that share what they are known by with another. */
  public BitSet repeated() {
    return repeated;
  }
}
