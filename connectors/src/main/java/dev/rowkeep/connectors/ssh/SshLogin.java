package dev.rowkeep.connectors.ssh;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Who signs in to which SSH server, and with what. It loads no SSH library.
 *
 * @param password the setting that holds the password, if there is one
 */
public record SshLogin(String user, String host, int port, Setting password, SourceConfig config) {
  public static final Setting KEY =
      Setting.of("ssh-key", Setting.Kind.SECRET_FILE, "The private key to sign in with over SSH.");
  public static final Setting PASSPHRASE =
      Setting.of("ssh-passphrase", Setting.Kind.SECRET, "The key's passphrase, if it has one.");
  public static final Setting HOST_KEY =
      Setting.of(
          "host-key",
          Setting.Kind.TEXT,
          "The SSH server's fingerprint, as SHA256:…. Default: the one it showed at first contact.");

  private static final Pattern TARGET =
      Pattern.compile("([^\\p{Cc}:]+)@(?:([\\w.-]+)|\\[([\\p{XDigit}:.]+)])(?::([1-9]\\d{0,4}))?");

  /** {@code form} is how to write {@code target} where the user gave it. */
  public static SshLogin parse(String target, String form, Setting password, SourceConfig config) {
    Matcher parts = TARGET.matcher(target.strip());
    int port = parts.matches() ? Integer.parseInt(Objects.toString(parts.group(4), "22")) : 0;
    if (port == 0 || port > 65535) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The SSH user and host cannot be understood.",
          "Write them as %s.".formatted(form));
    }
    String host = Objects.requireNonNullElse(parts.group(2), parts.group(3));
    return new SshLogin(parts.group(1), host.toLowerCase(Locale.ROOT), port, password, config);
  }

  /** The host, and its port unless that is the usual one. */
  public String server() {
    return (host.contains(":") ? "[" + host + "]" : host) + (port == 22 ? "" : ":" + port);
  }
}
