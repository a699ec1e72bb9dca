package dev.rowkeep.engine.store;

import dev.rowkeep.engine.sql.Sql;
import java.time.Duration;
import java.util.Set;

/** The processes that take queued work from one store. Work claimed by any other is free again. */
public interface Workers {
  /** This process's name among them. */
  String self();

  /** Whether there can be other processes at all. */
  boolean areSeveral();

  /** Counts this process in for that long, and cuts off those whose time has run out. */
  void renew(Duration lease);

  void leave();

  Set<String> living(Sql sql);
}
