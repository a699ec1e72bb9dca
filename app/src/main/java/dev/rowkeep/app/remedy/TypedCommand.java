package dev.rowkeep.app.remedy;

import dev.rowkeep.engine.base.secret.SecretParts;
import dev.rowkeep.spi.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The command that is being run, which a remedy may repeat with other options. */
final class TypedCommand {
  /** Those whose secrets, if any, are a source's, and so can be recognised. */
  private static final Set<String> SAFE_TO_SHOW =
      Set.of("add", "edit", "remove", "render", "rows", "backup", "serve", "demo");

  private static final Set<String> GLOBAL_OPTIONS = Set.of("--home", "--store", "--allow-hosts");

  private final List<String> words = new ArrayList<>();
  private final List<String> globals = new ArrayList<>();

  TypedCommand(List<String> args) {
    for (int i = 0; i < args.size(); i++) {
      String[] parts = args.get(i).split("=", 2);
      if (GLOBAL_OPTIONS.contains(parts[0]) && (parts.length == 2 || i + 1 < args.size())) {
        String value = parts.length == 2 ? parts[1] : args.get(++i);
        globals.addAll(List.of(parts[0], holdsSecret("", value) ? "ADDRESS" : value));
      } else {
        words.add(args.get(i));
      }
    }
  }

  boolean is(String name) {
    return !words.isEmpty() && words.get(0).equals(name);
  }

  /** The options that lead another command to the same store. */
  List<String> globals() {
    return globals;
  }

  /** Its words without these options; empty if printing them might show a secret. */
  Optional<List<String>> without(Set<String> options, Set<String> flags) {
    if (words.isEmpty() || !SAFE_TO_SHOW.contains(words.get(0))) {
      return Optional.empty();
    }
    List<String> kept = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      String[] parts = word.startsWith("--") ? word.split("=", 2) : new String[] {word};
      if (options.contains(parts[0])) {
        i += parts.length == 1 && !flags.contains(word) ? 1 : 0;
      } else if (word.equals("--")
          || takesSecret(parts[0])
          || holdsSecret(
              parts.length == 2 ? parts[0] : words.get(Math.max(0, i - 1)),
              parts[parts.length - 1])) {
        return Optional.empty();
      } else {
        kept.add(word);
      }
    }
    return Optional.of(kept);
  }

  private static boolean takesSecret(String word) {
    return word.equals("--set")
        || (word.startsWith("--")
            && SourceSettings.KINDS.get(word.substring(2)) == Setting.Kind.SECRET);
  }

  private static boolean holdsSecret(String option, String text) {
    return !SecretParts.hide(option.replaceFirst("^--", ""), text).equals(text);
  }
}
