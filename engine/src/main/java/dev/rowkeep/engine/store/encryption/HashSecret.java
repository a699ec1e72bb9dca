package dev.rowkeep.engine.store.encryption;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.RowkeepException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** The secret that keys a store's hashed columns. It is made once, and stored encrypted. */
public final class HashSecret {

  static final String NAME = "hash-secret";
  private static final int BYTES = 64;

  private final Store store;
  private final Secrets secrets;

  public HashSecret(Store store, Secrets secrets) {
    this.store = store;
    this.secrets = secrets;
  }

  /** As 128 hex digits. Call it outside any read or write of the store. */
  public String get() {
    String sealed = store.read(HashSecret::find).orElseGet(this::create);
    try {
      return secrets.decrypt(sealed);
    } catch (RowkeepException e) {
      throw new RowkeepException(
          e.problem()
              .withMessage(
                  "The secret that this store's hashes are made with cannot be opened, and new hashes would match none of the old. "
                      + e.problem().message()),
          e);
    }
  }

  private String create() {
    byte[] random = new byte[BYTES];
    new SecureRandom().nextBytes(random);
    String sealed = secrets.encrypt(HexFormat.of().formatHex(random));
    return store.write(
        sql -> {
          sql.run(
              "INSERT INTO rowkeep.workspace (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING",
              NAME,
              sealed);
          return find(sql).orElseThrow();
        });
  }

  private static Optional<String> find(Sql sql) {
    return sql.first(
        "SELECT value FROM rowkeep.workspace WHERE name = ?", row -> row.getString(1), NAME);
  }
}
