package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.spi.Source;

/** A source that hands its sink nothing, and works its rows out in the work area when asked. */
public interface ComputedSource extends Source {
  /** Equal only if the rows would be. */
  String fingerprint();

  Staged stage(WorkArea work, TextTable table);
}
