package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.sql.Sql;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a connection keeps of its source's change log. It is saved before anything is made there.
 *
 * @param name what the source knows it by
 * @param store the identity of the store that it belongs to; a copy has another
 * @param original the name that came with a copied store, while the source still has it
 * @param furthest how far this store may have moved it, which a clone of its disk does not learn;
 *     null while it is being made
 * @param megabytes how much log the source was last seen to keep for it; null if it holds no place
 */
public record LogPlace(
    String name,
    String store,
    @Nullable String original,
    @Nullable Long megabytes,
    @Nullable Long furthest) {

  /** {@code copied} is the place that came with a copy of another store. */
  public static LogPlace fresh(String store, @Nullable LogPlace copied) {
    String name = "rowkeep_" + RandomSecrets.digest(RandomSecrets.next()).substring(0, 16);
    return new LogPlace(name, store, copied == null ? null : copied.name, null, null);
  }

  public static Optional<LogPlace> find(Sql sql, long connection) {
    return ConnectionRecords.find(sql, connection).map(Connection::log);
  }

  /** Null forgets it. */
  public static void save(Sql sql, long connection, @Nullable LogPlace place) {
    ConnectionRecords.find(sql, connection)
        .ifPresent(now -> ConnectionRecords.save(sql, now.withLog(place)));
  }

  /** Changes the place of this name, if the connection still has it. */
  public static void update(Sql sql, long connection, String name, UnaryOperator<LogPlace> change) {
    find(sql, connection)
        .filter(now -> now.name.equals(name))
        .ifPresent(now -> save(sql, connection, change.apply(now)));
  }

  public LogPlace reaching(@Nullable Long place) {
    return new LogPlace(name, store, original, megabytes, place);
  }

  public LogPlace keeping(@Nullable String ofOriginal, @Nullable Long kept) {
    return new LogPlace(name, store, ofOriginal, kept, furthest);
  }

  /** For a store that has just been filled from another, which may have been in this very spot. */
  public static void disownAll(Sql sql) {
    for (Connection connection : ConnectionRecords.all(sql)) {
      LogPlace place = connection.log();
      if (place != null) {
        save(sql, connection.id(), new LogPlace(place.name, "", null, null, null));
      }
    }
  }
}
