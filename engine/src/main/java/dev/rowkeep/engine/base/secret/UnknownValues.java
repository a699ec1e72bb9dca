package dev.rowkeep.engine.base.secret;

import java.util.BitSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the values of a query or a body that are not known to be harmless. Any may be a key. */
final class UnknownValues {
  /** Names of what says which part of the data is wanted, and how; without _, - and $. */
  private static final Set<String> HARMLESS_NAMES =
      Set.of(
          ("gid sheet tab range single usp headers tqx tq ouid rtpof sd pli"
                  + " format fmt output alt export exportformat download dl raw web delimiter encoding"
                  + " page pagesize perpage size limit count first top max maxresults rows offset skip"
                  + " sort sortby order orderby direction fields select columns include expand"
                  + " state status type lang language locale units timezone version apiversion operationname")
              .split(" "));

  private static final Pattern HARMLESS_VALUE =
      Pattern.compile(
          "(?i)-?\\d{0,3}(?:\\.\\d{1,6})?|[125]0+|true|false|null|yes|no|all|asc|desc|csv|tsv|jsonl?|xlsx"
              + "|(?:19|20)\\d\\d(?:-\\d\\d(?:-\\d\\d(?:T[\\d:.+Z%A-]{1,30})?)?)?");

  private static final Pattern WEB_ADDRESS =
      Pattern.compile("\\s*(?:(?i:https?)://|\\$\\{\\w+}(?=[/?]))[^?#]*");

  /** Group 1 lets anyone who knows it open a shared file, though it may not look like a key. */
  private static final Pattern SHARE_LINK =
      Pattern.compile(
          "(?i)\\s*https?://(?:[\\w.]*dropbox(?:usercontent)?\\.com/(?:sh?|scl/f[io])/"
              + "|\\w+\\.google\\.com/(?:[^?#]*/)?file/(?:u/\\d+/)?d/"
              + "|(?:1drv\\.ms|(?:onedrive\\.live|[\\w-]+\\.sharepoint)\\.com(?=/:))/(?:[^?#]*/)?)([^/?#]+)");

  private static final Pattern IN_ADDRESS = Pattern.compile("[?&#](?:([^&#=]*)=)?([^&#]*)");
  private static final Pattern ON_LINE = Pattern.compile("(?m)^(?:([^=\\n]*)=)?(.*)");

  /** A text, perhaps a field's name; or a bare value. */
  private static final Pattern IN_JSON =
      Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"(\\s*:)?|(\\$\\{\\w+}|[^\\s\",:{}\\[\\]]++)");

  private static final Pattern GRAPHQL =
      Pattern.compile("(?:\\s|\\\\[nrt])*+(?:\\{|(?:query|mutation|fragment)\\b)");

  /** GraphQL's texts, comments and long numbers, as they stand inside a text of JSON. */
  private static final Pattern IN_GRAPHQL =
      Pattern.compile(
          "(?:(\\w{1,60})\\s*:\\s*)?\\\\\"((?:[^\\\\]++|\\\\\\\\\\\\.|\\\\[^\"])*+)\\\\\""
              + "|#((?:[^\\\\]++|\\\\[^n])*+)|(\\w*\\d{4}\\w*|\\w*"
              + SecretParts.OPAQUE
              + "\\w*)");

  private final String text;
  private final BitSet found = new BitSet();

  private UnknownValues(String text) {
    this.text = text;
  }

  /** {@code setting} is the name of the one that has this text, or empty for an address. */
  static BitSet locate(String setting, String text) {
    UnknownValues values = new UnknownValues(text);
    Matcher address = WEB_ADDRESS.matcher(text);
    if (setting.equals("body")) {
      values.inJson();
    } else if (setting.equals("query")) {
      values.inPairs(ON_LINE.matcher(text));
    } else if (address.lookingAt()) {
      values.inPairs(IN_ADDRESS.matcher(text).region(address.end(), text.length()));
      Matcher share = SHARE_LINK.matcher(text);
      if (share.lookingAt()) {
        values.weigh(null, share.start(1), share.end(1));
      }
    }
    return values.found;
  }

  private void inPairs(Matcher pair) {
    while (pair.find()) {
      // What ends in = may be a key in Base64 with no name.
      if (pair.group(1) != null && pair.group(1).length() > 15 && pair.group(2).matches("=?")) {
        weigh("", pair.start(1), pair.end(2));
      } else {
        weigh(pair.group(1), pair.start(2), pair.end(2));
      }
    }
  }

  private void inJson() {
    String name = "";
    for (Matcher part = IN_JSON.matcher(text); part.find(); ) {
      if (part.group(2) != null) {
        name = part.group(1);
      } else if (part.group(3) != null) {
        weigh(name, part.start(3), part.end(3));
      } else if (name.equals("query") && GRAPHQL.matcher(part.group(1)).lookingAt()) {
        inGraphQl(IN_GRAPHQL.matcher(text).region(part.start(1), part.end(1)));
      } else {
        weigh(name, part.start(1), part.end(1));
      }
    }
  }

  /** The shape of a query stays in sight, or nobody could read it again. */
  private void inGraphQl(Matcher part) {
    while (part.find()) {
      int value = part.group(2) != null ? 2 : part.group(3) != null ? 3 : 4;
      weigh(part.group(1), part.start(value), part.end(value));
    }
  }

  private void weigh(@Nullable String name, int start, int end) {
    String value = text.substring(start, end);
    boolean isHarmless =
        (name != null
                && HARMLESS_NAMES.contains(name.toLowerCase(Locale.ROOT).replaceAll("[_$-]", "")))
            || HARMLESS_VALUE.matcher(value).matches()
            || References.isAllReferences(value);
    if (!isHarmless) {
      found.set(start, end);
    }
  }
}
