package dev.rowkeep.connectors.ssh;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rule for a server's key: it is the one that the user named, or else the one that was seen at
 * first contact. No file of this machine has a say.
 */
final class HostKeys implements HostKeyRepository {
  private static final Pattern FINGERPRINT = Pattern.compile("SHA256:[A-Za-z0-9+/]{43}");

  private final SshLogin login;
  private final SourceContext context;
  private final String name;
  private final Optional<String> trusted;

  /** A server has a key of each of several types, and shows the first type that is asked for. */
  private final List<String> untried =
      new ArrayList<>(
          List.of(
              "ssh-ed25519",
              "ecdsa-sha2-nistp256",
              "ecdsa-sha2-nistp384",
              "ecdsa-sha2-nistp521",
              "ssh-rsa"));

  private @Nullable String stranger;

  HostKeys(SshLogin login, SourceContext context) {
    this.login = login;
    this.context = context;
    this.name = SourceContext.HOST_KEY_OF + login.server();
    String known = context.settled(name).orElse("");
    Optional<String> named = login.config().get(SshLogin.HOST_KEY.name());
    this.trusted = fingerprintIn(named.orElse(known));
    if (named.isPresent() && trusted.isEmpty()) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "The host key is not a fingerprint.",
              "Give SHA256: and the 43 characters after it, as ssh-keygen prints them.")
          .with(Remedy.set(SshLogin.HOST_KEY.name()));
    }
    untried.sort(Comparator.comparing(type -> !known.startsWith(type)));
  }

  private static Optional<String> fingerprintIn(String text) {
    return FINGERPRINT.matcher(text).results().map(MatchResult::group).findFirst();
  }

  /** What to ask the server for next; empty when it has shown a wrong key of every type. */
  String algorithms() {
    return String.join(",", untried).replace("ssh-rsa", "rsa-sha2-512,rsa-sha2-256");
  }

  /** The failure to report, if the server has shown a key that is not the trusted one. */
  Optional<RowkeepException> mismatch() {
    return Optional.ofNullable(stranger)
        .map(
            shown ->
                new RowkeepException(
                        ErrorCode.CERTIFICATE,
                        "The host key of %s has changed: it is %s, and should be %s. Another machine may be posing as it, so no password or key was sent."
                            .formatted(login.server(), shown, trusted.orElse("")),
                        "Ask the server's owner whether the new fingerprint is theirs. If it is, set it as the host key.")
                    .with(Remedy.set(SshLogin.HOST_KEY.name(), shown)));
  }

  @Override
  public int check(String host, byte[] key) {
    String type = new String(key, 4, ByteBuffer.wrap(key).getInt(), StandardCharsets.US_ASCII);
    String fingerprint = fingerprintOf(key);
    if (trusted.orElse(fingerprint).equals(fingerprint)) {
      stranger = null;
      context.settle(name, type + " " + fingerprint);
      return OK;
    }
    if (stranger == null) {
      stranger = fingerprint;
    }
    if (!untried.remove(type)) {
      untried.clear();
    }
    return NOT_INCLUDED;
  }

  private static String fingerprintOf(byte[] key) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(key);
      return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void add(HostKey key, UserInfo user) {}

  @Override
  public void remove(String host, String type) {}

  @Override
  public void remove(String host, String type, byte[] key) {}

  @Override
  public String getKnownHostsRepositoryID() {
    return name;
  }

  @Override
  public HostKey[] getHostKey() {
    return new HostKey[0];
  }

  @Override
  public HostKey[] getHostKey(String host, String type) {
    return getHostKey();
  }
}
