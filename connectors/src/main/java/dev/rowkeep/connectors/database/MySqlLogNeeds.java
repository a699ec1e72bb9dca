package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What a MySQL or MariaDB server and its user need for the binary log, and what they lack. */
final class MySqlLogNeeds {
  private static final String VARIABLES =
      """
      SHOW GLOBAL VARIABLES WHERE variable_name IN ('version', 'log_bin', 'binlog_format',
        'binlog_order_commits', 'binlog_row_value_options', 'binlog_transaction_compression',
        'log_bin_compress', 'log_slave_updates', 'log_replica_updates', 'wsrep_on', 'gtid_slave_pos',
        'lower_case_table_names', 'server_uuid', 'server_id', 'hostname', 'datadir')""";

  /** Other engines have no snapshots, and a table with versions logs a deletion as an update. */
  private static final String FOLLOWABLE =
      """
      SELECT table_name FROM information_schema.tables
      WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' AND engine = 'InnoDB'
      LIMIT 100000000""";

  private final Map<String, String> variables;

  /** For the server's option file, since they take a restart. */
  private final List<String> options = new ArrayList<>();

  private final List<String> statements = new ArrayList<>();

  private MySqlLogNeeds(Map<String, String> variables) {
    this.variables = variables;
  }

  /** A server that only speaks MySQL's protocol may refuse the questions, and has no such log. */
  static DatabaseLog.Offer offer(Connection connection) throws SQLException {
    try {
      MySqlLogNeeds needs = judge(connection);
      Set<String> tables = new HashSet<>();
      Statements.each(
          connection, FOLLOWABLE, row -> tables.add(Statements.quote(row.getString(1), "`")));
      return new DatabaseLog.Offer(tables, needs.options.isEmpty() && needs.statements.isEmpty());
    } catch (SQLException e) {
      if (connection.isClosed()) {
        throw e;
      }
      return DatabaseLog.Offer.NONE;
    }
  }

  /** Looks at the server's settings, and has the session answer in full and in the usual quotes. */
  static MySqlLogNeeds of(Connection connection) throws SQLException {
    Statements.run(
        connection,
        "SET SESSION sql_mode = '', sql_quote_show_create = 1, sql_select_limit = 18446744073709551615");
    return judge(connection);
  }

  private static MySqlLogNeeds judge(Connection connection) throws SQLException {
    MySqlLogNeeds needs = new MySqlLogNeeds(pairs(connection, VARIABLES));
    if (!needs.is("log_bin", "ON")) {
      needs.options.add("log_bin");
    }
    if (needs.skipsReplicated()
        && (!needs.isMariaDb() || needs.is("wsrep_on", "ON") || isReplicating(connection))) {
      needs.options.add(needs.isMariaDb() ? "log_slave_updates=ON" : "log_replica_updates=ON");
    }
    needs.want("binlog_format", "ROW");
    needs.want("binlog_order_commits", "ON");
    needs.want("binlog_row_value_options", "");
    needs.want("binlog_transaction_compression", "OFF");
    needs.want("log_bin_compress", "OFF");
    return needs;
  }

  static Map<String, String> pairs(Connection connection, String query) throws SQLException {
    Map<String, String> pairs = new HashMap<>();
    Statements.each(connection, query, row -> pairs.put(row.getString(1), row.getString(2)));
    return pairs;
  }

  private static boolean isReplicating(Connection connection) throws SQLException {
    return !pairs(connection, "SHOW GLOBAL STATUS LIKE 'Slaves_running'").containsValue("0");
  }

  /** Looks at the user's grants too, and throws with all that is missing. */
  void require(Connection connection, String label, String database) throws SQLException {
    requireGrants(connection);
    if (is("log_bin", "ON") && statements.stream().noneMatch(each -> each.startsWith("GRANT"))) {
      Statements.each(
          connection,
          statusQuery(),
          row -> {
            List<String> only = List.of(row.getString(3).split(","));
            boolean isLeftOut =
                row.getString(3).isEmpty()
                    ? List.of(row.getString(4).split(",")).contains(database)
                    : !only.contains(database);
            if (isLeftOut) {
              only.stream().filter(each -> !each.isEmpty()).forEach(this::logOnly);
              logOnly(database);
            }
          });
    }
    List<String> steps = new ArrayList<>();
    if (!statements.isEmpty()) {
      steps.add("run this: %s;".formatted(String.join("; ", statements)));
    }
    if (statements.stream().anyMatch(each -> each.startsWith("SET GLOBAL"))) {
      steps.add("make the same settings in its option file, so that they outlast a restart;");
    }
    if (!options.isEmpty()) {
      steps.add(
          "put these lines under [mysqld] in its option file, and restart it: %s;"
              .formatted(String.join(", ", options)));
    }
    if (!steps.isEmpty()) {
      throw refusal(
          label + " is not set up for the change log.",
          "Have its administrator %s then sync again.".formatted(String.join(" and ", steps)));
    }
  }

  static RowkeepException refusal(String cause, String fix) {
    return new RowkeepException(ErrorCode.LOG_NOT_SET_UP, cause, fix)
        .with(Remedy.stream("mode", "overwrite"));
  }

  private void logOnly(String database) {
    options.add("binlog_do_db=" + database);
  }

  private void requireGrants(Connection connection) throws SQLException {
    StringBuilder global = new StringBuilder();
    Statements.each(
        connection,
        "SHOW GRANTS",
        row -> {
          String[] parts = row.getString(1).split(" ON ", 2);
          if (parts.length == 2 && parts[1].startsWith("*.* ")) {
            global.append(parts[0]).append(',');
          }
        });
    List<String> lacking = new ArrayList<>();
    for (String names :
        List.of("REPLICATION SLAVE|REPLICATION REPLICA", "REPLICATION CLIENT|BINLOG MONITOR")) {
      if (!Pattern.compile("ALL PRIVILEGES|" + names).matcher(global).find()) {
        lacking.add(names.substring(0, names.indexOf('|')));
      }
    }
    if (!lacking.isEmpty()) {
      String user =
          String.valueOf(Statements.first(connection, "SELECT CURRENT_USER()", Cells.TEXT));
      int at = user.lastIndexOf('@');
      statements.add(
          "GRANT %s ON *.* TO %s@%s"
              .formatted(
                  String.join(", ", lacking),
                  Statements.quote(user.substring(0, at), "'"),
                  Statements.quote(user.substring(at + 1), "'")));
    }
  }

  /** A setting that this server does not have is in nobody's way. */
  private void want(String variable, String value) {
    if (variables.getOrDefault(variable, value).equals(value)) {
      return;
    }
    if (isMariaDb() && !options.isEmpty()) {
      // MariaDB forgets at a restart what was set by a statement.
      options.add(variable + "=" + value);
    } else {
      statements.add(
          "SET %s %s = '%s'".formatted(isMariaDb() ? "GLOBAL" : "PERSIST", variable, value));
    }
  }

  private boolean is(String variable, String value) {
    return value.equals(variables.get(variable));
  }

  private boolean skipsReplicated() {
    return is("log_slave_updates", "OFF") || is("log_replica_updates", "OFF");
  }

  boolean isMariaDb() {
    return variables.getOrDefault("version", "").contains("MariaDB");
  }

  boolean ignoresCase() {
    return !is("lower_case_table_names", "0");
  }

  /** Gives the log's file, its end, and the databases that it takes and leaves out. */
  String statusQuery() {
    boolean isOlder = variables.getOrDefault("version", "").matches("(5|8\\.[01])\\..*");
    return isMariaDb() || isOlder ? "SHOW MASTER STATUS" : "SHOW BINARY LOG STATUS";
  }

  /** Differs on another server, and after this one has replicated changes without logging them. */
  String serverMark() {
    return List.of("server_uuid", "server_id", "hostname", "datadir").stream()
            .map(variables::get)
            .toList()
        + (skipsReplicated() ? variables.getOrDefault("gtid_slave_pos", "") : "");
  }
}
