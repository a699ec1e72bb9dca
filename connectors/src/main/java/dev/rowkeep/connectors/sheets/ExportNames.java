package dev.rowkeep.connectors.sheets;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Tells which sheet of an xlsx export a tab became. The export holds no ids, cuts names, changes
 * the characters that Excel forbids, and numbers names that have become alike.
 */
final class ExportNames {
  private static final int LONGEST = 31;

  /** A name of this length may have lost its end to a number. */
  private static final int NEARLY_LONGEST = LONGEST - 4;

  private static final Pattern FORBIDDEN = Pattern.compile("[\\[\\]*?/\\\\:]|^['\\s]|['\\s]$");
  private static final Pattern FORBIDDEN_OR_STAND_IN = Pattern.compile("[\\[\\]*?/\\\\:'\\s_-]");
  private static final Pattern NUMBER = Pattern.compile("(?:\\s*\\(\\d{1,2}\\)|[\\s~_]?\\d)$");

  private final List<String> sheets;

  ExportNames(List<String> sheets) {
    this.sheets = sheets;
  }

  /** Both lists are in the order of the tabs. A title whose sheet is in doubt is left out. */
  Map<String, String> sheetsOf(List<String> titles) {
    List<String> wanted = titles.stream().filter(this::hasAnyFor).toList();
    List<String> offered =
        sheets.stream().filter(sheet -> wanted.stream().anyMatch(t -> fits(t, sheet))).toList();
    boolean inStep =
        wanted.size() == offered.size()
            && IntStream.range(0, wanted.size()).allMatch(i -> fits(wanted.get(i), offered.get(i)));
    Map<String, String> paired = new HashMap<>();
    for (int i = 0; i < wanted.size(); i++) {
      String title = wanted.get(i);
      List<String> candidates =
          inStep
              ? List.of(offered.get(i))
              : title.length() < LONGEST && sheets.contains(title)
                  ? List.of(title)
                  : offered.stream().filter(sheet -> fits(title, sheet)).toList();
      String sheet = candidates.get(0);
      boolean contested =
          !inStep
              && wanted.stream().anyMatch(t -> !t.equals(title) && isChanged(t) && fits(t, sheet));
      if (candidates.size() == 1 && !contested) {
        paired.put(title, sheet);
      }
    }
    return paired;
  }

  boolean hasAnyFor(String title) {
    return sheets.stream().anyMatch(sheet -> fits(title, sheet));
  }

  /** Whether the sheet is one of several whose names were cut alike, and numbered by place. */
  boolean mayTradePlaces(String sheet) {
    return sheet.length() >= LONGEST
        && sheets.stream()
            .filter(other -> !other.equals(sheet) && other.length() >= LONGEST)
            .anyMatch(other -> sheet.startsWith(stem(other)) || other.startsWith(stem(sheet)));
  }

  private static String stem(String sheet) {
    return NUMBER.matcher(sheet).replaceFirst("");
  }

  /** Whether the export may have given the tab of this title that name. */
  boolean fits(String title, String sheet) {
    String stem = stem(sheet);
    if (!isChanged(title)) {
      return title.equals(sheet) || (title.equals(stem) && sheets.contains(stem));
    }
    String bare = bare(title);
    return bare.equals(bare(sheet))
        || (bare.equals(bare(stem)) && sheets.contains(stem))
        || (title.length() >= LONGEST
            && sheet.length() >= NEARLY_LONGEST - (title.length() - unforbidden(title).length())
            && (bare.startsWith(bare(sheet))
                || (bare.startsWith(bare(stem)) && hasTwin(sheet, stem))));
  }

  private boolean hasTwin(String sheet, String stem) {
    return sheets.stream().anyMatch(other -> !other.equals(sheet) && other.startsWith(stem));
  }

  /** Whether two titles differ only in punctuation, or past the length of an export's names. */
  static boolean lookAlike(String one, String other) {
    return !one.equals(other) && lettersOf(one).equals(lettersOf(other));
  }

  private static String lettersOf(String title) {
    return title.substring(0, Math.min(LONGEST, title.length())).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  private static boolean isChanged(String title) {
    return title.length() >= LONGEST || FORBIDDEN.matcher(title).find();
  }

  private static String unforbidden(String title) {
    return FORBIDDEN.matcher(title).replaceAll("");
  }

  private static String bare(String name) {
    return FORBIDDEN_OR_STAND_IN.matcher(name).replaceAll("");
  }
}
