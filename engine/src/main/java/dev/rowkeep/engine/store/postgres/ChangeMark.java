package dev.rowkeep.engine.store.postgres;

import dev.rowkeep.engine.base.sql.Sql;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Asks the server how far its commits have come. Callers who arrive together share one query. */
final class ChangeMark {
  private final Supplier<Sql> connections;
  private final AtomicLong asked = new AtomicLong();
  private long answered;
  private String mark = "";

  ChangeMark(Supplier<Sql> connections) {
    this.connections = connections;
  }

  String get() {
    long ticket = asked.incrementAndGet();
    synchronized (this) {
      if (answered < ticket) {
        long covered = asked.get();
        try (Sql sql = connections.get()) {
          mark = sql.first("SELECT txid_current_snapshot()", row -> row.getString(1)).orElseThrow();
        }
        answered = covered;
      }
      return mark;
    }
  }
}
