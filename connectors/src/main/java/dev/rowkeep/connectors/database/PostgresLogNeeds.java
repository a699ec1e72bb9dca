package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Checks what a PostgreSQL server and user need for the change log, and says what is missing. */
final class PostgresLogNeeds {
  /** A condition on the server, for the picker. */
  static final String IS_SET_UP =
      "current_setting('wal_level') = 'logical' AND current_setting('server_version_num')::int >= 130000 AND NOT pg_is_in_recovery()";

  private static final String FACTS =
      """
      SELECT current_setting('server_version_num')::int AS version, pg_is_in_recovery() AS is_standby,
        current_setting('wal_level') AS wal_level, current_setting('max_wal_senders')::int AS senders,
        current_setting('max_replication_slots')::int AS slots,
        current_setting('max_slot_wal_keep_size', TRUE) AS keep_size,
        (SELECT count(*) FROM pg_replication_slots WHERE slot_name <> '%s') AS other_slots,
        quote_ident(current_user) AS name, rds.oid IS NOT NULL AS is_rds,
        me.rolsuper OR me.rolreplication OR coalesce(pg_has_role(rds.oid, 'USAGE'), FALSE) AS replicates,
        has_database_privilege(current_database(), 'CREATE') AS creates,
        NOT EXISTS (SELECT FROM pg_class WHERE oid = ANY (%s::regclass[]) AND NOT pg_has_role(relowner, 'USAGE')) AS owns,
        extract(epoch FROM pg_postmaster_start_time())::text AS started
      FROM pg_roles me LEFT JOIN pg_roles rds ON rds.rolname = 'rds_replication' WHERE me.rolname = current_user""";

  /** What a server that has all that is needed says; {@code started} is when it last did. */
  record Met(String started, List<Warning> warnings) {}

  private final String label;
  private final PostgresPublication publication;
  private final List<String> unpublished;
  private final List<String> statements = new ArrayList<>();
  private boolean needsRestart;

  private PostgresLogNeeds(String label, PostgresPublication publication, List<String> tables) {
    this.label = label;
    this.publication = publication;
    this.unpublished = publication.lacking(tables);
  }

  static Met require(
      Connection connection, String label, PostgresPublication publication, List<String> tables)
      throws SQLException {
    PostgresLogNeeds needs = new PostgresLogNeeds(label, publication, tables);
    List<Met> met = new ArrayList<>();
    Statements.each(
        connection,
        FACTS.formatted(publication.name(), PostgresLog.array(needs.unpublished)),
        facts -> met.add(needs.judge(facts)));
    if (!needs.statements.isEmpty()) {
      throw needs.refusal(
          "is not set up for the change log",
          "Have its administrator run this%s, then sync again: %s;"
              .formatted(
                  needs.needsRestart ? " and restart it" : "",
                  String.join("; ", needs.statements)));
    }
    return met.get(0);
  }

  private Met judge(ResultSet facts) throws SQLException {
    if (facts.getInt("version") < 130000) {
      throw refusal("is older than version 13, which the change log needs", "Choose another mode.");
    }
    if (facts.getBoolean("is_standby")) {
      throw refusal(
          "is a standby, and the change log is read from the primary",
          "Give the primary's address, or choose another mode.");
    }
    boolean isRds = facts.getBoolean("is_rds");
    if (!facts.getString("wal_level").equals("logical")) {
      if (isRds) {
        throw refusal(
            "is not set up for the change log",
            "Set rds.logical_replication to 1 in its parameter group and restart it, then sync again.");
      }
      set("wal_level", "logical");
    }
    if (facts.getInt("other_slots") >= facts.getInt("slots")) {
      set("max_replication_slots", facts.getInt("other_slots") + 4);
    }
    if (facts.getInt("senders") == 0) {
      set("max_wal_senders", 10);
    }
    if (!facts.getBoolean("replicates")) {
      statements.add(
          (isRds ? "GRANT rds_replication TO %s" : "ALTER ROLE %s REPLICATION")
              .formatted(facts.getString("name")));
    }
    boolean mayPublish =
        facts.getBoolean("owns")
            && (publication.exists() ? publication.isOwned() : facts.getBoolean("creates"));
    if (!unpublished.isEmpty() && !mayPublish) {
      statements.add(publication.addStatement(unpublished));
    }
    return new Met(
        facts.getString("started"),
        facts.getString("keep_size").equals("-1") ? List.of(unlimited()) : List.of());
  }

  private void set(String setting, Object value) {
    statements.add("ALTER SYSTEM SET %s = %s".formatted(setting, value));
    needsRestart = true;
  }

  private static Warning unlimited() {
    return new Warning(
        "log-unlimited",
        "PostgreSQL keeps its log for this connection without limit, so its disk can fill while Rowkeep is not running. To set a limit, run there: ALTER SYSTEM SET max_slot_wal_keep_size = '20GB'; SELECT pg_reload_conf();");
  }

  private RowkeepException refusal(String cause, String fix) {
    return new RowkeepException(ErrorCode.LOG_NOT_SET_UP, "%s %s.".formatted(label, cause), fix);
  }
}
