package dev.rowkeep.engine.schedule.alert;

import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Authenticator;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.PasswordAuthentication;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.eclipse.angus.mail.smtp.SMTPTransport;

/** Sends an alert by SMTP. Only a host that the operator has allowed may do without TLS. */
final class Mailer {
  /** SMTP's word for a mail that the server has taken, if only for some of its recipients. */
  static final int TAKEN = 250;

  private final GuardedHttp guard;
  private final Target target;
  private final URI server;
  private final boolean startsInTls;

  Mailer(GuardedHttp guard, Target target) {
    this.guard = guard;
    this.target = target;
    this.server = target.uri();
    this.startsInTls = server.getScheme().equals("smtps");
  }

  /** Throws if nobody gets it. If only some do, the result names the others. */
  Optional<Problem> send(Alert alert) {
    int port = server.getPort() < 0 ? (startsInTls ? 465 : 587) : server.getPort();
    try (Socket socket = guard.connect(server.getHost(), port)) {
      Session session = session(!startsInTls && !guard.isAllowed(socket));
      MimeMessage message = message(session, alert);
      try (SMTPTransport transport = new SMTPTransport(session, null)) {
        transport.connect(startsInTls ? secured(socket) : socket);
        return deliver(transport, message);
      }
    } catch (AuthenticationFailedException e) {
      throw new RowkeepException(
          ErrorCode.ACCESS_DENIED,
          "The mail server %s refused the user or the password.".formatted(server.getHost()),
          "Add the channel again with the right ones; some providers want an app password.");
    } catch (IOException | MessagingException e) {
      if (Stream.iterate((Throwable) e, Objects::nonNull, Throwable::getCause)
          .anyMatch(CertificateException.class::isInstance)) {
        throw new RowkeepException(
            ErrorCode.CERTIFICATE,
            "The certificate of the mail server %s is not trusted, or is for another name."
                .formatted(server.getHost()),
            "Use the name that the certificate has. To trust your own issuer, add it to Java's trust store.");
      }
      String reason =
          String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()).strip();
      throw new RowkeepException(
          ErrorCode.UNREACHABLE,
          "The mail was not sent through %s: %s"
              .formatted(
                  server.getHost(),
                  target.secret().isEmpty() ? reason : reason.replace(target.secret(), "***")),
          "Check the server's name and port, that it offers TLS, and the sender and recipients.");
    }
  }

  private Optional<Problem> deliver(SMTPTransport transport, MimeMessage message)
      throws MessagingException {
    try {
      transport.sendMessage(message, message.getAllRecipients());
      return Optional.empty();
    } catch (SendFailedException e) {
      if (e.getValidSentAddresses() == null || e.getValidSentAddresses().length == 0) {
        throw e;
      }
      List<Address> reached = List.of(e.getValidSentAddresses());
      List<String> refused =
          target.to().stream().filter(each -> !reached.contains(Target.mailbox(each))).toList();
      return Optional.of(
          new Problem(
              ErrorCode.UNREACHABLE,
              "The mail server %s refused %s. The other recipients were sent the mail."
                  .formatted(server.getHost(), Words.quoteAll(refused)),
              "Add the channel again with addresses that it takes."));
    }
  }

  private Session session(boolean needsStartTls) {
    boolean signsIn = !target.secret().isEmpty();
    Properties options = new Properties();
    options.setProperty("mail.smtp.auth", Boolean.toString(signsIn));
    options.setProperty(
        "mail.smtp.starttls.enable", Boolean.toString(needsStartTls || (signsIn && !startsInTls)));
    options.setProperty("mail.smtp.starttls.required", Boolean.toString(needsStartTls));
    options.setProperty("mail.smtp.ssl.checkserveridentity", "true");
    options.setProperty("mail.smtp.sendpartial", "true");
    // In place of this machine's and its user's names, in the greeting and the message's id.
    options.setProperty("mail.from", target.from());
    options.setProperty(
        "mail.smtp.localhost", Target.mailbox(target.from()).getAddress().replaceFirst(".*@", ""));
    return Session.getInstance(
        options,
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            return new PasswordAuthentication(server.getUserInfo(), target.secret());
          }
        });
  }

  private MimeMessage message(Session session, Alert alert) throws MessagingException {
    MimeMessage message = new MimeMessage(session);
    message.setFrom(Target.mailbox(target.from()));
    for (String recipient : target.to()) {
      message.addRecipient(Message.RecipientType.TO, Target.mailbox(recipient));
    }
    message.setSubject(alert.title(), "UTF-8");
    message.setHeader("Auto-Submitted", "auto-generated");
    message.setText(alert.text() + "\n", "UTF-8");
    message.saveChanges();
    return message;
  }

  private Socket secured(Socket plain) throws IOException {
    SSLSocket socket =
        (SSLSocket)
            ((SSLSocketFactory) SSLSocketFactory.getDefault())
                .createSocket(plain, server.getHost(), plain.getPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }
}
