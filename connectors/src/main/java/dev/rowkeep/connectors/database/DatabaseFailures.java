package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns a driver's failure into the user's terms. The original may hold a secret, so it is dropped.
 */
final class DatabaseFailures {
  /** SQL states, then MySQL's state and number, for a refused login or a missing grant. */
  private static final Pattern DENIED = Pattern.compile("(28...|42501)/.*|42000/(1044|114[23])");

  private static final Pattern NO_DATABASE = Pattern.compile("3D000/.*|42000/1049");
  private static final Pattern NO_TABLE = Pattern.compile("42(P01|S02)/.*");
  private static final Pattern LOCKED = Pattern.compile("55P03/.*|HY000/1205|null/5");
  private static final Pattern DISCONNECTED = Pattern.compile("(08...|57P0.|70100)/.*");

  private DatabaseFailures() {}

  static RowkeepException connecting(Database database, SQLException e) {
    for (Throwable inner = e; inner != null; inner = inner.getCause()) {
      if (inner instanceof RowkeepException ofTheBastion) {
        return ofTheBastion;
      }
    }
    String cause = "Could not connect to %s: %s".formatted(database.label(), reason(database, e));
    if (String.valueOf(e.getMessage()).contains("'sha256_password'")) {
      return new RowkeepException(
          ErrorCode.ACCESS_DENIED,
          "Could not connect to %s: it asks for a login by sha256_password, which MySQL has deprecated and Rowkeep does not support."
              .formatted(database.label()),
          "Check the user's name, since MySQL may answer so for one that it does not know. If it is right, run ALTER USER … IDENTIFIED WITH caching_sha2_password BY '…' there.");
    }
    if (is(DENIED, e) || String.valueOf(e.getMessage()).contains("-based authentication")) {
      return new RowkeepException(
          ErrorCode.ACCESS_DENIED,
          cause,
          "Check the user and password, and that this user may connect from this machine.");
    }
    if (is(NO_DATABASE, e)) {
      return new RowkeepException(
          ErrorCode.NOT_FOUND, cause, "Check the database's name at the end of the address.");
    }
    if (causedBy(CertificateException.class, e)
        || String.valueOf(e.getMessage())
            .matches("(?s).*\\b(SSL|ssl|TLS|could not be verified).*")) {
      return new RowkeepException(
              ErrorCode.CERTIFICATE,
              cause,
              "Check that the server has TLS on and that its certificate names this host. If a private"
                  + " authority signed it, give that authority's certificate as the CA file.")
          .with(Remedy.set("ca-file"));
    }
    return new RowkeepException(
        causedBy(SocketTimeoutException.class, e) ? ErrorCode.TIMED_OUT : ErrorCode.UNREACHABLE,
        cause,
        "Check the address, that the database is running, and that no firewall is in the way.");
  }

  static RowkeepException reading(Database database, String what, SQLException e) {
    String cause =
        "Could not read %s from %s: %s".formatted(what, database.label(), reason(database, e));
    if (is(DENIED, e)) {
      return new RowkeepException(
          ErrorCode.ACCESS_DENIED, cause, "Grant this user SELECT on it, or turn the stream off.");
    }
    if (is(NO_TABLE, e)) {
      return new RowkeepException(
          ErrorCode.STREAM_GONE, cause, "Restore it at the source, or turn the stream off.");
    }
    if (is(LOCKED, e)
        || causedBy(SocketTimeoutException.class, e)
        || e instanceof SQLTimeoutException) {
      return new RowkeepException(
              ErrorCode.TIMED_OUT,
              cause,
              "Sync again when it is less busy or no longer locked, or allow more stall seconds.")
          .with(Remedy.set("stall-seconds"));
    }
    if (is(DISCONNECTED, e)) {
      return new RowkeepException(
          ErrorCode.CUT_SHORT, cause, "The connection was lost part of the way. Sync again.");
    }
    return new RowkeepException(
        ErrorCode.SOURCE_ERROR, cause, "Put that right at the source, then sync again.");
  }

  private static boolean is(Pattern kind, SQLException e) {
    return kind.matcher(e.getSQLState() + "/" + e.getErrorCode()).matches();
  }

  private static boolean causedBy(Class<? extends Throwable> kind, Throwable e) {
    return Stream.iterate(e, Objects::nonNull, Throwable::getCause)
        .limit(20)
        .anyMatch(kind::isInstance);
  }

  private static String reason(Database database, SQLException e) {
    if (causedBy(UnknownHostException.class, e)) {
      return "no host has that name.";
    }
    if (causedBy(SocketTimeoutException.class, e)) {
      return "it did not answer in time.";
    }
    if (causedBy(CertPathBuilderException.class, e)
        || String.valueOf(e.getMessage()).contains("Self signed certificate")) {
      return "its certificate is not signed by a trusted authority.";
    }
    String message = Objects.toString(e.getMessage(), "the driver gave no reason");
    for (String secret : database.secrets()) {
      message = secret.isEmpty() ? message : message.replace(secret, "***");
    }
    String line = message.lines().findFirst().orElse("").strip();
    return line.replaceFirst("^(ERROR: |FATAL: |\\(conn=-?\\d+\\) )", "")
        .replaceFirst("\\.?$", ".");
  }
}
