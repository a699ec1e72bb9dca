package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.StreamInfo.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The rules of choosing streams. They only compute, so a picker can try an edit before saving. */
public final class StreamRules {
  private StreamRules() {}

  /**
   * The streams after an edit.
   *
   * @param took how many streams in scope took all of it
   * @param refusals the other streams' names, by why they did not
   */
  public record Edited(List<StreamChoice> streams, int took, Map<Refusal, List<String>> refusals) {
    public String sentence() {
      long others = refusals.values().stream().flatMap(List::stream).distinct().count();
      StringBuilder text =
          new StringBuilder(
              "%s of %s took all of it"
                  .formatted(Words.number(took), Words.count(took + others, "stream")));
      refusals.forEach(
          (why, names) -> text.append("; %s: %s".formatted(why.text, Words.quoteAll(names))));
      return text + ".";
    }
  }

  /** Why a stream did not take part of an edit. */
  public enum Refusal {
    MODE_NOT_OFFERED("that mode is not offered", true),
    NOT_LOGGED(
        "these keep their mode, since a change log follows only tables of PostgreSQL, MySQL or MariaDB whose primary key it carries",
        true),
    NO_SUCH_KEY("no such key column", true),
    NO_SUCH_CURSOR("no such cursor column", true),
    NOT_A_CURSOR(
        "that column cannot be a cursor, since its values do not grow as rows change", true),
    NO_KEY_CHECK("only incremental-dedup checks keys, where the source can list them", true),
    KEY_IS_FIXED("the source fixes the key", false),
    CURSOR_IS_FIXED("the source fixes the cursor", false),
    KEY_UNUSED("the mode uses no key", false),
    CURSOR_UNUSED("the mode uses no cursor", false);

    private final String text;
    private final boolean suggestsATypo;

    Refusal(String text, boolean suggestsATypo) {
      this.text = text;
      this.suggestsATypo = suggestsATypo;
    }
  }

  public static Edited apply(List<StreamChoice> streams, StreamEdit edit) {
    Set<String> named = resolve(streams, edit.scope().names());
    Set<String> on = resolve(streams, edit.turnOn());
    Set<String> off = resolve(streams, edit.turnOff());

    List<StreamChoice> edited = new ArrayList<>();
    Map<Refusal, List<String>> refusals = new TreeMap<>();
    int took = 0;
    for (StreamChoice original : streams) {
      String name = original.name();
      StreamChoice stream =
          off.contains(name)
              ? original.withOn(false)
              : on.contains(name) || named.contains(name) ? original.withOn(true) : original;
      boolean inScope =
          (named.isEmpty() || named.contains(name)) && matches(stream, edit.scope().search());
      StreamSettings own = PrivacyRules.forStream(edit.settings(), stream, streams);
      if (inScope && !stream.on() && !own.columns().isEmpty()) {
        // So that turning it on later lets nothing in.
        stream = stream.with(stream.choices().with(own.onlyPrivacy()));
      }
      if (edit.setsAnything() && stream.on() && inScope) {
        List<Refusal> refused = new ArrayList<>();
        stream = set(stream, edit.withSettings(own), refused);
        refused.forEach(why -> refusals.computeIfAbsent(why, w -> new ArrayList<>()).add(name));
        took += refused.isEmpty() ? 1 : 0;
      }
      edited.add(stream);
    }
    return new Edited(edited, took, refusals);
  }

  /**
   * One stream with as much of an edit as it can take, whether it is on or off. An empty cursor
   * takes that away.
   */
  public static StreamChoice pick(StreamChoice stream, boolean on, StreamEdit edit) {
    boolean clears = "".equals(edit.cursor());
    StreamChoice start = clears ? stream.with(stream.choices().withCursor(null)) : stream;
    StreamChoice picked =
        set(start, clears ? edit.withCursor(null) : edit, new ArrayList<>()).withOn(on);
    return picked.choices().equals(stream.choices()) ? stream : picked;
  }

  public static boolean matches(StreamChoice stream, String search) {
    return Names.fold(stream.name()).contains(Names.fold(search));
  }

  /** Refuses an edit that no stream could take, or that leaves streams that cannot be synced. */
  public static Edited applyToSave(List<StreamChoice> streams, StreamEdit edit) {
    Edited edited = apply(streams, edit);
    requireAnyOn(edited.streams());
    Set<String> named = resolve(streams, edit.scope().names());
    PrivacyRules.requireClear(
        edit.settings(),
        streams.stream().filter(each -> named.isEmpty() || named.contains(each.name())).toList(),
        streams);
    long inScope =
        edited.took()
            + edited.refusals().values().stream().flatMap(List::stream).distinct().count();
    boolean noneCould =
        edited.refusals().entrySet().stream()
            .anyMatch(e -> e.getKey().suggestsATypo && e.getValue().size() == inScope);
    if (edit.setsAnything() && (inScope == 0 || noneCould)) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              inScope == 0 ? "No stream that is on matches." : edited.sentence(),
              spellings(edited))
          .with(Remedy.to(Action.SHOW_STREAMS));
    }
    requireComplete(edited.streams());
    return edited;
  }

  /** A refused addition leaves no connection whose columns could be looked up. */
  private static String spellings(Edited edited) {
    List<String> columns =
        edited.streams().stream()
            .filter(StreamChoice::on)
            .flatMap(stream -> stream.info().fields().stream())
            .map(Field::name)
            .distinct()
            .toList();
    if (edited.refusals().containsKey(Refusal.NOT_A_CURSOR)) {
      return "Choose a column of timestamps, dates or numbers.";
    }
    if (edited.refusals().keySet().equals(Set.of(Refusal.NO_KEY_CHECK))) {
      return "Choose that mode too, or leave the key check out.";
    }
    boolean lacksColumn =
        edited.refusals().containsKey(Refusal.NO_SUCH_KEY)
            || edited.refusals().containsKey(Refusal.NO_SUCH_CURSOR);
    return lacksColumn
        ? "Check the spelling. The columns are %s.".formatted(Words.quoteAll(columns))
        : "Check the spelling against each stream's modes and columns.";
  }

  /** Whether they were found, and nobody has turned any on yet. */
  public static boolean areUndecided(List<StreamChoice> streams) {
    return !streams.isEmpty() && streams.stream().noneMatch(StreamChoice::on);
  }

  public static void requireAnyOn(List<StreamChoice> streams) {
    if (streams.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.STREAMS_INCOMPLETE,
          "The source offers no streams.",
          "Check that it has tables, and that this user may read them.");
    }
    if (streams.stream().noneMatch(StreamChoice::on)) {
      throw new RowkeepException(
              ErrorCode.STREAMS_INCOMPLETE,
              "No stream is on.",
              "Turn one on. To stop syncing, set a manual schedule or remove the connection.")
          .with(Remedy.to(Action.SHOW_STREAMS));
    }
  }

  /** What the streams that are on still need, such as "2 streams need a key ('a' and 'b')". */
  public static List<String> lacks(List<StreamChoice> streams) {
    List<String> lacks = new ArrayList<>();
    describeLack(streams, StreamChoice::lacksCursor, "cursor").ifPresent(lacks::add);
    describeLack(streams, StreamChoice::lacksKey, "key").ifPresent(lacks::add);
    return lacks;
  }

  public static void requireComplete(List<StreamChoice> streams) {
    streams.stream().filter(StreamChoice::on).forEach(PrivacyRules::requireUsable);
    List<String> lacks = lacks(streams);
    if (!lacks.isEmpty()) {
      throw new RowkeepException(
              ErrorCode.STREAMS_INCOMPLETE,
              Words.and(lacks) + ". Nothing was saved.",
              "Give them one, choose another mode for them, or leave them off.")
          .with(
              Remedy.repeatWith(
                  streams.stream().anyMatch(each -> each.on() && each.lacksCursor())
                      ? "cursor"
                      : "key",
                  null));
    }
  }

  private static Optional<String> describeLack(
      List<StreamChoice> streams, Predicate<StreamChoice> lacks, String what) {
    List<String> names =
        streams.stream().filter(StreamChoice::on).filter(lacks).map(StreamChoice::name).toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "%s %s a %s (%s)"
                .formatted(
                    Words.count(names.size(), "stream"),
                    names.size() == 1 ? "needs" : "need",
                    what,
                    Words.quoteAll(names)));
  }

  private static Set<String> resolve(List<StreamChoice> streams, List<String> names) {
    return names.stream()
        .map(name -> StreamChoice.named(streams, name).name())
        .collect(Collectors.toSet());
  }

  private static StreamChoice set(StreamChoice stream, StreamEdit edit, List<Refusal> refused) {
    StreamInfo info = stream.info();
    Mode mode = stream.mode();
    if (edit.mode() != null && info.modes().contains(edit.mode())) {
      mode = edit.mode();
    } else if (edit.mode() != null) {
      refused.add(edit.mode() == Mode.LOG ? Refusal.NOT_LOGGED : Refusal.MODE_NOT_OFFERED);
    }
    List<String> key = stream.choices().key();
    if (edit.key() != null) {
      Optional<List<String>> columns = columns(info, edit.key());
      if (!mode.usesKey()) {
        refused.add(Refusal.KEY_UNUSED);
      } else if (columns.isEmpty()) {
        refused.add(Refusal.NO_SUCH_KEY);
      } else if (info.key().isEmpty()) {
        key = columns.get();
      } else if (!Set.copyOf(info.key()).equals(Set.copyOf(columns.get()))) {
        refused.add(Refusal.KEY_IS_FIXED);
      }
    }
    String cursor = stream.choices().cursor();
    if (edit.cursor() != null) {
      Optional<String> column = columns(info, List.of(edit.cursor())).map(found -> found.get(0));
      if (!mode.usesCursor()) {
        refused.add(Refusal.CURSOR_UNUSED);
      } else if (column.isEmpty()) {
        refused.add(Refusal.NO_SUCH_CURSOR);
      } else if (!info.is(Trait.FIXED_CURSOR) && !fits(info, mode, column.get())) {
        refused.add(Refusal.NOT_A_CURSOR);
      } else if (!info.is(Trait.FIXED_CURSOR)) {
        cursor = column.get();
      } else if (!column.get().equals(info.cursor())) {
        refused.add(Refusal.CURSOR_IS_FIXED);
      }
    }
    if (mode.needsCursor()
        && (cursor == null || (mode != stream.mode() && !fits(info, mode, cursor)))) {
      cursor = info.cursor();
    }
    String keyCheck = edit.settings().keyCheck();
    if (keyCheck != null) {
      keyCheck = KeyCheck.spelled(keyCheck);
      if (!KeyCheck.appliesTo(info, mode)) {
        refused.add(Refusal.NO_KEY_CHECK);
        keyCheck = null;
      }
    }
    return stream.with(
        stream
            .choices()
            .with(edit.settings().withKeyCheck(keyCheck))
            .withMode(mode)
            .withKey(key)
            .withCursor(cursor));
  }

  /** Whether a column can be the cursor. Any can choose among the rows that share a key. */
  public static boolean fits(StreamInfo info, Mode mode, String cursor) {
    return !mode.needsCursor() || info.canBeCursor(cursor);
  }

  /**
   * The source's own spelling of these columns. Where it lists none, only a sync can check them.
   */
  private static Optional<List<String>> columns(StreamInfo info, List<String> wanted) {
    if (info.fields().isEmpty()) {
      return Optional.of(wanted);
    }
    List<String> offered = info.fields().stream().map(Field::name).toList();
    List<String> found = new ArrayList<>();
    for (String name : wanted) {
      offered.stream()
          .filter(
              field ->
                  offered.contains(name)
                      ? field.equals(name)
                      : Names.fold(field).equals(Names.fold(name)))
          .findFirst()
          .ifPresent(found::add);
    }
    return found.size() == wanted.size() ? Optional.of(found) : Optional.empty();
  }
}
