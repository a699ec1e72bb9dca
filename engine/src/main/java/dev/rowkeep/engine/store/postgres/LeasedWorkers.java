package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Workers;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Leases by the database's clock. They wait for no lock, since a stalled process may hold it. */
final class LeasedWorkers implements Workers {
  private static final String SESSION_PREFIX = "rowkeep ";

  private final String self = UUID.randomUUID().toString();
  private final Supplier<Sql> connections;

  LeasedWorkers(Supplier<Sql> connections) {
    this.connections = connections;
  }

  /** The application_name by which others find this process's sessions. */
  String sessionName() {
    return SESSION_PREFIX + self;
  }

  @Override
  public String self() {
    return self;
  }

  @Override
  public boolean areSeveral() {
    return true;
  }

  @Override
  public void renew(Duration lease) {
    try (Sql sql = connections.get()) {
      sql.run(
          """
          INSERT INTO rowkeep.workers VALUES (?, now() + ? * interval '1 millisecond')
          ON CONFLICT (id) DO UPDATE SET alive_until = excluded.alive_until""",
          self,
          lease.toMillis());
      // Ending a stalled process's sessions frees its locks and rolls back its transactions.
      sql.run(
          """
          WITH lapsed AS (DELETE FROM rowkeep.workers WHERE alive_until < now() RETURNING id)
          SELECT pg_terminate_backend(pid) FROM pg_stat_activity
          WHERE usename = current_user AND application_name IN (SELECT ? || id FROM lapsed)""",
          SESSION_PREFIX);
    }
  }

  @Override
  public void leave() {
    try (Sql sql = connections.get()) {
      sql.run("DELETE FROM rowkeep.workers WHERE id = ?", self);
    }
  }

  @Override
  public Set<String> living(Sql sql) {
    return Set.copyOf(
        sql.list(
            "SELECT id FROM rowkeep.workers WHERE alive_until >= now()", row -> row.getString(1)));
  }
}
