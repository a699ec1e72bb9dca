package dev.rowkeep.engine.store.embedded;

import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Workers;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;

/** One process has the embedded store at a time, so it needs no lease. */
final class LoneWorker implements Workers {
  private final String self = UUID.randomUUID().toString();
  private volatile boolean present;

  @Override
  public String self() {
    return self;
  }

  @Override
  public boolean areSeveral() {
    return false;
  }

  @Override
  public void renew(Duration lease) {
    present = true;
  }

  @Override
  public void leave() {
    present = false;
  }

  @Override
  public Set<String> living(Sql sql) {
    return present ? Set.of(self) : Set.of();
  }
}
