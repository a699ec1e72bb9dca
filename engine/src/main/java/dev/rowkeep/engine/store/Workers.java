package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import java.time.Duration;
import java.util.Set;

/** The processes that share one store. Work claimed by one that is no longer living is free. */
public interface Workers {
  /**
   * @param serving those of the living that take work from the queue
   */
  record Presence(Set<String> living, Set<String> serving) {}

  /** This process's name among them. */
  String self();

  /** Whether there can be other processes at all. */
  boolean areSeveral();

  /** Counts this process in, from its first write until the store is closed. */
  void join(Duration lease);

  void startServing();

  void stopServing();

  Presence presence(Sql sql);

  /** What may follow {@code IN}, to give the names of the living. */
  String livingSql();
}
