package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.sql.Sql;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a connection keeps of its source's change log. It is saved before anything is made there.
 *
 * @param name what the source knows it by
 * @param store the identity of the store that it belongs to; a copy has another
 * @param original the name that came with a copied store, while the source still has it
 * @param megabytes how much log the source was last seen to keep for it; null if it holds no place
 */
public record LogPlace(
    String name, String store, @Nullable String original, @Nullable Long megabytes) {

  /** {@code copied} is the place that came with a copy of another store. */
  public static LogPlace fresh(String store, @Nullable LogPlace copied) {
    String name = "rowkeep_" + RandomSecrets.digest(RandomSecrets.next()).substring(0, 16);
    return new LogPlace(name, store, copied == null ? null : copied.name, null);
  }

  public static Optional<LogPlace> find(Sql sql, long connection) {
    return ConnectionRecords.find(sql, connection).map(Connection::log);
  }

  /** Null forgets it. */
  public static void save(Sql sql, long connection, @Nullable LogPlace place) {
    ConnectionRecords.find(sql, connection)
        .ifPresent(now -> ConnectionRecords.save(sql, now.withLog(place)));
  }

  /** For a store that has just been filled from another, which may have been in this very spot. */
  public static void disownAll(Sql sql) {
    for (Connection connection : ConnectionRecords.all(sql)) {
      LogPlace place = connection.log();
      if (place != null) {
        save(sql, connection.id(), new LogPlace(place.name, "", null, null));
      }
    }
  }
}
