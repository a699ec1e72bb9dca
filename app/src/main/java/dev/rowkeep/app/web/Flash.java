package dev.rowkeep.app.web;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Warning;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.SameSite;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message for the next page that this browser opens. It travels in a cookie: no secrets. */
public record Flash(Tone tone, String text) {
  private static final String COOKIE = "rowkeep-flash";
  private static final int SECONDS_KEPT = 60;

  /** Browsers drop a cookie over 4 KB, and a character can take 12 bytes there. */
  private static final int LONGEST = 330;

  public static Flash done(String text) {
    return new Flash(Tone.GOOD, text);
  }

  /** What was done, and the first of the warnings that it raised. */
  public static Flash done(String text, List<Warning> warnings) {
    return warnings.isEmpty()
        ? done(text)
        : new Flash(Tone.WARN, text + " " + warnings.get(0).message());
  }

  void send(Context context) {
    String shortened = Words.shorten(text, LONGEST);
    Cookie cookie =
        new Cookie(COOKIE, tone + "." + URLEncoder.encode(shortened, StandardCharsets.UTF_8));
    cookie.setMaxAge(SECONDS_KEPT);
    cookie.setHttpOnly(true);
    cookie.setSameSite(SameSite.STRICT);
    context.cookie(cookie);
  }

  static @Nullable Flash take(Context context) {
    String value = context.cookie(COOKIE);
    if (value == null) {
      return null;
    }
    context.removeCookie(COOKIE, "/");
    String[] parts = value.split("\\.", 2);
    try {
      return new Flash(
          Tone.valueOf(parts[0]),
          URLDecoder.decode(parts[parts.length - 1], StandardCharsets.UTF_8));
    } catch (IllegalArgumentException notOurs) {
      return null;
    }
  }
}
