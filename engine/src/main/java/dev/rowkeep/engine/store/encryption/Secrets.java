package dev.rowkeep.engine.store.encryption;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.base.secret.SealedSource;
import dev.rowkeep.engine.base.secret.SecretParts;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;

/** Encrypts what the store must not hold in the clear, with AES-256-GCM. */
public final class Secrets {
  private static final String CIPHER = "AES/GCM/NoPadding";
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final MasterKey key;
  private final Consumer<MasterKey> beforeEncrypting;

  public Secrets(Settings settings) {
    this(new MasterKey(settings), key -> {});
  }

  /** For secrets that go into this store, which takes them under one key only. */
  public Secrets(Settings settings, Store store) {
    this(
        new MasterKey(settings),
        key -> new KeyAgreement(new Secrets(key, same -> {}), store).claim());
  }

  private Secrets(MasterKey key, Consumer<MasterKey> beforeEncrypting) {
    this.key = key;
    this.beforeEncrypting = beforeEncrypting;
  }

  /** Needs the key only if there is something to hide. */
  public SealedSource seal(SourceConfig config, List<Setting> settings) {
    Set<String> secretNames = secretNames(settings);
    Map<String, String> shown = new TreeMap<>();
    config
        .settings()
        .forEach(
            (name, value) ->
                shown.put(
                    name,
                    secretNames.contains(name) && !References.isAllReferences(value)
                        ? SecretParts.HIDDEN
                        : SecretParts.hide(name, value)));
    String address = SecretParts.hide(config.address());
    boolean nothingHidden = address.equals(config.address()) && shown.equals(config.settings());
    return SealedSource.of(config.address(), shown, nothingHidden ? null : encrypt(toText(config)));
  }

  /** The config as it was sealed, with its {@code ${NAME}} references still in place. */
  public SourceConfig unseal(SealedSource sealed) {
    return sealed.ciphertext() == null
        ? new SourceConfig(sealed.address(), sealed.settings())
        : fromText(decrypt(sealed.ciphertext()));
  }

  /** Replaces each {@code ${NAME}} with that environment variable. */
  public static SourceConfig resolve(SourceConfig config, Map<String, String> environment) {
    Map<String, String> settings = new LinkedHashMap<>(config.settings());
    settings.replaceAll((name, value) -> References.expand(value, environment));
    return new SourceConfig(References.expand(config.address(), environment), settings);
  }

  public String encrypt(String text) {
    beforeEncrypting.accept(key);
    byte[] nonce = new byte[NONCE_BYTES];
    new SecureRandom().nextBytes(nonce);
    try {
      Cipher cipher = Cipher.getInstance(CIPHER);
      cipher.init(Cipher.ENCRYPT_MODE, key.orCreate(), new GCMParameterSpec(TAG_BITS, nonce));
      byte[] plain = text.getBytes(StandardCharsets.UTF_8);
      byte[] sealed = Arrays.copyOf(nonce, NONCE_BYTES + cipher.getOutputSize(plain.length));
      cipher.doFinal(plain, 0, plain.length, sealed, NONCE_BYTES);
      return Base64.getEncoder().encodeToString(sealed);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java has no AES-GCM", e);
    }
  }

  public String decrypt(String ciphertext) {
    try {
      byte[] sealed = Base64.getDecoder().decode(ciphertext);
      Cipher cipher = Cipher.getInstance(CIPHER);
      GCMParameterSpec nonce = new GCMParameterSpec(TAG_BITS, sealed, 0, NONCE_BYTES);
      cipher.init(Cipher.DECRYPT_MODE, key.existing(), nonce);
      byte[] plain = cipher.doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES);
      return new String(plain, StandardCharsets.UTF_8);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new RowkeepException(
          ErrorCode.SECRET_UNAVAILABLE,
          "A stored secret cannot be decrypted: it was saved under another key, or is damaged.",
          "Restore the secret.key file or the %s that it was saved with."
              .formatted(Option.SECRET_KEY.variable()),
          e);
    }
  }

  /** Whether a key is given or has been made. */
  public static boolean hasKey(Settings settings) {
    return new MasterKey(settings).exists();
  }

  /** Whether {@link #seal} would hide any of this value. */
  public static boolean holdsSecret(Setting setting, String value) {
    return !secretNames(List.of(setting)).isEmpty()
        || !SecretParts.hide(setting.name(), value).equals(value);
  }

  /** Whether this value is a secret for certain, by its setting or by its looks. */
  public static boolean holdsEvidentSecret(Setting setting, String value) {
    return !secretNames(List.of(setting)).isEmpty() || SecretParts.isEvidentIn(value);
  }

  static Set<String> secretNames(List<Setting> settings) {
    return settings.stream()
        .filter(s -> s.kind() == Setting.Kind.SECRET || s.kind() == Setting.Kind.SECRET_FILE)
        .map(Setting::name)
        .collect(Collectors.toSet());
  }

  /** The address, then each name and value, escaped, one to a line. */
  private static String toText(SourceConfig config) {
    List<String> parts = new ArrayList<>(List.of(config.address()));
    config.settings().forEach((name, value) -> Collections.addAll(parts, name, value));
    return parts.stream()
        .map(part -> URLEncoder.encode(part, StandardCharsets.UTF_8))
        .collect(joining("\n"));
  }

  private static SourceConfig fromText(String text) {
    List<String> parts =
        Stream.of(text.split("\n", -1))
            .map(part -> URLDecoder.decode(part, StandardCharsets.UTF_8))
            .toList();
    Map<String, String> settings = new LinkedHashMap<>();
    for (int i = 1; i < parts.size(); i += 2) {
      settings.put(parts.get(i), parts.get(i + 1));
    }
    return new SourceConfig(parts.get(0), settings);
  }
}
