package dev.rowkeep.engine.store.encryption;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.Map;
import java.util.Optional;

/**
 * Holds the processes that share a store to one key. The store keeps a word encrypted with the key
 * of its secrets, and another with the key of the servers that are running.
 */
public final class KeyAgreement {
  private static final String OF_SECRETS = "secrets-key-check";
  private static final String OF_SERVERS = "servers-key-check";

  private final Store store;
  private final Secrets secrets;

  public KeyAgreement(Settings settings, Store store) {
    this(new Secrets(settings), store);
  }

  KeyAgreement(Secrets unchecked, Store store) {
    this.store = store;
    this.secrets = unchecked;
  }

  /** Refuses a server with another key, which would fail the syncs that happen to fall to it. */
  public void admitServer() {
    if (!store.workers().areSeveral()) {
      return;
    }
    store.change(
        sql -> {
          requireSame(sql);
          String word = secrets.encrypt(store.workers().self());
          sql.save("rowkeep.workspace", Map.of("name", OF_SERVERS), Map.of("value", word));
          // Before the turn ends, so that a server which starts at the same moment sees this one.
          store.workers().startServing();
        });
  }

  /** Refuses another key, or else makes this one the key of the store's secrets. */
  public void claim() {
    if (store.workers().areSeveral() && !store.read(this::requireSame)) {
      note(store, secrets.encrypt(OF_SECRETS));
      store.read(this::requireSame);
    }
  }

  /** Names the key of a store's secrets by a word that it encrypted, unless one is named. */
  public static void note(Store store, String word) {
    // Not as a turn of the writers, which the caller may be in.
    try (WorkArea work = store.openWorkArea()) {
      work.commit(
          sql ->
              sql.run(
                  "INSERT INTO rowkeep.workspace (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING",
                  OF_SECRETS,
                  word));
    }
  }

  /** Whether anything that is stored needs the key. */
  public static boolean holdsSecrets(Sql sql) {
    return sql.number(
                """
            SELECT count(*) FROM (
              SELECT record FROM rowkeep.connections UNION ALL SELECT record FROM rowkeep.templates
              UNION ALL SELECT record FROM rowkeep.alert_channels) sealed WHERE record LIKE '%"ciphertext":"%'""")
            > 0
        || word(sql, HashSecret.NAME).isPresent();
  }

  /** Lets a store that holds no secrets take any key. */
  public static void forget(Sql sql) {
    sql.run("DELETE FROM rowkeep.workspace WHERE name = ?", OF_SECRETS);
  }

  /** Says whether the store has a key. */
  private boolean requireSame(Sql sql) {
    if (!store.workers().presence(sql).serving().isEmpty()) {
      word(sql, OF_SERVERS)
          .ifPresent(word -> requireOpens(word, "the servers that run on this store have"));
    }
    Optional<String> ofSecrets = word(sql, OF_SECRETS);
    ofSecrets.ifPresent(word -> requireOpens(word, "this store's secrets were saved with"));
    return ofSecrets.isPresent();
  }

  private void requireOpens(String word, String whose) {
    try {
      secrets.decrypt(word);
    } catch (RowkeepException e) {
      throw new RowkeepException(
          ErrorCode.SECRET_UNAVAILABLE,
          "This process does not have the key that %s.".formatted(whose),
          "Set %s to that key everywhere. Unless it was given that way, it is the text of secret.key in the home folder that came first."
              .formatted(Option.SECRET_KEY.variable()),
          e);
    }
  }

  private static Optional<String> word(Sql sql, String name) {
    return sql.first(
        "SELECT value FROM rowkeep.workspace WHERE name = ?", row -> row.getString(1), name);
  }
}
