package dev.rowkeep.app.web.connection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.Labels;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.KeyCheck;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.manage.connect.StreamPicker;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.StreamInfo;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the picker's form shows, and how it is read back.
 *
 * @param note says how the last bulk change went
 */
public record Picker(
    String connection, StreamPicker.Draft draft, String search, @Nullable Flash note) {
  private static final String KEEP = "keep each";

  static List<StreamPicker.Pick> picks(Context context) {
    return context.formParams("stream").stream()
        .filter(id -> id.matches("\\d{1,15}"))
        .map(
            id -> {
              String typed = context.formParam("typed-key." + id);
              String key = context.formParam("key." + id);
              return new StreamPicker.Pick(
                  Long.parseLong(id),
                  context.formParam("on." + id) != null,
                  StreamEdit.NONE
                      .withMode(mode(Requests.field(context, "mode." + id)))
                      .withKey(typed != null ? typedKey(typed) : key != null ? key(key) : null)
                      .withCursor(context.formParam("cursor." + id))
                      .withSettings(
                          PrivacyForm.read(context, "." + id)
                              .withKeyCheck(context.formParam("key-check." + id))));
            })
        .toList();
  }

  static StreamEdit bulkEdit(Context context, String search) {
    String key = Requests.field(context, "bulk-key");
    String cursor = Requests.field(context, "bulk-cursor");
    return StreamEdit.NONE
        .withScope(new StreamEdit.Scope(List.of(), search))
        .withMode(mode(Requests.field(context, "bulk-mode")))
        .withKey(key.isEmpty() ? null : List.of(key))
        .withCursor(cursor.isEmpty() ? null : cursor);
  }

  /** A stream that a sync has merely discovered meanwhile makes no difference to it. */
  public static String version(StreamPicker.Draft draft) {
    return FormVersion.of(
        new TreeMap<>(draft.saved())
            .values().stream()
                .filter(stream -> stream.on() || !stream.privacy().isEmpty())
                .map(stream -> List.of(stream.id(), stream.choices()))
                .toList());
  }

  public String url() {
    return Link.toConnection(connection) + "/streams";
  }

  public List<StreamChoice> inView() {
    return draft.streams().stream().filter(this::shows).toList();
  }

  public boolean shows(StreamChoice stream) {
    return StreamRules.matches(stream, search);
  }

  public List<StreamChoice> tickedInView() {
    return inView().stream().filter(StreamChoice::on).toList();
  }

  public long ticked() {
    return draft.streams().stream().filter(StreamChoice::on).count();
  }

  /** Why it cannot be saved; empty if it can. */
  public String missing() {
    if (ticked() == 0) {
      return "Tick at least one stream. To stop syncing, choose Manual only or remove the connection.";
    }
    List<String> lacks = StreamRules.lacks(draft.streams());
    return lacks.isEmpty() ? "" : Words.and(lacks) + ".";
  }

  public Map<String, String> bulkModes() {
    return counted(
        stream -> modes(stream).keySet().stream(), slug -> Labels.mode(requireNonNull(mode(slug))));
  }

  public Map<String, String> bulkColumns() {
    return counted(stream -> draft.columnsOf(stream).stream(), name -> name);
  }

  public Map<String, String> bulkCursors() {
    return counted(
        stream -> draft.columnsOf(stream).stream().filter(stream.info()::canBeCursor),
        name -> name);
  }

  public static Map<String, String> keyChecks(StreamChoice stream) {
    Map<String, String> options = new LinkedHashMap<>();
    options.put(KeyCheck.AUTO, "at every sync if cheap, else daily");
    options.put(KeyCheck.ALWAYS, "at every sync");
    Stream.of("15m", "1h", "6h", "1d", "7d", stream.keyCheck())
        .forEach(interval -> options.putIfAbsent(interval, "every " + interval));
    return options;
  }

  public static Map<String, String> modes(StreamChoice stream) {
    Map<String, String> options = new LinkedHashMap<>();
    stream.info().modes().forEach(mode -> options.put(Slugs.of(mode), Labels.mode(mode)));
    if (stream.info().is(StreamInfo.Trait.LOG_NOT_SET_UP)) {
      options.remove(Slugs.of(Mode.LOG));
    }
    options.putIfAbsent(Slugs.of(stream.mode()), Labels.mode(stream.mode()));
    return options;
  }

  /** The columns that can still be excluded or hashed. */
  public Map<String, String> openColumns(StreamChoice stream) {
    Map<String, String> options = new LinkedHashMap<>(Map.of("", "choose…"));
    draft.columnsOf(stream).stream()
        .filter(name -> stream.privacy().of(name) == Treatment.INCLUDE)
        .forEach(name -> options.put(name, name));
    return options;
  }

  public Map<String, String> cursors(StreamChoice stream) {
    Map<String, String> options = new LinkedHashMap<>();
    String suggested = stream.info().cursor();
    if (!stream.mode().needsCursor() || suggested == null) {
      options.put("", stream.mode().needsCursor() ? "choose…" : "none");
    }
    Stream.concat(
            draft.columnsOf(stream).stream()
                .filter(name -> StreamRules.fits(stream.info(), stream.mode(), name)),
            Stream.ofNullable(stream.cursorInUse()))
        .forEach(name -> options.put(name, name.equals(suggested) ? name + " (suggested)" : name));
    return options;
  }

  /** Each column alone, and then each added to the key so far, which builds one of several. */
  public Map<String, String> keys(StreamChoice stream) {
    List<String> now = stream.keyInUse();
    Map<String, String> options = new LinkedHashMap<>();
    options.put("", stream.mode().needsKey() ? "choose…" : "none");
    draft.columnsOf(stream).forEach(name -> options.put(value(List.of(name)), name));
    if (!now.isEmpty()) {
      options.put(value(now), String.join(" + ", now));
      draft.columnsOf(stream).stream()
          .filter(name -> !now.contains(name))
          .map(name -> Stream.concat(now.stream(), Stream.of(name)).toList())
          .forEach(longer -> options.put(value(longer), String.join(" + ", longer)));
    }
    return options;
  }

  /** A key as one form value. */
  public static String value(List<String> key) {
    return key.stream()
        .map(name -> name.replace("%", "%25").replace(",", "%2C"))
        .collect(joining(","));
  }

  private static List<String> key(String value) {
    return value.isEmpty()
        ? List.of()
        : Stream.of(value.split(","))
            .map(name -> name.replace("%2C", ",").replace("%25", "%"))
            .toList();
  }

  private static List<String> typedKey(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip());
  }

  private static @Nullable Mode mode(String slug) {
    return slug.isEmpty() ? null : Slugs.parse(Mode.class, slug, "mode");
  }

  /** What the ticked streams in view have, the most common first. */
  private Map<String, String> counted(
      Function<StreamChoice, Stream<String>> values, UnaryOperator<String> label) {
    List<StreamChoice> streams = tickedInView();
    Map<String, Integer> counts = new LinkedHashMap<>();
    streams.stream().flatMap(values).forEach(value -> counts.merge(value, 1, Integer::sum));
    Map<String, String> options = new LinkedHashMap<>(Map.of("", KEEP));
    counts.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .forEach(
            each ->
                options.put(
                    each.getKey(),
                    "%s (%d of %d)"
                        .formatted(label.apply(each.getKey()), each.getValue(), streams.size())));
    return options;
  }
}
