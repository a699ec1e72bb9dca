package dev.rowkeep.engine.manage.user;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The people who can sign in. Once there is an admin, there always is one. */
public final class Users {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}@+._-]{0,99}");

  private final Store store;

  public Users(Store store) {
    this.store = store;
  }

  public List<User> all() {
    return store.read(
        sql -> sql.list("SELECT name, role FROM rowkeep.users ORDER BY name", User::from));
  }

  public User add(String name, String password, Role role) {
    User user = new User(checkedName(name), role);
    String hash = Passwords.hashNew(password);
    return store.write(sql -> insert(sql, user, hash));
  }

  /**
   * Null keeps what is there. A former admin's admin tokens are revoked. A new password signs the
   * user out everywhere, and lifts any wait that wrong ones have caused.
   */
  public User change(String name, @Nullable Role role, @Nullable String password) {
    String hash = password == null ? null : Passwords.hashNew(password);
    return store.write(
        sql -> {
          User user = get(sql, name);
          if (role == Role.VIEWER) {
            requireAnotherAdmin(sql, user);
            sql.run("DELETE FROM rowkeep.tokens WHERE owner = ? AND role = 'ADMIN'", user.name());
          }
          if (role != null) {
            sql.run("UPDATE rowkeep.users SET role = ? WHERE name = ?", role.name(), user.name());
          }
          if (hash != null) {
            sql.run("UPDATE rowkeep.users SET password_hash = ? WHERE name = ?", hash, user.name());
            sql.run("DELETE FROM rowkeep.sessions WHERE user_name = ?", user.name());
            sql.run(
                "DELETE FROM rowkeep.sign_in_attempts WHERE name_digest = ?",
                RandomSecrets.digest(user.name()));
          }
          return get(sql, name);
        });
  }

  /** The user's sessions and tokens go too. */
  public User remove(String name) {
    return store.write(
        sql -> {
          User user = get(sql, name);
          requireAnotherAdmin(sql, user);
          sql.run("DELETE FROM rowkeep.sessions WHERE user_name = ?", user.name());
          sql.run("DELETE FROM rowkeep.tokens WHERE owner = ?", user.name());
          sql.run("DELETE FROM rowkeep.users WHERE name = ?", user.name());
          return user;
        });
  }

  public boolean hasAdmin() {
    return store.read(Users::admins) > 0;
  }

  /** A code that lets its holder create the first admin; empty if there is one. */
  public Optional<String> newSetupCode() {
    if (hasAdmin()) {
      return Optional.empty();
    }
    String code = RandomSecrets.next();
    store.change(
        sql ->
            sql.run(
                "INSERT INTO rowkeep.setup_codes (digest) VALUES (?)", RandomSecrets.digest(code)));
    return Optional.of(code);
  }

  public void requireSetupCode(String code) {
    store.read(sql -> requireSetupCode(sql, code));
  }

  /** Creates the first admin, which ends every setup code. */
  public User setUp(String code, String name, String password) {
    requireSetupCode(code);
    User admin = new User(checkedName(name), Role.ADMIN);
    String hash = Passwords.hashNew(password);
    return store.write(
        sql -> {
          requireSetupCode(sql, code);
          return insert(sql, admin, hash);
        });
  }

  /** Names are the same in any letter case. */
  static String normalName(String name) {
    return Normalizer.normalize(name.strip(), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  static boolean isName(String normalName) {
    return NAME.matcher(normalName).matches();
  }

  private static boolean requireSetupCode(Sql sql, String code) {
    String query = "SELECT count(*) FROM rowkeep.setup_codes WHERE digest = ?";
    if (admins(sql) > 0 || sql.number(query, RandomSecrets.digest(code)) == 0) {
      throw new RowkeepException(
          ErrorCode.FORBIDDEN,
          "This setup link has been used, or is not complete.",
          "Sign in, or open the whole link that the server printed when it started.");
    }
    return true;
  }

  private static User insert(Sql sql, User user, String hash) {
    if (find(sql, user.name()).isPresent()) {
      throw new RowkeepException(
          ErrorCode.ALREADY_EXISTS,
          "A user named %s exists.".formatted(Words.quote(user.name())),
          "Choose another name, or give that user a new password.");
    }
    sql.run(
        "INSERT INTO rowkeep.users (name, role, password_hash) VALUES (?, ?, ?)",
        user.name(),
        user.role().name(),
        hash);
    return user;
  }

  private static String checkedName(String name) {
    String normal = normalName(name);
    if (!isName(normal)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A user's name is up to 100 letters, digits and the signs @ + . _ -, with no spaces.",
          "Use a short name or an email address.");
    }
    return normal;
  }

  private static Optional<User> find(Sql sql, String normalName) {
    return sql.first("SELECT name, role FROM rowkeep.users WHERE name = ?", User::from, normalName);
  }

  private static User get(Sql sql, String name) {
    return find(sql, checkedName(name))
        .orElseThrow(
            () ->
                new RowkeepException(
                        ErrorCode.NOT_FOUND,
                        "There is no user named %s.".formatted(Words.quote(name)),
                        "Check the name in the list of users.")
                    .with(Remedy.to(Action.SHOW_USERS)));
  }

  private static long admins(Sql sql) {
    return sql.number("SELECT count(*) FROM rowkeep.users WHERE role = 'ADMIN'");
  }

  private static void requireAnotherAdmin(Sql sql, User user) {
    if (user.role() == Role.ADMIN && admins(sql) == 1) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is the only admin.".formatted(Words.quote(user.name())),
          "Make someone else an admin first.");
    }
  }
}
