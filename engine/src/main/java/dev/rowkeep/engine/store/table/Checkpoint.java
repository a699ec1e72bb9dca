package dev.rowkeep.engine.store.table;

import dev.rowkeep.spi.Warning;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a table stands against its origin. */
public record Checkpoint(@Nullable LastRead lastRead, @Nullable Cursor cursor) {
  public static final Checkpoint NONE = new Checkpoint(null, null);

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
   */
  public record Cursor(String basis, @Nullable String state, Instant keysCheckedAt) {}
}
