package dev.rowkeep.engine.manage;

import dev.rowkeep.engine.config.Settings;
import dev.rowkeep.engine.spool.Spool;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Migrations;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.embedded.EmbeddedStore;
import dev.rowkeep.engine.store.postgres.PostgresStore;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;

/** Copies the embedded store into an empty PostgreSQL database, in one transaction. */
public final class StoreCopy {
  private final Store source;
  private final Settings settings;
  private final Spool spool;

  /** What was copied. */
  public record Copied(long connections, long tables, long rows) {}

  public StoreCopy(Store source, Settings settings, Spool spool) {
    this.source = source;
    this.settings = settings;
    this.spool = spool;
  }

  /** The embedded store is left as it is. */
  public Copied to(String address) {
    if (!(source instanceof EmbeddedStore)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Only the embedded store can be copied.",
          "Unset ROWKEEP_STORE for this command.");
    }
    try (WorkArea from = source.openWorkArea();
        PostgresStore target = new PostgresStore(address, settings, spool, from.ownViews())) {
      Migrations.apply(target);
      StoreContents.requireEmpty(target, "Copy into an empty database.");
      try (WorkArea work = target.workAreaOn(from.sql())) {
        return from.snapshot(embedded -> copy(embedded, work));
      }
    }
  }

  private static Copied copy(Sql embedded, WorkArea work) {
    StoreContents contents = StoreContents.of(embedded);
    contents.load(work, name -> name);
    return new Copied(contents.connections(), contents.tables().size(), contents.rows());
  }
}
