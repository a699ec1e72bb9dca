package dev.rowkeep.engine.store.table;

import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Warning;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a table stands against its origin. */
public record Checkpoint(@Nullable LastRead lastRead, @Nullable Cursor cursor, Accepted accepted) {
  public static final Checkpoint NONE =
      new Checkpoint(null, null, new Accepted(false, List.of(), null, 0));

  public Checkpoint {
    // Records of store format 7 have none.
    accepted = Objects.requireNonNullElse(accepted, new Accepted(true, List.of(), null, null));
  }

  public Checkpoint withoutWarnings() {
    return withWarnings(List.of());
  }

  public Checkpoint withWarnings(List<Warning> standing) {
    return lastRead == null
        ? this
        : new Checkpoint(
            new LastRead(
                lastRead.token,
                lastRead.settings,
                lastRead.fingerprint,
                lastRead.version,
                lastRead.dialect,
                lastRead.duplicates,
                standing),
            cursor,
            accepted);
  }

  /**
   * What the guard remembers of the reads that the table holds.
   *
   * @param upgraded whether the table is from store format 7, and so older than some reading rules
   * @param rules those of them that it has been read by since
   * @param restriction what hid rows from the last read of all rows or keys
   * @param openCells the cells of the last row of a file without a final line break; 0 for any
   *     other read, and null if it is not known
   */
  public record Accepted(
      boolean upgraded,
      List<String> rules,
      @Nullable Notice restriction,
      @Nullable Integer openCells) {
    public boolean lacks(Notice rule) {
      return upgraded && !rules.contains(rule.id());
    }
  }

  /**
   * The last read that was applied or found unchanged.
   *
   * @param token a random number that ties the cache of its records to this very read
   * @param settings the source's revision and the stream's choices at the time
   * @param version the origin's own word for it, such as an ETag
   * @param warnings those that hold for as long as the origin sends the same
   */
  public record LastRead(
      long token,
      String settings,
      String fingerprint,
      @Nullable String version,
      String dialect,
      long duplicates,
      List<Warning> warnings) {

    public LastRead withVersion(@Nullable String newVersion) {
      return new LastRead(token, settings, fingerprint, newVersion, dialect, duplicates, warnings);
    }
  }

  /**
   * Where the next incremental read starts.
   *
   * @param basis the address, mode, key and cursor column that the state belongs to
   * @param columns the source's columns at the time; null in store format 7
   */
  public record Cursor(
      String basis,
      @Nullable String state,
      Instant keysCheckedAt,
      @Nullable List<String> columns) {}
}
