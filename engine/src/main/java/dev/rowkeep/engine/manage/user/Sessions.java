package dev.rowkeep.engine.manage.user;

import dev.rowkeep.engine.base.http.Networks;
import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Signs users in and out. Sessions and the count of wrong passwords are kept in the store. */
public final class Sessions {
  public static final Duration LIFETIME = Duration.ofDays(14);
  static final Duration WINDOW = Duration.ofMinutes(15);

  // The limit on a name alone is the highest, so that one stranger cannot lock its owner out.
  private static final int TRIES_PER_NAME_AND_ADDRESS = 5;
  private static final int TRIES_PER_ADDRESS = 20;
  private static final int TRIES_PER_NAME = 50;

  private final Store store;
  private final Clock clock;

  public Sessions(Store store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  /** Checks a password, within the limits on wrong ones from this address and for this name. */
  public User verify(String name, String password, String client) {
    String address = Networks.of(client);
    String normal = Users.normalName(name);
    String digest = RandomSecrets.digest(normal);
    // Counted before the slow check, so that parallel guesses cannot pass the limit together.
    Optional<Map.Entry<User, String>> known =
        store.write(
            sql -> {
              countAttempt(sql, digest, address);
              return sql.first(
                  "SELECT name, role, password_hash FROM rowkeep.users WHERE name = ?",
                  row -> Map.entry(User.from(row), row.getString(3)),
                  Users.isName(normal) ? normal : "");
            });
    if (!Passwords.matches(password, known.map(Map.Entry::getValue).orElse(null))) {
      throw new RowkeepException(
          ErrorCode.NOT_SIGNED_IN,
          "That name and password do not match.",
          "Try again, or ask an admin for a new password.");
    }
    store.change(
        sql ->
            sql.run(
                "DELETE FROM rowkeep.sign_in_attempts WHERE name_digest = ? AND address = ?",
                digest,
                address));
    return known.orElseThrow().getKey();
  }

  /** Starts a session for a user who has just proved who they are, and gives its secret. */
  public String open(User user) {
    String secret = RandomSecrets.next();
    Instant now = clock.instant();
    store.change(
        sql -> {
          sql.run("DELETE FROM rowkeep.sessions WHERE expires_at <= ?", now);
          sql.run(
              "INSERT INTO rowkeep.sessions (digest, user_name, expires_at) VALUES (?, ?, ?)",
              RandomSecrets.digest(secret),
              user.name(),
              now.plus(LIFETIME));
        });
    return secret;
  }

  public Optional<User> find(String secret) {
    return store.read(
        sql ->
            sql.first(
                "SELECT name, role FROM rowkeep.users WHERE name ="
                    + " (SELECT user_name FROM rowkeep.sessions WHERE digest = ? AND expires_at > ?)",
                User::from,
                RandomSecrets.digest(secret),
                clock.instant()));
  }

  public void signOut(String secret) {
    store.change(
        sql ->
            sql.run("DELETE FROM rowkeep.sessions WHERE digest = ?", RandomSecrets.digest(secret)));
  }

  private void countAttempt(Sql sql, String name, String address) {
    Instant now = clock.instant();
    sql.run("DELETE FROM rowkeep.sign_in_attempts WHERE tried_at <= ?", now.minus(WINDOW));
    String count = "SELECT count(*) FROM rowkeep.sign_in_attempts WHERE ";
    if (sql.number(count + "name_digest = ? AND address = ?", name, address)
            >= TRIES_PER_NAME_AND_ADDRESS
        || sql.number(count + "address = ?", address) >= TRIES_PER_ADDRESS
        || sql.number(count + "name_digest = ?", name) >= TRIES_PER_NAME) {
      throw new RowkeepException(
          ErrorCode.TOO_MANY_REQUESTS,
          "There have been too many wrong passwords.",
          "Try again in %d minutes.".formatted(WINDOW.toMinutes()));
    }
    sql.run(
        "INSERT INTO rowkeep.sign_in_attempts (name_digest, address, tried_at) VALUES (?, ?, ?)",
        name,
        address,
        now);
  }
}
