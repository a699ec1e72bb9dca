package dev.rowkeep.engine.base.http;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Locale;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.HttpUrl;

/** Network faults in the user's terms. They name the host only: the rest may be a secret. */
final class FetchErrors {
  private FetchErrors() {}

  static RowkeepException of(IOException e, HttpUrl url, boolean receiving, Settings settings) {
    String host = url.host();
    if (e instanceof GuardedSockets.Refused && allRefused(e.getSuppressed())) {
      return refused(url);
    }
    if (e instanceof InterruptedIOException) {
      boolean connecting =
          String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("connect");
      Option limit = connecting ? Option.CONNECT_TIMEOUT : Option.STALL_TIMEOUT;
      return new RowkeepException(
          ErrorCode.TIMED_OUT,
          "The request timed out: %s sent nothing for %s.".formatted(host, settings.text(limit)),
          "Try again later, or raise %s if it is always this slow.".formatted(limit.variable()));
    }
    if (receiving) {
      return new RowkeepException(
          ErrorCode.CUT_SHORT,
          "The download from %s was cut short.".formatted(host),
          "Try again. If it keeps happening, check that the address downloads in a browser.");
    }
    if (e instanceof SSLPeerUnverifiedException) {
      return new RowkeepException(
          ErrorCode.CERTIFICATE,
          "The certificate that %s shows was made for another name.".formatted(host),
          "Use the name on the certificate, or ask the site's owner to correct it.");
    }
    if (e.getCause() instanceof CertificateException) {
      return new RowkeepException(
          ErrorCode.CERTIFICATE,
          "The certificate of %s has expired or is not from a trusted issuer.".formatted(host),
          "Ask the site's owner to renew it, or add your own issuer to Java's trust store.");
    }
    return unreachable(e, url);
  }

  /** With several addresses, a permitted one that failed says more than a refused one. */
  private static boolean allRefused(Throwable[] others) {
    return Stream.of(others).allMatch(GuardedSockets.Refused.class::isInstance);
  }

  private static RowkeepException unreachable(IOException e, HttpUrl url) {
    String cause;
    if (e instanceof UnknownHostException) {
      cause = "no host has that name";
    } else if (e instanceof ConnectException) {
      cause = "nothing answers on port " + url.port();
    } else if (e instanceof SSLException) {
      cause = "no secure connection could be agreed on port " + url.port();
    } else {
      cause = "the connection ended without a reply";
    }
    return new RowkeepException(
        ErrorCode.UNREACHABLE,
        "%s cannot be reached: %s.".formatted(url.host(), cause),
        "Check the address and this machine's network, then try again.");
  }

  private static RowkeepException refused(HttpUrl url) {
    String host = url.host().contains(":") ? "[" + url.host() + "]" : url.host();
    String allow = "add %s:%d to %s.".formatted(host, url.port(), Option.ALLOW_HOSTS.variable());
    return url.isHttps()
        ? new RowkeepException(
            ErrorCode.ADDRESS_REFUSED,
            host + " is a private or local address, which Rowkeep does not fetch unasked.",
            "If you trust it, " + allow)
        : new RowkeepException(
            ErrorCode.ADDRESS_REFUSED,
            host + " would be fetched over plain HTTP, which others can read and alter.",
            "Use an https:// address or, if you trust the network, " + allow);
  }

  static RowkeepException tookTooLong(HttpUrl url, Settings settings) {
    return new RowkeepException(
        ErrorCode.TIMED_OUT,
        "The request timed out: %s had not finished after %s."
            .formatted(url.host(), settings.text(Option.TOTAL_TIMEOUT)),
        "Try again later, or raise %s.".formatted(Option.TOTAL_TIMEOUT.variable()));
  }

  static RowkeepException badRedirect(HttpUrl from, String how) {
    return new RowkeepException(
        ErrorCode.HTTP_STATUS,
        "%s redirected %s.".formatted(from.host(), how),
        "Use the address where the data really is.");
  }
}
