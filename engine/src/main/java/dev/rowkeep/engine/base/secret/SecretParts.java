package dev.rowkeep.engine.base.secret;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the parts of an address or setting that would let someone else in. */
public final class SecretParts {
  public static final String HIDDEN = "***";

  /** A parameter or field name that announces a secret. */
  static final String SECRET_NAME =
      "(?i:[\\w.-]{0,40}(?:token|secret|pass|pwd|key|sig|auth|credential|jwt|session|bearer|basic"
          + "|cookie|hmac)[\\w.-]{0,40}|code|sas|policy)";

  /** Sixteen or more letters and digits of both kinds in a row, or a UUID. */
  static final String OPAQUE =
      "(?:(?=[a-zA-Z]{0,15}\\d)(?=\\d{0,15}[a-zA-Z])[a-zA-Z\\d]{16}"
          + "|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})";

  /** Group 1 of each is a secret. */
  private static final List<Pattern> PLACES =
      Stream.of(
              "^\\s*(?i:https?)://[^/?#:]*:([^/?#]+)@",
              "^\\s*(?i:https?)://([^/?#:]+):?@",
              // People paste database passwords unescaped, so these run to the last @.
              "^(?!(?i:https?):)[\\w:+.-]+://[^/:]*:(?!\\d+(?:[/?;,]|$))(.+)@",
              "^(?i:(?:jdbc:)?(?:postgres(?:ql)?|mysql|mariadb))://[^/:?\\[]*:(\\d+[/?;,][^=]*)@",
              "^jdbc:oracle:\\w+:[^/@]+/(.+)@",
              "[?&#]" + SECRET_NAME + "=([^&]+)",
              "[;:]" + SECRET_NAME + "=(\\{[^}]*}|[^;]+)",
              "[?&](?:[^&=]*=)?([^&=#]*?" + OPAQUE + "[^&#]*)",
              // A sheet's id is its name: people need to see it, and sharing decides who gets in.
              "(?<![/:]|/spreadsheets/d|/spreadsheets/d/e|/spreadsheets/u/\\d/d)/(?<=^https?://.{1,2000})"
                  + "([\\w=~-]*?"
                  + OPAQUE
                  + "[\\w=~-]*)")
          .map(Pattern::compile)
          .toList();

  /** In other settings: a NAME=VALUE line, or a field of JSON. */
  private static final List<Pattern> FIELDS =
      List.of(
          Pattern.compile("(?m)^" + SECRET_NAME + "=(.+)"),
          Pattern.compile("\"" + SECRET_NAME + "\"\\s*:\\s*\"((?:[^\"\\\\]++|\\\\.)++)\""));

  private static final Pattern ADDRESS =
      Pattern.compile("\\s*(?:jdbc:|[\\w+.-]+://|\\$\\{\\w+}[/?])");

  /** A shorter value under an ordinary name is a word that messages need, and no key. */
  private static final int SHORTEST_UNKNOWN = 6;

  private SecretParts() {}

  /** Whether it plainly holds a secret, and not just a value that might be one. */
  public static boolean isEvidentIn(String text) {
    return !locate(text).isEmpty();
  }

  /** An address with each part hidden that is or may be a secret. */
  public static String hide(String address) {
    return hide("", address);
  }

  /** The same, for the value of this setting. */
  public static String hide(String setting, String text) {
    BitSet secret = locate(text);
    secret.or(UnknownValues.locate(setting, text));
    return hide(text, secret);
  }

  /** With just those parts hidden that are plainly secrets. */
  public static String hideEvident(String text) {
    return hide(text, locate(text));
  }

  /** Refuses an edit of a value that was shown with its secret hidden, and still has the stars. */
  public static void requireWrittenOut(String what, String given, String shown) {
    if (given.contains(HIDDEN) && shown.contains(HIDDEN)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The new %s still has *** in place of a secret.".formatted(what),
          "Give the whole %s, with the secret written out.".formatted(what));
    }
  }

  /** What viewers see of an address that has been through {@link #hide}. */
  public static String hostAndPath(String address) {
    String place = address.replaceFirst("(?s)^((?:singer|airbyte):\\s*\\S+).*", "$1");
    return ADDRESS.matcher(place).lookingAt()
        ? place.replaceFirst("//[^/?#]*@", "//").replaceFirst("(?s)[?#;].*", "")
        : place;
  }

  private static String hide(String text, BitSet secret) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (!secret.get(i)) {
        shown.append(text.charAt(i));
      } else if (!secret.get(i + 1)) {
        shown.append(HIDDEN);
      }
    }
    return shown.toString();
  }

  /** The parts that no message may show. */
  static List<String> in(String setting, String text) {
    return Stream.concat(
            parts(text, locate(text)).stream(),
            parts(text, UnknownValues.locate(setting, text)).stream()
                .filter(part -> part.length() >= SHORTEST_UNKNOWN))
        .toList();
  }

  private static List<String> parts(String text, BitSet secret) {
    List<String> parts = new ArrayList<>();
    for (int start = secret.nextSetBit(0); start >= 0; ) {
      int end = secret.nextClearBit(start);
      parts.add(text.substring(start, end));
      start = secret.nextSetBit(end);
    }
    return parts;
  }

  private static BitSet locate(String text) {
    BitSet secret = new BitSet();
    // A query is over Rowkeep's own tables, and a line of it may well start with "key=".
    if (text.startsWith("sql:")) {
      return secret;
    }
    for (Pattern place : ADDRESS.matcher(text).lookingAt() ? PLACES : FIELDS) {
      Matcher found = place.matcher(text);
      while (found.find()) {
        if (!References.isAllReferences(found.group(1))) {
          secret.set(found.start(1), found.end(1));
        }
      }
    }
    return secret;
  }
}
