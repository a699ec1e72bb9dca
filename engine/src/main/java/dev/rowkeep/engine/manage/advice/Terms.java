package dev.rowkeep.engine.manage.advice;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The words in a name or a sentence, in small letters and without their plural endings. */
final class Terms {
  private static final Pattern BETWEEN_WORDS =
      Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

  private Terms() {}

  static List<String> of(String text) {
    return BETWEEN_WORDS
        .splitAsStream(text)
        .filter(word -> !word.isEmpty())
        .map(word -> singular(word.toLowerCase(Locale.ROOT)))
        .toList();
  }

  /** Of a stream's name, without its schema. */
  static List<String> ofStream(String name) {
    return of(name.substring(name.indexOf('.') + 1));
  }

  private static String singular(String word) {
    if (word.length() > 4 && word.endsWith("ies")) {
      return word.substring(0, word.length() - 3) + "y";
    }
    if (word.matches(".+(ss|x|sh|[nt]ch|tus)es")) {
      return word.substring(0, word.length() - 2);
    }
    return word.matches(".{2,}[^su]s") ? word.substring(0, word.length() - 1) : word;
  }
}
