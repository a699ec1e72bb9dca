package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import java.time.Clock;
import java.util.function.BiFunction;
import java.util.function.Function;

/** What the render services share. */
record RenderServices(
    Store store,
    Spool spool,
    Clock clock,
    Renderers renderers,
    Outputs outputs,
    Leases leases,
    PublicTemplate.Disclosures disclosures) {

  /** Reads from one snapshot. */
  <T> T read(BiFunction<WorkArea, Sql, T> reader) {
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(sql -> reader.apply(work, sql));
    }
  }

  /** Holds the writers' turn, so that no render record changes between a snapshot and a commit. */
  <T> T inTurn(Function<WorkArea, T> action) {
    try (WorkArea work = store.openWorkArea()) {
      return store.write(turn -> action.apply(work));
    }
  }
}
