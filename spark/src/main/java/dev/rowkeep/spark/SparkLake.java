package dev.rowkeep.spark;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.engine.sync.iceberg.Lakes;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.concurrent.Callable;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.jspecify.annotations.Nullable;

/** Takes one run's tables through read, compare, write and publish. Spark starts when needed. */
final class SparkLake implements Lake {
  private final Settings settings;
  private final Progress progress;
  private final TaskSetup.Connectors connectors;
  private final SparkSessions sessions;
  private final Catalogs catalogs;
  private volatile @Nullable IcebergTable table;
  private @Nullable StagedParts parts;
  private @Nullable Merge merge;

  SparkLake(
      Settings settings, Path scratchFolder, Progress progress, TaskSetup.Connectors connectors) {
    this.settings = settings;
    this.progress = progress;
    this.connectors = connectors;
    this.sessions = new SparkSessions(settings, scratchFolder);
    this.catalogs = new Catalogs(settings);
  }

  @Override
  public Opened open(String name) {
    return explaining(
        () -> {
          clearScratch();
          IcebergTable opened = catalogs.open(catalog -> new IcebergTable(catalog, name));
          table = opened;
          return opened.describe();
        });
  }

  @Override
  public Intaken read(Reading reading) {
    return explaining(
        () -> {
          table().sweepScratch();
          parts = StagedParts.read(cluster(), reading, table().record(), progress);
          return parts.intaken();
        });
  }

  @Override
  public Verdict compare(Comparing comparing) {
    return explaining(
        () -> {
          SparkPlanner.Planned planned =
              new SparkPlanner(cluster(), table(), requireNonNull(parts), comparing).plan();
          merge = planned.merge();
          return planned.verdict();
        });
  }

  @Override
  public void write(Landed landed) {
    explaining(() -> requireNonNull(merge).writeTo(table(), landed));
  }

  @Override
  public void publish(Landed landed) {
    explaining(() -> table().publish(landed));
  }

  @Override
  public void tidy(Landed landed) {
    explaining(() -> Upkeep.tidy(sessions.spark(), catalogs.catalog(), landed));
  }

  @Override
  public void drop(Table record) {
    Landed found = open(record.name()).landed();
    if (found != null && found.table().id() == record.id()) {
      explaining(() -> catalogs.dropWithFiles(IcebergTable.identifier(record.name())));
    }
  }

  @Override
  public void close() {
    try (catalogs) {
      sessions.close();
      clearScratch();
    }
  }

  private void clearScratch() {
    IcebergTable last = table;
    try {
      if (last != null) {
        last.clearScratch();
      }
    } catch (RuntimeException storageIsAway) {
      // The table's next read sweeps it.
    }
  }

  private IcebergTable table() {
    return requireNonNull(table, "an open table");
  }

  private Cluster cluster() {
    return new Cluster(
        sessions.spark(),
        new TaskSetup(
            new HashMap<>(settings.asVariables(Lakes.READING_OPTIONS)),
            table().io(),
            table().scratch(),
            connectors));
  }

  private void explaining(Runnable work) {
    explaining(
        () -> {
          work.run();
          return true;
        });
  }

  private <T> T explaining(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception e) {
      // Spark throws its checked exceptions without declaring them.
      Problem problem = catalogs.redactor().redact(problemOf(e));
      throw new RowkeepException(problem);
    }
  }

  private static Problem problemOf(Throwable failure) {
    if (failure instanceof RowkeepException known) {
      return known.problem();
    }
    if (failure instanceof TaskFailure task) {
      return task.problem();
    }
    if (failure instanceof CommitFailedException) {
      return new Problem(
          ErrorCode.SPARK_FAILED,
          "Something else changed the Iceberg table during this sync, so nothing was committed.",
          "Sync again.");
    }
    if (failure.getCause() != null) {
      return problemOf(failure.getCause());
    }
    return new Problem(
        ErrorCode.SPARK_FAILED,
        "Spark or Iceberg reported: " + failure.toString().lines().findFirst().orElse(""),
        "Check the master, the catalog and the warehouse that the ROWKEEP_SPARK_ and ROWKEEP_ICEBERG_ settings name, then sync again.");
  }
}
