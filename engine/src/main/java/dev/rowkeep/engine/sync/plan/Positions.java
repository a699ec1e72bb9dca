package dev.rowkeep.engine.sync.plan;

import static dev.rowkeep.engine.store.table.Loading.GAP;

import java.util.Arrays;

/**
 * Gives rows sparse positions in a new order while moving as few as it can, so that one row put at
 * the top writes one row.
 */
public final class Positions {

  /** Stands for a row that has no position yet. */
  public static final long NONE = Long.MIN_VALUE;

  /** When a gap has run out, neighbours are spread at least this far apart. */
  private static final long RESPACED_GAP = GAP >> 4;

  private Positions() {}

  /** Takes each row's old position, in the new order, and gives strictly rising ones. */
  static long[] arrange(long[] old) {
    long[] placed = longestRisingRun(old);
    int from = 0;
    while (from < placed.length) {
      if (placed[from] != NONE) {
        from++;
      } else {
        from = fill(placed, from, nextPlaced(placed, from));
      }
    }
    return placed;
  }

  private static int nextPlaced(long[] placed, int from) {
    int next = from;
    while (next < placed.length && placed[next] == NONE) {
      next++;
    }
    return next;
  }

  /** Places the rows in [start, end), taking in neighbours if need be; says where it stopped. */
  private static int fill(long[] placed, int start, int end) {
    int from = start;
    int to = end;
    long needed = 1;
    while (from > 0
        && to < placed.length
        && (placed[to] - placed[from - 1]) / (to - from + 1) < needed) {
      needed = RESPACED_GAP;
      from--;
      to = nextPlaced(placed, to + 1);
    }
    boolean between = from > 0 && to < placed.length;
    long step = between ? (placed[to] - placed[from - 1]) / (to - from + 1) : GAP;
    long position =
        from > 0 ? placed[from - 1] : to < placed.length ? placed[to] - step * (to + 1) : 0;
    for (int i = from; i < to; i++) {
      position += step;
      placed[i] = position;
    }
    return to;
  }

  /** The positions that can stay, with NONE for the rest: a longest increasing subsequence. */
  private static long[] longestRisingRun(long[] old) {
    int[] ends = new int[old.length];
    int[] previous = new int[old.length];
    int length = 0;
    for (int i = 0; i < old.length; i++) {
      if (old[i] == NONE) {
        continue;
      }
      int low = length > 0 && old[ends[length - 1]] < old[i] ? length : 0;
      int high = length;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (old[ends[middle]] < old[i]) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      previous[i] = low == 0 ? -1 : ends[low - 1];
      ends[low] = i;
      length = Math.max(length, low + 1);
    }
    long[] kept = new long[old.length];
    Arrays.fill(kept, NONE);
    for (int i = length == 0 ? -1 : ends[length - 1]; i >= 0; i = previous[i]) {
      kept[i] = old[i];
    }
    return kept;
  }
}
