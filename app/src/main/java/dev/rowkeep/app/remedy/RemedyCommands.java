package dev.rowkeep.app.remedy;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.Remedy.Choice;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes remedies as commands to paste. A word in capitals is for the user to fill in. */
public final class RemedyCommands implements Json.Advice {
  public static final RemedyCommands OUTSIDE_A_COMMAND = new RemedyCommands(List.of());

  private static final String PROGRAM = "rowkeep";
  private static final Set<Action> EDITS = Set.of(Action.CHANGE_SOURCE, Action.CHANGE_STREAM);

  private final TypedCommand typed;

  /** For the reader of the command with these arguments. */
  public RemedyCommands(List<String> args) {
    this.typed = new TypedCommand(args);
  }

  /**
   * For a problem that ended the command. A refused 'add' or 'edit' has saved nothing, so its
   * remedy is itself, with other options.
   */
  public Problem afterRefusal(Problem problem) {
    if (!typed.is("add") && !typed.is("edit")) {
      return problem;
    }
    boolean isGone = typed.is("add") && problem.code() != ErrorCode.ALREADY_EXISTS;
    boolean isAboutEdit = problem.remedies().stream().anyMatch(r -> EDITS.contains(r.action()));
    return new Problem(
        problem.code(),
        problem.message(),
        problem.fix(),
        problem.remedies(),
        isGone || (isAboutEdit && typed.is("edit")) ? Subject.UNKNOWN : problem.subject());
  }

  /** One for each remedy that can be written with what is known of the subject. */
  public List<String> lines(List<Remedy> remedies, Subject subject) {
    return remedies.stream().flatMap(remedy -> line(remedy, subject).stream()).distinct().toList();
  }

  @Override
  public String follow(String prose, List<Remedy> remedies, Subject subject) {
    List<String> lines = lines(remedies, subject);
    return lines.isEmpty()
        ? prose
        : lines.stream().collect(joining("` or `", prose + " On the command line: `", "`."));
  }

  private Optional<String> line(Remedy remedy, Subject subject) {
    if (remedy.action() == Action.REPEAT
        || (EDITS.contains(remedy.action()) && subject.connection() == null)) {
      return again(remedy);
    }
    Form form = form(remedy, subject);
    if (form.arguments().stream().anyMatch(Objects::isNull)) {
      return Optional.empty();
    }
    List<String> arguments = form.arguments().stream().filter(Objects::nonNull).toList();
    List<String> rest = concat(concat(form.options(), options(remedy)), typed.globals());
    return Optional.of(
        Shell.line(
            concat(
                List.of((PROGRAM + " " + form.command()).split(" ")),
                arguments.stream().anyMatch(argument -> argument.startsWith("-"))
                    ? concat(concat(rest, List.of("--")), arguments)
                    : concat(arguments, rest))));
  }

  private Optional<String> again(Remedy remedy) {
    // A new source has nothing to clear, so the option is just left out.
    List<Choice> given =
        remedy.choices().stream()
            .filter(choice -> !(typed.is("add") && "".equals(choice.value())))
            .toList();
    List<String> options = options(new Remedy(remedy.action(), null, given));
    Stream<Choice> flags =
        remedy.choices().stream()
            .filter(
                choice ->
                    isFlag(choice) || SourceSettings.KINDS.get(choice.name()) == Setting.Kind.FLAG);
    return typed
        .without(names(remedy.choices().stream()), names(flags))
        .map(
            words ->
                Shell.line(
                    concat(concat(List.of(PROGRAM), words), concat(options, typed.globals()))))
        .or(() -> Optional.of("… " + Shell.line(options)).filter(line -> !options.isEmpty()));
  }

  /** A command, of which an argument is null when the subject does not give it. */
  private record Form(String command, List<@Nullable String> arguments, List<String> options) {
    static Form of(String command, @Nullable String... arguments) {
      return new Form(command, Stream.of(arguments).toList(), List.of());
    }

    Form with(String... more) {
      return new Form(command, arguments, List.of(more));
    }
  }

  private static Form form(Remedy remedy, Subject subject) {
    String connection = subject.connection();
    // With its stream even when that is the only one: 'sync --accept' must reach no other table.
    String table =
        connection == null || subject.stream() == null
            ? connection
            : connection + "/" + subject.stream();
    String stream = Objects.requireNonNullElse(subject.stream(), "STREAM");
    return switch (remedy.action()) {
      case REPEAT -> throw new IllegalArgumentException("It has no command of its own.");
      case ADD_CONNECTION -> Form.of("add").with("--help");
      case SHOW_CONNECTIONS ->
          connection == null ? Form.of("status") : Form.of("status", connection);
      case SHOW_VIEWS -> Form.of("view list");
      case SHOW_TEMPLATES -> Form.of("template");
      case SHOW_ALERTS -> Form.of("alerts");
      case SHOW_USERS -> Form.of("user list");
      case SHOW_CONFIGURATION -> Form.of("config export");
      case CHANGE_SOURCE -> Form.of("edit", connection);
      case RESUME -> Form.of("resume", connection);

      case REMOVE -> Form.of("remove", connection);
      case SHOW_STREAMS -> Form.of("streams", connection);
      case SHOW_RUNS -> Form.of("runs", connection);
      case SHOW_LOG -> Form.of("runs", connection).with("--log");
      case CHANGE_STREAM -> Form.of("edit", table);
      case TURN_ON -> Form.of("edit", connection).with(option("on", stream).toArray(String[]::new));
      case TURN_OFF ->
          Form.of("edit", connection).with(option("off", stream).toArray(String[]::new));
      case SYNC -> Form.of("sync", table);
      case ACCEPT -> Form.of("sync", table).with("--accept");
      case FORCE -> Form.of("sync", table).with("--force");
      case REVIEW -> Form.of("changes", table);
      case APPROVE -> Form.of("approve", table);
      case REPAIR -> Form.of("repair", table);
      case KEEP_HISTORY -> Form.of("policy", table);
      case PURGE -> Form.of("purge", table);
      case DROP_MISSING -> Form.of("purge", table).with("--missing-columns");
      case DETACH -> Form.of("detach", table);
      case SHOW_ROW_IDS -> Form.of("rows", table).with("--meta");
      case CHANGE_COLUMN -> Form.of("column", table, subject.column());
      case CHANGE_TEMPLATE -> Form.of("template edit", remedy.template());
      case RENDER -> Form.of("render", remedy.template());
      case SHOW_RENDERS -> Form.of("renders", remedy.template());
    };
  }

  private static List<String> options(Remedy remedy) {
    List<String> words = new ArrayList<>();
    for (Choice choice : remedy.choices()) {
      String value = Objects.requireNonNullElse(choice.value(), placeholder(choice.name()));
      if (remedy.action() == Action.CHANGE_SOURCE && needsSet(choice)) {
        words.addAll(List.of("--set", choice.name() + "=" + value));
      } else {
        words.addAll(isFlag(choice) ? List.of("--" + choice.name()) : option(choice.name(), value));
      }
    }
    return words;
  }

  /** A plugin's setting has no option, and a flag's option cannot clear it. */
  private static boolean needsSet(Choice choice) {
    Setting.Kind kind = SourceSettings.KINDS.get(choice.name());
    return kind == null || (kind == Setting.Kind.FLAG) != isFlag(choice);
  }

  private static boolean isFlag(Choice choice) {
    return "true".equals(choice.value()) && !namesColumn(choice.name());
  }

  private static boolean namesColumn(String choice) {
    return choice.equals("key") || choice.equals("cursor");
  }

  private static String placeholder(String name) {
    Setting.Kind kind = SourceSettings.KINDS.get(name);
    if (kind == Setting.Kind.FILE || kind == Setting.Kind.SECRET_FILE) {
      return "FILE";
    }
    return namesColumn(name) ? "COLUMN" : "VALUE";
  }

  private static List<String> option(String name, String value) {
    return value.startsWith("-") ? List.of("--" + name + "=" + value) : List.of("--" + name, value);
  }

  private static Set<String> names(Stream<Choice> choices) {
    return choices.map(choice -> "--" + choice.name()).collect(toSet());
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
