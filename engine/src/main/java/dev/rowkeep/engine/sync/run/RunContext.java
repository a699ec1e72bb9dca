package dev.rowkeep.engine.sync.run;

import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.sync.plan.RenderOutlook;
import java.time.Clock;

/** What the streams of one run share. */
public record RunContext(
    Store store,
    Spool spool,
    Clock clock,
    Connection connection,
    OpenSource source,
    SyncRequest request,
    long run,
    RunSoFar soFar,
    RenderOutlook outlook) {
  public Stamp stamp() {
    return new Stamp(clock.instant(), run);
  }
}
