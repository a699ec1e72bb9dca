package dev.rowkeep.engine.sync.iceberg;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.Destination;
import dev.rowkeep.engine.sync.Landing;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.spi.Progress;
import java.util.Collection;
import java.util.List;

/** Sends the tables of connections whose engine is Spark to Iceberg. */
public final class Lakes {
  /** The settings that govern reading a source, which executors are told. */
  public static final List<Option> READING_OPTIONS =
      List.of(
          Option.HOME,
          Option.MEMORY,
          Option.ALLOW_HOSTS,
          Option.CONNECT_TIMEOUT,
          Option.STALL_TIMEOUT,
          Option.TOTAL_TIMEOUT,
          Option.MAX_DOWNLOAD,
          Option.MAX_COLUMNS,
          Option.MAX_CELL);

  public static final Lake.Opener IN_CHILD_PROCESS = DriverProcess::open;

  private final Settings settings;
  private final Spool spool;
  private final Lake.Opener opener;

  public Lakes(Settings settings, Spool spool, Lake.Opener opener) {
    this.opener = opener;
    this.settings = settings;
    this.spool = spool;
  }

  public Destination destination(RunContext context) {
    if (context.connection().engine().keepsRowsInStore()) {
      return Destination.store(context);
    }
    Spool.Scratch scratch = spool.scratch();
    Lake lake = opener.open(settings, scratch.get(), context.request().progress());
    return new Destination() {
      @Override
      public Landing landing(StreamChoice stream) {
        return new LakeLanding(context, stream, lake, Lakes.this::requireSharedPlaces);
      }

      @Override
      public void close() {
        try (scratch) {
          lake.close();
        }
      }
    };
  }

  /** Drops a connection's tables, if they are in Iceberg. */
  public void drop(Connection connection, Collection<Table> tables) {
    if (!connection.engine().keepsRowsInStore()) {
      try (Spool.Scratch scratch = spool.scratch();
          Lake lake = opener.open(settings, scratch.get(), Progress.NONE)) {
        tables.forEach(lake::drop);
      }
    }
  }

  /** Whether Spark runs wholly inside its driver. */
  public static boolean isLocal(Settings settings) {
    return settings.text(Option.SPARK_MASTER).matches("local(\\[.*)?");
  }

  /** The defaults lie in the home folder, where other servers and executors would miss them. */
  private void requireSharedPlaces() {
    boolean hasPeers = !settings.text(Option.STORE).isEmpty();
    if (hasPeers && settings.text(Option.ICEBERG_CATALOG).isEmpty()) {
      throw settings.invalid(
          Option.ICEBERG_CATALOG, "a catalog that all servers of this store can reach");
    }
    if ((hasPeers || !isLocal(settings))
        && settings.text(Option.ICEBERG_WAREHOUSE).isEmpty()
        && !settings.text(Option.ICEBERG_CATALOG).startsWith("http")) {
      throw settings.invalid(
          Option.ICEBERG_WAREHOUSE, "s3://BUCKET/PREFIX, or a folder that all machines share");
    }
  }
}
