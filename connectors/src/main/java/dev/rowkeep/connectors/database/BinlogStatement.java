package dev.rowkeep.connectors.database;

import com.github.shyiko.mysql.binlog.event.QueryEventData;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement that the binary log has as text, and so without the rows that it changed. */
final class BinlogStatement {
  /** Those that begin with ! or M! are run, and so stay. */
  private static final Pattern COMMENTS =
      Pattern.compile("(?s)(?:\\s++|/\\*(?!M?!).*?\\*/|(?:#|-- )[^\\n]*+)*+");

  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i)(BEGIN|COMMIT|ROLLBACK|SAVEPOINT|RELEASE|XA|GRANT|REVOKE|FLUSH|ANALYZE|SET (PASSWORD|DEFAULT ROLE))\\b"
              // Amazon's own heartbeat.
              + "|INSERT INTO mysql\\.rds_");
  private static final Pattern DEFINES =
      Pattern.compile("(?i)(/\\*M?!\\d* *)?(ALTER|CREATE|DROP|RENAME|TRUNCATE|REPAIR|OPTIMIZE)\\b");

  /** A table made from a query may run functions that write. */
  private static final Pattern RUNS_A_QUERY =
      Pattern.compile("(?is)CREATE\\s+(OR\\s+REPLACE\\s+)?(TEMPORARY\\s+)?TABLE\\b.*\\bSELECT\\b");

  private static final Pattern ON_A_DATABASE =
      Pattern.compile("(?i)(/\\*M?!\\d* *)?(DROP|CREATE\\s+OR\\s+REPLACE)\\s+(DATABASE|SCHEMA)\\b");
  private static final Pattern XA = Pattern.compile("(?i)XA (END|COMMIT) (X'\\w*',X'\\w*',\\d+)");

  private final String database;
  private final String text;

  BinlogStatement(QueryEventData query) {
    Matcher comments = COMMENTS.matcher(query.getSql());
    this.database = query.getDatabase();
    this.text = query.getSql().substring(comments.lookingAt() ? comments.end() : 0);
  }

  boolean isHarmless() {
    return HARMLESS.matcher(text).lookingAt();
  }

  /** Any other statement may reach every table, through triggers, views and functions. */
  boolean touchesOnlyWhatItNames() {
    return DEFINES.matcher(text).lookingAt() && !RUNS_A_QUERY.matcher(text).lookingAt();
  }

  boolean mayName(MySqlDefinitions.Name name) {
    return ON_A_DATABASE.matcher(text).lookingAt()
        ? mayHold(name.database())
        : mayHold(name.table())
            && (database.equalsIgnoreCase(name.database())
                || !isPlain(name.database())
                || mayHold(name.database()));
  }

  /** The id of the two-phase transaction, if the statement is its END or its COMMIT. */
  Optional<String> twoPhase(String step) {
    Matcher parts = XA.matcher(text);
    return parts.lookingAt() && parts.group(1).equalsIgnoreCase(step)
        ? Optional.of(parts.group(2).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  private boolean mayHold(String name) {
    return !isPlain(name)
        || Pattern.compile("(?i)(?<![a-z_])" + Pattern.quote(name) + "(?!\\w)")
            .matcher(text)
            .find();
  }

  /** Other names are written in the client's own charset, or with escapes. */
  private static boolean isPlain(String name) {
    return name.matches("[\\p{Print}&&[^`\"]]+");
  }
}
