package dev.rowkeep.engine.schedule.alert;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SignedWebhooks;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Where a channel sends. What its kind does not use is empty.
 *
 * @param address a URL, or smtp://user@host:port or smtps://user@host:port
 * @param secret a webhook's signing secret, or the mail server's password
 */
public record Target(Kind kind, String address, String secret, String from, List<String> to) {
  /** How alerts travel. */
  public enum Kind {
    WEBHOOK,
    SLACK,
    EMAIL
  }

  public Target withSecret(String newSecret) {
    return new Target(kind, address, newSecret, from, to);
  }

  /** Safe to show: a Slack address's path is its password, and a webhook's may be. */
  String host() {
    return uri().getScheme()
        + "://"
        + uri().getHost()
        + (uri().getPort() < 0 ? "" : ":" + uri().getPort());
  }

  URI uri() {
    try {
      URI uri = new URI(address.strip());
      String schemes = kind == Kind.EMAIL ? "smtps?" : "https?";
      if (uri.getHost() != null
          && String.valueOf(uri.getScheme()).matches(schemes)
          && uri.getPort() <= 65_535) {
        return uri;
      }
      throw badAddress();
    } catch (URISyntaxException e) {
      throw badAddress();
    }
  }

  void check() {
    String user = Objects.requireNonNullElse(uri().getUserInfo(), "");
    if (kind != Kind.EMAIL) {
      require(
          from.isEmpty() && to.isEmpty(),
          "Only email has a sender and recipients.",
          "Leave them out.");
      if (kind == Kind.WEBHOOK) {
        SignedWebhooks.checkedSecret(secret);
      } else {
        require(secret.isEmpty(), "A Slack-style webhook is not signed.", "Leave the secret out.");
      }
      return;
    }
    require(
        !user.contains(":") && user.isEmpty() == secret.isEmpty(),
        "To sign in to a mail server, the address names the user and the password is given apart.",
        "Write smtp://user@host:587, with %40 for an @ in the user's name, and give the password too.");
    require(
        !from.isEmpty() && !to.isEmpty(), "Email needs a sender and a recipient.", "Give both.");
    Stream.concat(Stream.of(from), to.stream()).forEach(Target::mailbox);
  }

  static InternetAddress mailbox(String text) {
    try {
      InternetAddress address = new InternetAddress(text, true);
      if (text.chars().anyMatch(Character::isISOControl)) {
        throw new AddressException();
      }
      // As parsed, the name would go into its header unencoded.
      address.setPersonal(address.getPersonal(), "UTF-8");
      return address;
    } catch (AddressException | UnsupportedEncodingException e) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is not an email address.".formatted(Words.quote(text)),
          "Write it as name@example.com.");
    }
  }

  private RowkeepException badAddress() {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "That is not the address of a %s."
            .formatted(kind == Kind.EMAIL ? "mail server" : "webhook"),
        kind == Kind.EMAIL
            ? "Write it as smtp://user@host:587, with %40 for an @ in the user's name, or with smtps:// for port 465."
            : "Copy it again in full; it starts with https://.");
  }

  private static void require(boolean holds, String message, String fix) {
    if (!holds) {
      throw new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
    }
  }

  /** Leaves out the address and the secret. */
  @Override
  public String toString() {
    return "Target[" + kind + "]";
  }
}
