package dev.rowkeep.engine.read;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** When two headers name the same column. */
public final class Headers {
  private static final Pattern OUTER_SPACES = Pattern.compile("(?U)^\\s+|(?<!\\s)\\s+$");

  private Headers() {}

  public static String trim(String header) {
    return OUTER_SPACES.matcher(header).replaceAll("");
  }

  /** Equal for headers that differ only in letter case, outer spaces or Unicode form. */
  public static String fold(String header) {
    return Normalizer.normalize(trim(header), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }
}
