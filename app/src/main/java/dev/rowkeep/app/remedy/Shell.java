package dev.rowkeep.app.remedy;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes words so that a shell hands them on as they are. */
public final class Shell {
  private Shell() {}

  public static String line(List<String> words) {
    return words.stream().map(Shell::quote).collect(joining(" "));
  }

  public static String quote(String word) {
    if (word.matches("[\\p{L}\\p{N}_./:,@+-][\\p{L}\\p{N}_./:,@+=-]*")) {
      return word;
    }
    if (word.chars().noneMatch(Character::isISOControl)) {
      return "'" + word.replace("'", "'\\''") + "'";
    }
    // A control character cannot be printed, let alone pasted.
    return word.codePoints().mapToObj(Shell::escaped).collect(joining("", "$'", "'"));
  }

  private static String escaped(int character) {
    return Character.isISOControl(character) || character == '\'' || character == '\\'
        ? (character < 0x80 ? "\\x%02x" : "\\u%04x").formatted(character)
        : Character.toString(character);
  }
}
