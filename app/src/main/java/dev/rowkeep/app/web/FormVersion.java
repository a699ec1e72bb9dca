package dev.rowkeep.app.web;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.Arrays;

/** Keeps a form in a stale tab from undoing what was saved since; see parts/version.jte. */
public final class FormVersion {
  public static final String FIELD = "form-version";

  private FormVersion() {}

  /** Each part must print all that it holds, in the same order on every server. */
  public static String of(Object... shown) {
    return RandomSecrets.digest(Arrays.toString(shown));
  }

  /** Refuses a form that was filled from anything but {@code current}. */
  public static void require(Context context, String current) {
    require(context, FIELD, current);
  }

  /** The same for a second part of a form, which has a field of its own. */
  public static void require(Context context, String field, String current) {
    String sent = context.formParam(field);
    if (sent != null && !sent.equals(current)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "These settings were changed after you opened this page, so nothing was saved.",
          "Copy what you typed, reload the page, and make your change again.");
    }
  }
}
