package dev.rowkeep.engine.sync.iceberg;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.Handover;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.CellChange;
import dev.rowkeep.engine.sync.plan.ColumnDrift;
import dev.rowkeep.engine.sync.plan.Objection;
import dev.rowkeep.engine.sync.plan.Plan;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.ReadResult;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg tables, and the Spark that fills them, for the length of one run. It works on one table
 * at a time: open, then for each step read, compare, write and publish. Calls may cross to another
 * process as JSON, so each takes one value.
 */
public interface Lake extends AutoCloseable {
  /** Makes a lake for one run. It reports the rows that it reads. */
  interface Opener {
    Lake open(Settings settings, Path scratchFolder, Progress progress);
  }

  /**
   * What an Iceberg table holds of Rowkeep's. It commits together with the rows.
   *
   * @param run the run that committed it
   * @param result what that run had done by then; null if it had changed no row
   */
  record Landed(
      Table table, long run, Instant runStarted, @Nullable StreamResult result, Instant tidiedAt) {
    public Landed with(Table other) {
      return new Landed(other, run, runStarted, result, tidiedAt);
    }
  }

  /**
   * @param exists whether the catalog has such a table
   * @param landed null if Rowkeep has not written it. If others have since, it has no checkpoint.
   */
  record Opened(boolean exists, @Nullable Landed landed) {}

  /** {@code parts} is empty for a source that cannot be split. */
  record Reading(
      Handover source,
      StreamChoice stream,
      Extent extent,
      @Nullable String state,
      List<String> parts) {}

  /** What a source that is read whole has to tell, however its read ends. */
  record Report(
      ReadResult result,
      Map<String, String> replaced,
      Map<String, String> settled,
      List<String> log,
      @Nullable Problem problem) {
    /** Parts have nothing else to tell. */
    public static Report ofParts(Map<String, String> settled) {
      return new Report(ReadResult.DONE, Map.of(), settled, List.of(), null);
    }

    @Override
    public String toString() {
      return "Report[" + result + "]";
    }
  }

  record Intaken(String fingerprint, Report report) {}

  /** {@code wanted} is the table with any changes that its user has made to its columns since. */
  record Comparing(
      Table wanted,
      StreamChoice stream,
      Extent extent,
      ColumnDrift drift,
      Set<SyncRequest.Flag> flags,
      Stamp stamp,
      boolean mayBeLoading) {}

  /** {@code changes} are the first changed cells, if the plan is held or previewed. */
  record Verdict(Plan.Summary summary, List<Objection> objections, List<CellChange> changes) {}

  Opened open(String table);

  /** Has executors read and stage the parts. */
  Intaken read(Reading reading);

  Verdict compare(Comparing comparing);

  /** Writes the files of the last comparison's plan. No reader sees them yet. */
  void write(Landed landed);

  /** Commits the record with whatever was written, unless the table has changed since opening. */
  void publish(Landed landed);

  /** Compacts the table, commits the record, and removes old snapshots and stray files. */
  void tidy(Landed landed);

  /** Drops a table with its files, if it is this one of Rowkeep's. */
  void drop(Table table);

  @Override
  void close();
}
