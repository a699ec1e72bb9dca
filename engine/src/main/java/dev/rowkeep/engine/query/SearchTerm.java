package dev.rowkeep.engine.query;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A word or a quoted phrase of a search. It becomes a regular expression that spells out every case
 * and accent, because the two stores and their locales fold letters differently.
 *
 * @param text in small letters, without accents
 */
record SearchTerm(String text) {
  private static final int MOST_TERMS = 20;
  private static final Pattern TERM =
      Pattern.compile("(?U)[\"“„]([^\"“”]*[^\"“”\\s])\\s*[\"“”]?|(\\S+)");
  private static final String ACCENT = "[\u0300-\u036f]";
  private static final Pattern ACCENTS = Pattern.compile(ACCENT);
  private static final String GROUP_MARK = "[,.'’ \u00a0\u202f]";
  private static final Pattern PART =
      Pattern.compile("(?s)[0-9]+(?:[,.](?=[0-9]{3}(?![0-9])))?|ss|ae|oe|[\\s\u00a0\u202f]+|.");
  private static final Map<String, String> LIGATURES = Map.of("ss", "ßẞ", "ae", "æÆ", "oe", "œŒ");

  /** Letters that Unicode does not take apart, and then their plain forms. */
  private static final String UNUSUAL = "øłđħıς’‘";

  private static final String USUAL = "oldhiσ''";

  private static final Map<String, String> SPELLINGS = spellings();

  /** All of them must be found. A pasted paragraph is one phrase. */
  static List<SearchTerm> of(String search) {
    List<String> typed =
        TERM.matcher(search)
            .results()
            .map(term -> Objects.requireNonNullElse(term.group(1), term.group()))
            .toList();
    return (typed.size() > MOST_TERMS ? List.of(search) : typed)
        .stream().map(term -> new SearchTerm(plain(term.strip()))).distinct().toList();
  }

  /** In the syntax that both stores share. */
  String pattern() {
    return PART.matcher(text)
        .results()
        .map(part -> pattern(part.group(), part.end() == text.length()))
        .reduce("", String::concat);
  }

  private static String pattern(String part, boolean isLast) {
    if (part.matches("[0-9]+[,.]")) {
      return digits(part.substring(0, part.length() - 1), false) + GROUP_MARK + "?";
    }
    if (part.matches("[0-9]+")) {
      return digits(part, isLast);
    }
    if (part.matches("[\\s\u00a0\u202f]+")) {
      return "[ \t\r\n\u00a0\u202f]+";
    }
    String ligature = LIGATURES.get(part);
    return ligature == null
        ? letter(part)
        : "(?:%s%s|[%s])"
            .formatted(letter(part.substring(0, 1)), letter(part.substring(1)), ligature);
  }

  /** A mark may group them wherever three digits follow it, typed or not: 134 finds 1,341. */
  private static String digits(String run, boolean mayGoOn) {
    int length = run.length();
    String pattern = "";
    for (int i = length - 1; i > 0; i--) {
      int typed = length - i;
      String rest = run.charAt(i) + pattern;
      if (typed >= 3) {
        pattern = GROUP_MARK + "?" + rest;
      } else if (mayGoOn) {
        pattern = "(?:%s|%s%s[0-9]{%d})".formatted(rest, GROUP_MARK, run.substring(i), 3 - typed);
      } else {
        pattern = rest;
      }
    }
    return run.charAt(0) + pattern;
  }

  private static String letter(String plain) {
    int letter = plain.codePointAt(0);
    if (letter < 128 && letter != '\'' && !Character.isLetter(letter)) {
      return letter > ' ' ? "\\" + plain : plain;
    }
    String capital = Character.toString(Character.toUpperCase(letter));
    return "[%s]%s*".formatted(SPELLINGS.getOrDefault(plain, plain + capital), ACCENT);
  }

  static String plain(String text) {
    String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
    StringBuilder plain = new StringBuilder();
    Normalizer.normalize(bare, Normalizer.Form.NFC)
        .codePoints()
        .map(Character::toLowerCase)
        .map(c -> UNUSUAL.indexOf(c) < 0 ? c : USUAL.charAt(UNUSUAL.indexOf(c)))
        .forEach(plain::appendCodePoint);
    return plain.toString().replace("ß", "ss").replace("æ", "ae").replace("œ", "oe");
  }

  /** For each plain letter of Latin, Greek and Cyrillic, all the ways to write it. */
  private static Map<String, String> spellings() {
    Map<String, String> spellings = new HashMap<>();
    IntStream.concat(IntStream.range('\'', 0x530), IntStream.range(0x1e00, 0x201a))
        .mapToObj(Character::toString)
        .forEach(letter -> spellings.merge(plain(letter), letter, String::concat));
    return spellings;
  }
}
