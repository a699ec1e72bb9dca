package dev.rowkeep.engine.store.encryption;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The key that encrypts secrets: from the operator's setting, or else from the key file. */
final class MasterKey {
  private static final int KEY_BYTES = 32;
  private static final int PASSPHRASE_ROUNDS = 600_000;
  private static final byte[] SALT = "rowkeep secrets".getBytes(StandardCharsets.UTF_8);

  private final String given;
  private final Path file;
  private @Nullable SecretKey key;

  MasterKey(Settings settings) {
    this.given = settings.text(Option.SECRET_KEY);
    this.file = settings.home().resolve("secret.key");
  }

  boolean exists() {
    return !given.isEmpty() || Files.exists(file);
  }

  synchronized SecretKey orCreate() throws GeneralSecurityException {
    if (key == null && !exists()) {
      create();
    }
    return existing();
  }

  synchronized SecretKey existing() throws GeneralSecurityException {
    if (key == null) {
      key = derive(given.isEmpty() ? read() : given);
    }
    return key;
  }

  /** Short text may be guessable, so each guess is made costly. A generated key needs none. */
  private static SecretKey derive(String text) throws GeneralSecurityException {
    int rounds = text.length() < KEY_BYTES ? PASSPHRASE_ROUNDS : 1;
    PBEKeySpec spec = new PBEKeySpec(text.toCharArray(), SALT, rounds, KEY_BYTES * 8);
    SecretKey derived = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(spec);
    return new SecretKeySpec(derived.getEncoded(), "AES");
  }

  private String read() {
    try {
      String text = Files.readString(file).strip();
      if (text.isEmpty()) {
        throw unavailable("is empty", null);
      }
      return text;
    } catch (IOException e) {
      throw unavailable("is missing or cannot be read", e);
    }
  }

  private void create() {
    byte[] random = new byte[KEY_BYTES];
    new SecureRandom().nextBytes(random);
    try {
      // A temporary file is private to its owner from the start.
      Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "key", null);
      try {
        String text = Base64.getEncoder().encodeToString(random) + "\n";
        Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        publish(draft);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw unavailable("cannot be written", e);
    }
  }

  /** Linking never replaces a key that another process has made in the meantime. */
  private void publish(Path draft) throws IOException {
    try {
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException e) {
      read();
    } catch (IOException | UnsupportedOperationException noHardLinks) {
      Files.move(draft, file);
    }
  }

  private RowkeepException unavailable(String why, @Nullable IOException cause) {
    return new RowkeepException(
        ErrorCode.SECRET_UNAVAILABLE,
        "The key for stored secrets, %s, %s.".formatted(file, why),
        "Restore that file, or set %s to the key.".formatted(Option.SECRET_KEY.variable()),
        cause);
  }
}
