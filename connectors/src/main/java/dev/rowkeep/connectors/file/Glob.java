package dev.rowkeep.connectors.file;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A pattern for paths below a folder. The JDK's own is for this machine's paths alone, and cannot
 * tell which folders may hold a match.
 */
final class Glob {
  private static final String ANY_FOLDERS = "**";
  private static final Pattern WILDCARD = Pattern.compile("\\*+|\\?|\\[[^]]+]|\\{[^{}]*,[^{}]*}");
  private static final Pattern EXTENSION = Pattern.compile("(\\.[a-zA-Z]\\w*)+$");
  private static final int MOST_STARS = 6;

  static final Glob EVERYTHING = new Glob("**/*");

  private record Name(String text, Pattern pattern) {
    /** What is passed over can still be asked for by its first letter, as in {@code _*.csv}. */
    boolean matches(String name) {
      boolean isAskedFor = !name.isEmpty() && text.indexOf(name.charAt(0)) == 0;
      return !FileChoice.isPassedOver(isAskedFor ? "x" + name.substring(1) : name)
          && (text.equals("*") || pattern.matcher(name).matches());
    }
  }

  private final List<Name> names = new ArrayList<>();

  Glob(String pattern) {
    String whole = pattern.endsWith("/") ? pattern + "**/*" : pattern;
    // Matching takes longer by a power of the name's length for each.
    if (whole.replace(ANY_FOLDERS, "*").chars().filter(c -> c == '*').count() > MOST_STARS) {
      throw unusable(pattern, "has more than " + MOST_STARS + " stars");
    }
    try {
      for (String name : whole.replaceFirst("(^|/)\\*\\*([^/]*)$", "$1**/*$2").split("/+", -1)) {
        names.add(new Name(name, Pattern.compile(regex(name), Pattern.DOTALL)));
      }
    } catch (PatternSyntaxException e) {
      throw unusable(pattern, "has brackets that hold no range of characters");
    }
  }

  static boolean hasWildcard(String name) {
    return WILDCARD.matcher(name).find();
  }

  private static String regex(String name) {
    StringBuilder regex = new StringBuilder();
    int end = 0;
    for (Matcher found = WILDCARD.matcher(name); found.find(); end = found.end()) {
      regex
          .append(Pattern.quote(name.substring(end, found.start())))
          .append(wildcard(found.group()));
    }
    // STOCK.CSV is a .csv file too.
    Matcher extension = EXTENSION.matcher(name).region(end, name.length());
    int stem = extension.find() ? extension.start() : name.length();
    return "%s%s(?i:%s)"
        .formatted(
            regex, Pattern.quote(name.substring(end, stem)), Pattern.quote(name.substring(stem)));
  }

  private static String wildcard(String text) {
    return switch (text.charAt(0)) {
      case '*' -> ".*";
      case '?' -> ".";
      case '[' ->
          "[%s]".formatted(inner(text).replaceAll("[\\\\\\[&]", "\\\\$0").replaceFirst("^!", "^"));
      default ->
          "(?:%s)"
              .formatted(
                  String.join(
                      "|", List.of(inner(text).split(",", -1)).stream().map(Glob::regex).toList()));
    };
  }

  private static String inner(String bracketed) {
    return bracketed.substring(1, bracketed.length() - 1);
  }

  /** Whether it matches a file or, for a path that ends with a slash, may match one inside. */
  boolean wants(String path) {
    return wants(0, path);
  }

  private boolean wants(int from, String path) {
    if (from == names.size() || path.isEmpty()) {
      return from < names.size();
    }
    Name name = names.get(from);
    boolean spansFolders = name.text().equals(ANY_FOLDERS);
    if (spansFolders && wants(from + 1, path)) {
      return true;
    }
    int slash = path.indexOf('/');
    return slash < 0
        ? from == names.size() - 1 && name.matches(path)
        : name.matches(path.substring(0, slash))
            && wants(spansFolders ? from : from + 1, path.substring(slash + 1));
  }

  private static RowkeepException unusable(String pattern, String why) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "The pattern '%s' %s.".formatted(pattern, why),
        "Write one such as stock_*.csv or 2027-[01][0-9]/*.xml.");
  }
}
