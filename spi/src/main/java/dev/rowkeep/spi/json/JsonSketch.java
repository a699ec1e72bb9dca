package dev.rowkeep.spi.json;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.json.JsonTokens.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A JSON value of any size with only the start of each long list and object, which is enough to
 * find its records and to read what it says about them.
 *
 * @param text empty for null, a list or an object
 * @param place see {@link JsonTokens#place}
 */
public record JsonSketch(
    Kind kind, String text, int place, Map<String, JsonSketch> fields, List<JsonSketch> items) {
  public static final JsonSketch NULL = new JsonSketch(Kind.NULL, "", 0, Map.of(), List.of());

  static final int FEW_ITEMS = 4;

  /** Reads the next value. If that is a list, which may be all of a huge file, just its start. */
  public static JsonSketch read(JsonTokens tokens) throws IOException {
    return new Sketcher(tokens).value(tokens.next(), 0, 0, FEW_ITEMS);
  }

  public boolean is(Kind wanted) {
    return kind == wanted;
  }

  boolean isScalar() {
    return kind != Kind.OBJECT && kind != Kind.LIST;
  }

  /** Whether it is a list whose first item, nulls aside, is of this kind. */
  boolean isListOf(Kind wanted) {
    return first().is(wanted);
  }

  JsonSketch first() {
    return items.stream().filter(item -> !item.is(Kind.NULL)).findFirst().orElse(NULL);
  }

  JsonSketch field(String name) {
    return fields.getOrDefault(name, NULL);
  }

  /** The value at a dotted path, in which a digit may stand for an item of a list. */
  public Optional<JsonSketch> at(String path) {
    if (path.isEmpty()) {
      return Optional.of(this);
    }
    // Trying each dot lets a field's own name hold one.
    for (int end = 1; end <= path.length(); end++) {
      if (end == path.length() || path.charAt(end) == '.') {
        String rest = path.substring(Math.min(path.length(), end + 1));
        Optional<JsonSketch> found = step(path.substring(0, end)).flatMap(value -> value.at(rest));
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<JsonSketch> step(String name) {
    int index = name.length() == 1 ? Character.digit(name.charAt(0), 10) : -1;
    return Optional.ofNullable(
        index >= 0 && index < items.size() ? items.get(index) : fields.get(name));
  }

  /** GraphQL, Slack and others report failures in a reply that otherwise looks well. */
  public boolean reportsError() {
    return !field("errors").items.isEmpty()
        || !List.of("", "false", "0").contains(field("error").text)
        || !field("error").field("message").text.isEmpty()
        || (!fields.containsKey("id")
            && (field("ok").text.equals("false") || field("success").text.equals("false")));
  }

  private static final class Sketcher {
    private static final int MANY_ITEMS = 2000;
    private static final int MOST_FIELDS = 200;
    private static final int DEEPEST = 200;

    /** Facts about the records stand no deeper, so this much is read however large the rest is. */
    private static final int ALWAYS_READ = 2;

    private final JsonTokens tokens;
    private int budget = 200_000;

    Sketcher(JsonTokens tokens) {
      this.tokens = tokens;
    }

    /** {@code lists} counts the lists around the value. */
    JsonSketch value(Kind kind, int depth, int lists, int mostItems) throws IOException {
      budget--;
      if (kind == Kind.END) {
        throw new IOException("A field has no value.");
      }
      if (kind != Kind.OBJECT && kind != Kind.LIST) {
        return kind == Kind.NULL
            ? NULL
            : new JsonSketch(kind, tokens.text(), 0, Map.of(), List.of());
      }
      if (depth > DEEPEST) {
        throw new RowkeepException(
            ErrorCode.TOO_LARGE,
            "The JSON has more than " + DEEPEST + " levels of nesting.",
            "Have the origin send flatter records.");
      }
      int place = tokens.place();
      Map<String, JsonSketch> fields = new LinkedHashMap<>();
      List<JsonSketch> items = new ArrayList<>();
      boolean isWanted = lists < 2 && (budget > 0 || depth <= ALWAYS_READ);
      boolean ended =
          isWanted
              && (kind == Kind.OBJECT
                  ? readFields(fields, depth + 1, lists)
                  : readItems(items, depth + 1, lists + 1, mostItems));
      if (!ended && (depth > 0 || kind == Kind.OBJECT)) {
        tokens.leave(place);
      }
      return new JsonSketch(kind, "", place, fields, items);
    }

    private boolean readFields(Map<String, JsonSketch> fields, int depth, int lists)
        throws IOException {
      while (fields.size() < MOST_FIELDS) {
        if (tokens.next() == Kind.END) {
          return true;
        }
        String name = tokens.text();
        Kind kind = tokens.next();
        boolean isNeededWhole = kind == Kind.LIST && lists == 0 && FieldNames.listsFacts(name);
        fields.put(name, value(kind, depth, lists, isNeededWhole ? MANY_ITEMS : FEW_ITEMS));
      }
      return false;
    }

    private boolean readItems(List<JsonSketch> items, int depth, int lists, int most)
        throws IOException {
      while (items.size() < most) {
        Kind kind = tokens.next();
        if (kind == Kind.END) {
          return true;
        }
        items.add(value(kind, depth, lists, MANY_ITEMS));
      }
      return false;
    }
  }
}
