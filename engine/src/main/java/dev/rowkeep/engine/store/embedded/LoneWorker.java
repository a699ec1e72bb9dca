package dev.rowkeep.engine.store.embedded;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Workers;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;

/** One process has the embedded store at a time, so it needs no lease. */
final class LoneWorker implements Workers {
  private final String self = UUID.randomUUID().toString();
  private volatile boolean serves;

  @Override
  public String self() {
    return self;
  }

  @Override
  public boolean areSeveral() {
    return false;
  }

  @Override
  public void join(Duration lease) {}

  @Override
  public void startServing() {
    serves = true;
  }

  @Override
  public void stopServing() {
    serves = false;
  }

  @Override
  public Presence presence(Sql sql) {
    return new Presence(Set.of(self), serves ? Set.of(self) : Set.of());
  }

  @Override
  public String livingSql() {
    return "(" + Sql.text(self) + ")";
  }
}
