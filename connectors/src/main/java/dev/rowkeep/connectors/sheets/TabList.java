package dev.rowkeep.connectors.sheets;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a sheet's web view, the one place where Google gives a shared sheet's tabs with ids. */
final class TabList {
  private static final String TEXT = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
  private static final Pattern ITEM =
      Pattern.compile(
          "items\\.push\\(\\{\\s*\"?name\"?:\\s*(%1$s)(?:%1$s|[^\"{}]){0,200}?\"?\\bgid\"?:\\s*\"?(\\d+)"
              .formatted(TEXT));
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|(.))");

  private TabList() {}

  static List<SheetTab> of(String page) {
    return ITEM.matcher(page)
        .results()
        .map(item -> new SheetTab(item.group(2), unquote(item.group(1))))
        .distinct()
        .toList();
  }

  private static String unquote(String literal) {
    return ESCAPE
        .matcher(literal.substring(1, literal.length() - 1))
        .replaceAll(escape -> Matcher.quoteReplacement(character(escape)));
  }

  private static String character(MatchResult escape) {
    String code = escape.group(1) != null ? escape.group(1) : escape.group(2);
    return code == null ? escape.group(3) : Character.toString((char) Integer.parseInt(code, 16));
  }
}
