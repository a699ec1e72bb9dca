package dev.rowkeep.engine.manage.backup;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.output.render.OutputPlace;
import dev.rowkeep.engine.store.Migrations;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.embedded.EmbeddedStore;
import dev.rowkeep.engine.store.encryption.KeyAgreement;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.engine.store.files.KeptFiles;
import dev.rowkeep.engine.store.files.StoreStorage;
import dev.rowkeep.engine.store.postgres.PostgresStore;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Copies the embedded store into an empty PostgreSQL database, in one transaction. */
public final class StoreCopy {
  private final Store source;
  private final Settings settings;
  private final Spool spool;
  private final KeptFiles files;

  /** What was copied. */
  public record Copied(long connections, long tables, long rows) {}

  public StoreCopy(Store source, Settings settings, Spool spool, KeptFiles files) {
    this.files = files;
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
      KeptFiles.copy(files.uploads(), new StoreStorage(target));
      Copied copied;
      try (WorkArea work = target.workAreaOn(from.sql())) {
        copied = copy(from, work);
      }
      if (Secrets.hasKey(settings)) {
        new KeyAgreement(settings, target).claim();
      }
      new OutputPlace(target, files.outputs()).claim();
      return copied;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The snapshot ends before the commit does, since only its end shows that it was whole. */
  private static Copied copy(WorkArea from, WorkArea to) {
    List<StoreContents> tries = new ArrayList<>();
    to.commit(
        target ->
            from.snapshot(
                embedded -> {
                  if (!tries.isEmpty()) {
                    throw new RowkeepException(
                        ErrorCode.CUT_SHORT,
                        "A large sync changed the store during the copy, so no table was copied.",
                        "Stop the server, then copy again.");
                  }
                  tries.add(StoreContents.of(embedded));
                  tries.get(0).fill(to, target, name -> name);
                  return true;
                }));
    StoreContents contents = tries.get(0);
    return new Copied(contents.connections(), contents.tables().size(), contents.rows());
  }
}
