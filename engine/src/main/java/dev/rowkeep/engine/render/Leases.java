package dev.rowkeep.engine.render;

import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Who works on a batch. An owner that stops renewing loses it to the next who asks. */
final class Leases {
  static final Duration LENGTH = Duration.ofSeconds(20);

  private final Store store;
  private final Clock clock;
  private final String process;

  Leases(Store store, Clock clock, String process) {
    this.store = store;
    this.clock = clock;
    this.process = process;
  }

  String newOwner() {
    return process + "/" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  /** SQL for a batch that needs work and is not getting any. */
  String unattended() {
    // One process has the embedded store open, so the owners in any other are dead.
    String elsewhere =
        !store.workers().areSeveral()
            ? " OR NOT starts_with(owner, %s)".formatted(Sql.text(process + "/"))
            : "";
    return "ended_at IS NULL AND state IN ('running', 'cancelled') AND (owner IS NULL OR lease_until < CAST(%s AS TIMESTAMPTZ)%s)"
        .formatted(Sql.text(clock.instant()), elsewhere);
  }

  /** Takes the lease or renews it, and says whether the owner has it now. */
  boolean take(Sql sql, long batch, String owner) {
    return extend(sql, batch, owner, " OR (%s)".formatted(unattended()));
  }

  boolean renew(Sql sql, long batch, String owner) {
    return extend(sql, batch, owner, "");
  }

  private boolean extend(Sql sql, long batch, String owner, String orElse) {
    return sql.run(
            "UPDATE rowkeep.batches SET owner = ?, lease_until = ? WHERE id = ? AND (owner = ?%s)"
                .formatted(orElse),
            owner,
            clock.instant().plus(LENGTH),
            batch,
            owner)
        > 0;
  }
}
