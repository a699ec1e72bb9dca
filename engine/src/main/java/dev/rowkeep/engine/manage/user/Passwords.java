package dev.rowkeep.engine.manage.user;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategy;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Hashes passwords with bcrypt. */
final class Passwords {
  private static final int SHORTEST = 10;
  private static final int COST = 11;
  private static final BCrypt.Version VERSION = BCrypt.Version.VERSION_2B;
  private static final LongPasswordStrategy PAST_72_BYTES =
      LongPasswordStrategies.hashSha512(VERSION);

  private Passwords() {}

  static String hashNew(String password) {
    if (password.codePointCount(0, password.length()) < SHORTEST) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "That password is too short.",
          "Use at least %d characters. A few unrelated words work well.".formatted(SHORTEST));
    }
    return hash(password);
  }

  /** Takes as long when there is no hash, so that the wait does not tell which names exist. */
  static boolean matches(String password, @Nullable String hash) {
    if (hash == null) {
      hash(password);
      return false;
    }
    return BCrypt.verifyer(VERSION, PAST_72_BYTES).verify(characters(password), hash).verified;
  }

  private static String hash(String password) {
    return BCrypt.with(VERSION, PAST_72_BYTES).hashToString(COST, characters(password));
  }

  /** Keyboards differ in how they send accented letters. */
  private static char[] characters(String password) {
    return Normalizer.normalize(password, Normalizer.Form.NFKC).toCharArray();
  }
}
