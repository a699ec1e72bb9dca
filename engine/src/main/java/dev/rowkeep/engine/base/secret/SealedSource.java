package dev.rowkeep.engine.base.secret;

import dev.rowkeep.spi.SourceConfig;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A source as it is stored.
 *
 * @param address with the parts hidden that counted as secrets when it was sealed
 * @param settings likewise
 * @param ciphertext the whole config, encrypted; null when nothing had to be hidden
 * @param digest tells apart addresses that differ in hidden values which may be no secrets
 */
public record SealedSource(
    String address,
    Map<String, String> settings,
    @Nullable String ciphertext,
    @Nullable String digest) {
  /** Hides the address here; {@code settings} are hidden already. */
  public static SealedSource of(
      String address, Map<String, String> settings, @Nullable String ciphertext) {
    String shown = SecretParts.hide(address);
    String place = SecretParts.hideEvident(address);
    return new SealedSource(
        shown, settings, ciphertext, shown.equals(place) ? null : RandomSecrets.digest(place));
  }

  /** Safe to show to admins. It is hidden anew, since store format 7 hid less. */
  public SourceConfig shown() {
    Map<String, String> hidden = new TreeMap<>(settings);
    hidden.replaceAll(SecretParts::hide);
    return new SourceConfig(SecretParts.hide(address), hidden);
  }

  /** Changes when the address leads elsewhere, but not with a new password or token. */
  public String place() {
    return digest == null ? address : digest;
  }
}
