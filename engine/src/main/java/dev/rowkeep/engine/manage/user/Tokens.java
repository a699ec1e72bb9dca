package dev.rowkeep.engine.manage.user;

import dev.rowkeep.engine.base.http.Networks;
import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** API tokens: those that admins make and revoke, and the operator's ROWKEEP_TOKEN. */
public final class Tokens {
  /** No user can have this name, since theirs are in lower case. */
  private static final User OPERATOR = new User(Option.TOKEN.variable(), Role.ADMIN);

  private static final Pattern LABEL = Pattern.compile("\\P{Cc}{1,100}");

  private static final String PREFIX = "rk_";
  private static final int GUESSES_PER_ADDRESS = 20;

  private final Store store;
  private final String operatorToken;
  private final Clock clock;

  /** What is known of a token after it was made. */
  public record Token(long id, String label, Role role, String owner, Instant createdAt) {}

  /** A token with its secret, which is shown this once. */
  public record NewToken(Token token, String secret) {
    @Override
    public String toString() {
      return token.toString();
    }
  }

  public Tokens(Store store, Settings settings, Clock clock) {
    this.store = store;
    this.operatorToken = settings.text(Option.TOKEN);
    this.clock = clock;
  }

  public NewToken create(String label, Role role, User owner) {
    if (!LABEL.matcher(label.strip()).matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A token needs a label of up to 100 characters, on one line.",
          "Say what will use it, such as 'Nightly report'.");
    }
    String secret = PREFIX + RandomSecrets.next();
    return store.write(
        sql -> {
          Token token =
              new Token(
                  ConnectionRecords.nextId(sql),
                  label.strip(),
                  role,
                  owner.name(),
                  clock.instant());
          sql.run(
              "INSERT INTO rowkeep.tokens (id, digest, label, role, owner, created_at) VALUES (?, ?, ?, ?, ?, ?)",
              token.id(),
              RandomSecrets.digest(secret),
              token.label(),
              role.name(),
              token.owner(),
              token.createdAt());
          return new NewToken(token, secret);
        });
  }

  public List<Token> all() {
    return store.read(
        sql ->
            sql.list(
                "SELECT id, label, role, owner, created_at FROM rowkeep.tokens ORDER BY id",
                row ->
                    new Token(
                        row.getLong(1),
                        row.getString(2),
                        Role.valueOf(row.getString(3)),
                        row.getString(4),
                        row.getObject(5, OffsetDateTime.class).toInstant())));
  }

  public void revoke(long id) {
    if (store.write(sql -> sql.run("DELETE FROM rowkeep.tokens WHERE id = ?", id)) == 0) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "There is no token %d.".formatted(id),
          "It may have been revoked already.");
    }
  }

  /**
   * Only the operator's token can be weak enough to guess. So after too many wrong ones from an
   * address that token is refused there too, while those that Rowkeep made still pass.
   */
  public Optional<User> find(String secret, String client) {
    String digest = RandomSecrets.digest(secret);
    if (secret.startsWith(PREFIX)) {
      Optional<User> made =
          store.read(
              sql ->
                  sql.first(
                      "SELECT owner, role FROM rowkeep.tokens WHERE digest = ?",
                      User::from,
                      digest));
      if (made.isPresent()) {
        return made;
      }
    }
    // Apart from the address's wrong passwords.
    String address = "token " + Networks.of(client);
    List<String> guesses = store.read(sql -> guessesWithinLimit(sql, address));
    if (!operatorToken.isEmpty() && RandomSecrets.same(secret, operatorToken)) {
      return Optional.of(OPERATOR);
    }
    // A script that repeats a revoked token is not guessing.
    if (!guesses.contains(digest)) {
      store.change(
          sql -> {
            Instant now = clock.instant();
            sql.run(
                "DELETE FROM rowkeep.sign_in_attempts WHERE tried_at <= ?",
                now.minus(Sessions.WINDOW));
            sql.run(
                "INSERT INTO rowkeep.sign_in_attempts (name_digest, address, tried_at) VALUES (?, ?, ?)",
                digest,
                address,
                now);
          });
    }
    return Optional.empty();
  }

  private List<String> guessesWithinLimit(Sql sql, String address) {
    List<String> guesses =
        sql.list(
            "SELECT name_digest FROM rowkeep.sign_in_attempts WHERE address = ? AND tried_at > ?",
            row -> row.getString(1),
            address,
            clock.instant().minus(Sessions.WINDOW));
    if (Set.copyOf(guesses).size() >= GUESSES_PER_ADDRESS) {
      throw new RowkeepException(
          ErrorCode.TOO_MANY_REQUESTS,
          "There have been too many wrong tokens from this address.",
          "Try again in %d minutes.".formatted(Sessions.WINDOW.toMinutes()));
    }
    return guesses;
  }
}
