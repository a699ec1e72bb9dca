package dev.rowkeep.engine.output.render;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Turns a row's id into its public address and back. An address is one AES block under the
 * template's own key, so none has to be stored, and none tells of an id or of another address. For
 * one thread.
 */
final class AddressKey {
  private static final String PREFIX = "/p/o/";
  private static final int BLOCK_BYTES = 16;
  private static final Pattern TOKEN = Pattern.compile("[0-9a-f]{32}");

  private final Cipher cipher;

  private AddressKey(String key, int mode) {
    try {
      cipher = Cipher.getInstance("AES/CBC/NoPadding");
      cipher.init(
          mode,
          new SecretKeySpec(Base64.getUrlDecoder().decode(key), "AES"),
          new IvParameterSpec(new byte[BLOCK_BYTES]));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java has no AES", e);
    }
  }

  /** Gives each row's path, or null for all while the template is private. */
  static LongFunction<@Nullable String> paths(Template template) {
    String key = template.keyInUse();
    if (key == null) {
      return row -> null;
    }
    AddressKey sealing = new AddressKey(key, Cipher.ENCRYPT_MODE);
    return row ->
        PREFIX
            + HexFormat.of()
                .formatHex(sealing.turn(ByteBuffer.allocate(BLOCK_BYTES).putLong(row).array()));
  }

  /** The row that the last part of a path stands for, if it is one of this template's. */
  static OptionalLong row(Template template, String token) {
    String key = template.keyInUse();
    if (key == null || !TOKEN.matcher(token).matches()) {
      return OptionalLong.empty();
    }
    ByteBuffer block =
        ByteBuffer.wrap(
            new AddressKey(key, Cipher.DECRYPT_MODE).turn(HexFormat.of().parseHex(token)));
    long row = block.getLong();
    return block.getLong() == 0 ? OptionalLong.of(row) : OptionalLong.empty();
  }

  private byte[] turn(byte[] block) {
    try {
      return cipher.doFinal(block);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("AES refused a whole block", e);
    }
  }
}
