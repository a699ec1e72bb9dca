package dev.rowkeep.engine.output.render;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Workers;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Who works on a batch. It is an owner's for as long as that owner's process is living. */
final class Leases {
  /** This process's owners. Any other of its own has failed to hand its batch back. */
  private static final Set<String> AT_WORK = ConcurrentHashMap.newKeySet();

  private final Workers workers;

  Leases(Workers workers) {
    this.workers = workers;
  }

  <T> T asNewOwner(Function<String, T> work) {
    String owner = workers.self() + "/" + UUID.randomUUID();
    AT_WORK.add(owner);
    try {
      return work.apply(owner);
    } finally {
      AT_WORK.remove(owner);
    }
  }

  /** SQL for a batch that needs work and is not getting any. */
  String unattended() {
    return """
        ended_at IS NULL AND state IN ('running', 'cancelled') AND (owner IS NULL OR CASE
          WHEN starts_with(owner, %s) THEN owner NOT IN (''%s)
          ELSE split_part(owner, '/', 1) NOT IN %s END)"""
        .formatted(
            Sql.text(workers.self()),
            AT_WORK.stream().map(owner -> ", " + Sql.text(owner)).collect(joining()),
            workers.livingSql());
  }

  /** Takes the batch if it is free, and says whether the owner has it now. */
  boolean take(Sql sql, long batch, String owner) {
    return mayStartWork(sql)
        && sql.run(
                "UPDATE rowkeep.batches SET owner = ? WHERE id = ? AND (owner = ? OR (%s))"
                    .formatted(unattended()),
                owner,
                batch,
                owner)
            > 0;
  }

  boolean isOwner(Sql sql, long batch, String owner) {
    return sql.number(
            "SELECT count(*) FROM rowkeep.batches WHERE id = ? AND owner = ?", batch, owner)
        > 0;
  }

  /** A process whose lease has run out could lose whatever it starts at any moment. */
  boolean mayStartWork(Sql sql) {
    return workers.presence(sql).living().contains(workers.self());
  }
}
