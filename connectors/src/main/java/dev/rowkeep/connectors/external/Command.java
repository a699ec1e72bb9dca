package dev.rowkeep.connectors.external;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A program and its arguments. No shell ever sees them. */
record Command(List<String> words) {
  private static final Pattern CONTAINER_TOOL = Pattern.compile("(.*/)?(docker|podman|nerdctl)");
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");

  static Command parse(String line) {
    return new Command(CommandWords.split(line));
  }

  /** Makes the words that name files in a folder absolute, since the program runs elsewhere. */
  Command anchoredIn(Path folder) {
    List<String> anchored = new ArrayList<>(words);
    // After 'docker run' they are images and paths inside the container.
    int local = isContainer() ? containerRun() : words.size();
    for (int i = 0; i < local; i++) {
      String word = words.get(i);
      if (word.matches("(?![-/])[^\\x00]*[./][^\\x00]*") && Files.exists(folder.resolve(word))) {
        anchored.set(i, folder.resolve(word).toAbsolutePath().normalize().toString());
      }
    }
    return new Command(anchored);
  }

  boolean isContainer() {
    return containerRun() >= 0;
  }

  /** Whether the program itself, and not the container tool, is given this option. */
  boolean gives(String option) {
    return words.subList(containerRun() + 1, words.size()).stream()
        .anyMatch(word -> word.equals(option) || word.startsWith(option + "="));
  }

  /** The words, with more options for 'docker run'. */
  List<String> withRunOptions(List<String> options) {
    List<String> all = new ArrayList<>(words);
    all.addAll(containerRun() + 1, options);
    return all;
  }

  /** Stops a container, which outlives the client that started it. */
  List<String> removal(String container) {
    List<String> all = new ArrayList<>(words.subList(0, containerRun()));
    all.addAll(List.of("rm", "--force", container));
    return all;
  }

  private int containerRun() {
    int run = words.indexOf("run");
    return run > 0 && words.subList(0, run).stream().anyMatch(CONTAINER_TOOL.asMatchPredicate())
        ? run
        : -1;
  }

  /** Text that {@link #parse} turns back into this command. */
  String line() {
    return words.stream()
        .map(
            word ->
                NEEDS_NO_QUOTES.matcher(word).matches()
                    ? word
                    : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }
}
