package dev.rowkeep.spi.json;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.json.JsonTokens.Kind;
import dev.rowkeep.spi.json.RecordsPlace.Form;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one rule that finds the records in JSON, be it a file or an API's page. */
public final class RecordsFinder {
  private static final String SETTING = "records";
  private static final int MOST_NAMED = 20;
  private static final Set<String> OF_A_NOTE =
      FieldNames.words("code text message level severity type detail description");

  private final JsonSketch root;
  private final boolean mayHaveHeader;
  private final List<Spot> lists = new ArrayList<>();
  private final List<Spot> keyed = new ArrayList<>();

  /**
   * A list, or an object of records.
   *
   * @param isAside whether it is, or stands under, something like {@code links} or {@code meta}
   * @param twins the path of an object of look-alikes, if it stands in one of them
   */
  private record Spot(
      String path,
      String name,
      JsonSketch value,
      JsonSketch holder,
      boolean isAside,
      @Nullable String twins) {
    boolean isUsual() {
      return FieldNames.holdsRecords(name);
    }

    boolean isEmpty() {
      return value.is(Kind.LIST) && value.items().isEmpty();
    }

    boolean holdsObjects() {
      return value.isListOf(Kind.OBJECT);
    }

    boolean describesColumns() {
      return FieldNames.holdsColumns(name) && RowNames.describesColumns(value);
    }

    boolean isInARecord() {
      return holder.fields().keySet().stream().anyMatch(FieldNames::isId);
    }

    /** Whether all beside it tells of the reply. */
    boolean isWrapped() {
      return holder.fields().keySet().stream()
          .allMatch(other -> other.equals(name) || FieldNames.isEnvelope(other));
    }
  }

  /** {@code mayHaveHeader} is false when the user has said that the first row is data. */
  public RecordsFinder(JsonSketch root, boolean mayHaveHeader) {
    this.root = root;
    this.mayHaveHeader = mayHaveHeader;
    collect(new Spot("", "", root, JsonSketch.NULL, false, null));
  }

  private void collect(Spot spot) {
    JsonSketch value = spot.value();
    String prefix = spot.path().isEmpty() ? "" : spot.path() + ".";
    String each = prefix + RecordsPlace.EACH_FIELD;
    if (value.is(Kind.LIST)) {
      lists.add(spot);
    } else if (!spot.isAside() && KeyedObjects.isKeyed(value)) {
      keyed.add(new Spot(each, spot.name(), value, spot.holder(), false, null));
    } else {
      value
          .fields()
          .forEach(
              (name, member) -> {
                if (!member.isScalar()) {
                  boolean isAside = spot.isAside() || FieldNames.isAside(name);
                  String twins = KeyedObjects.hasTwin(value, member) ? each : spot.twins();
                  collect(new Spot(prefix + name, name, member, value, isAside, twins));
                }
              });
    }
  }

  /** The records' one obvious place. Throws if there are several, or there is only an error. */
  public RecordsPlace find() {
    if (root.is(Kind.LIST)) {
      return besideFacts().orElseGet(() -> placeOf("", root, null));
    }
    List<Spot> likely = likely();
    boolean isFilled = likely.stream().anyMatch(spot -> !spot.isEmpty());
    if (!isFilled && isFailure()) {
      throw failure();
    }
    if (likely.size() > 1 && isFilled) {
      throw choose("The JSON has several lists of records: %s.", paths(likely.stream()));
    }
    Optional<RecordsPlace> found =
        likely.stream().findFirst().map(this::unlessInner).or(this::unlikely);
    RecordsPlace place = found.or(this::leftOut).orElseGet(this::whole);
    boolean isPlain =
        place.value().isListOf(Kind.OBJECT)
            || (lists.stream().noneMatch(spot -> spot.holdsObjects() && !isBesideRecords(spot))
                && (place.form() == Form.WHOLE
                    ? lists.stream().noneMatch(Spot::holdsObjects)
                    : place.value().is(Kind.LIST) && place.value().items().isEmpty()));
    return isPlain ? place : place.asNewReading();
  }

  private static boolean isBesideRecords(Spot spot) {
    return spot.isAside() && !spot.name().startsWith("include");
  }

  /** The records at a path that the user or an earlier page gave; empty if nothing is there. */
  public Optional<RecordsPlace> at(String written, @Nullable RecordsPlace earlier) {
    String path = RecordsPlace.steps(written);
    if (path.equals(RecordsPlace.EACH_FIELD) || path.endsWith("." + RecordsPlace.EACH_FIELD)) {
      // PHP writes an object with no fields as an empty list.
      return root.at(path.substring(0, Math.max(0, path.length() - 2)))
          .filter(value -> value.text().isEmpty() && value.items().isEmpty())
          .map(value -> new RecordsPlace(path, Form.FIELDS, value));
    }
    if (path.isEmpty() && root.is(Kind.OBJECT)) {
      return Optional.of(new RecordsPlace(path, Form.WHOLE, root));
    }
    return root.at(path)
        .filter(value -> value.is(Kind.LIST) || value.is(Kind.NULL))
        .map(value -> placeOf(path, value, earlier))
        .or(() -> lists.stream().anyMatch(Spot::holdsObjects) ? Optional.empty() : leftOut());
  }

  /** Such as {@code [facts, [records]]} and {@code [[records], total]}. */
  private Optional<RecordsPlace> besideFacts() {
    List<JsonSketch> items = root.items();
    if (items.size() != 2) {
      return Optional.empty();
    }
    for (int index = 0; index < 2; index++) {
      JsonSketch list = items.get(index);
      JsonSketch facts = items.get(1 - index);
      boolean isThere =
          list.is(Kind.NULL)
              ? facts.fields().size() > 2 && facts.field("total").text().equals("0")
              : list.isListOf(Kind.OBJECT) || (list.is(Kind.LIST) && list.items().isEmpty());
      if (isThere && (facts.is(Kind.OBJECT) || facts.is(Kind.NUMBER))) {
        return Optional.of(placeOf(String.valueOf(index), list, null).asNewReading());
      }
    }
    return Optional.empty();
  }

  private List<Spot> likely() {
    boolean hasColumns = lists.stream().anyMatch(Spot::describesColumns);
    Predicate<Spot> isTable = spot -> hasColumns && spot.value().isListOf(Kind.LIST);
    List<Spot> likely = new ArrayList<>();
    for (Spot spot : lists) {
      boolean isNamedSo = spot.isUsual() && (spot.isEmpty() || spot.value().isListOf(Kind.LIST));
      if (!spot.isAside() && (spot.holdsObjects() || isNamedSo || isTable.test(spot))) {
        likely.add(spot);
      }
    }
    keyed.stream().filter(Spot::isUsual).forEach(likely::add);
    if (likely.stream().anyMatch(spot -> spot.isUsual() ? !isCells(spot) : isTable.test(spot))) {
      likely.removeIf(spot -> spot.describesColumns() || spot.name().equals("messages"));
    }
    if (likely.stream().anyMatch(spot -> spot.isUsual() && spot.holdsObjects())) {
      likely.removeIf(spot -> !spot.holdsObjects() && !isTable.test(spot));
    }
    if (likely.size() > 1) {
      likely.removeIf(RecordsFinder::holdsNotes);
    }
    return likely;
  }

  /** Google's {@code {"c": […]}} and the like wrap a row's cells, and are no records. */
  private static boolean isCells(Spot spot) {
    JsonSketch first = spot.value().first();
    return first.fields().size() == 1
        && first.fields().values().stream().allMatch(value -> value.is(Kind.LIST));
  }

  private static boolean holdsNotes(Spot spot) {
    return spot.name().equals("messages")
        && OF_A_NOTE.containsAll(spot.value().first().fields().keySet());
  }

  private RecordsPlace unlessInner(Spot spot) {
    if (spot.describesColumns()
        && spot.name().startsWith("col")
        && spot.holder().fields().size() > 1) {
      return placeOf(
          lists.stream()
              .filter(other -> other.isEmpty() && !other.isAside())
              .findFirst()
              .orElseThrow(
                  () ->
                      choose(
                          "The JSON describes columns in %s, but has no rows.",
                          List.of(spot.path()))));
    }
    long ownFields = spot.holder().fields().values().stream().filter(JsonSketch::isScalar).count();
    boolean isMinor = spot.isInARecord() && ownFields > spot.value().first().fields().size();
    if (!spot.isUsual() && spot.holdsObjects() && (spot.twins() != null || isMinor)) {
      throw choose(
          "The JSON's only list seems to be a part of a record, so the records could be at: %s.",
          List.of(spot.twins() == null ? "$" : spot.twins(), spot.path()));
    }
    return placeOf(spot);
  }

  /** What may be the records where there is no list of objects. */
  private Optional<RecordsPlace> unlikely() {
    List<Predicate<Spot>> tests =
        List.of(
            spot ->
                spot.value().is(Kind.OBJECT)
                    && (spot.isWrapped()
                        || (!spot.isInARecord() && KeyedObjects.hasIdsForNames(spot.value()))),
            spot ->
                !spot.isAside()
                    && !spot.value().items().isEmpty()
                    && (spot.isWrapped() || (spot.isUsual() && !spot.isInARecord())),
            spot -> !spot.isAside() && spot.isEmpty() && !spot.isInARecord(),
            spot ->
                spot.holdsObjects()
                    && !spot.isInARecord()
                    && !spot.describesColumns()
                    && !spot.value().first().fields().containsKey("rel"));
    for (Predicate<Spot> test : tests) {
      List<Spot> found = Stream.concat(keyed.stream(), lists.stream()).filter(test).toList();
      if (found.size() > 1 && !found.get(0).isEmpty()) {
        throw choose("The JSON has several lists of records: %s.", paths(found.stream()));
      }
      if (!found.isEmpty()) {
        return Optional.of(placeOf(found.get(0)));
      }
    }
    return Optional.empty();
  }

  /** HAL and Google leave an empty list out, so that only the facts about it are left. */
  private Optional<RecordsPlace> leftOut() {
    RecordsPlace none = new RecordsPlace("", Form.ITEMS, JsonSketch.NULL);
    return PageFacts.of(Map.of(), root, none)
        .get(PageFacts.Role.TOTAL)
        .filter(total -> total.number() == 0 && root.fields().size() > 1 && !isFailure())
        .filter(total -> root.fields().keySet().stream().allMatch(FieldNames::isEnvelope))
        .map(total -> none);
  }

  private RecordsPlace whole() {
    if (root.fields().size() != 1
        && root.fields().values().stream().allMatch(value -> value.is(Kind.OBJECT))) {
      throw nothingAt(null);
    }
    return new RecordsPlace("", Form.WHOLE, root);
  }

  private RecordsPlace placeOf(Spot spot) {
    return spot.value().is(Kind.OBJECT)
        ? new RecordsPlace(spot.path(), Form.FIELDS, spot.value())
        : placeOf(spot.path(), spot.value(), null);
  }

  private RecordsPlace placeOf(String path, JsonSketch list, @Nullable RecordsPlace earlier) {
    if (!list.isListOf(Kind.LIST)) {
      return new RecordsPlace(path, Form.ITEMS, list);
    }
    String holder = path.substring(0, path.lastIndexOf('.') + 1);
    List<JsonSketch> described =
        lists.stream()
            .filter(Spot::describesColumns)
            .sorted(Comparator.comparing(spot -> !spot.path().equals(holder + spot.name())))
            .map(Spot::value)
            .toList();
    return RowNames.name(path, list, described, mayHaveHeader, earlier);
  }

  private boolean isFailure() {
    return Stream.of("error", "errors").anyMatch(name -> !root.field(name).fields().isEmpty())
        || root.reportsError()
        || (!root.field("message").text().isEmpty()
            && root.fields().entrySet().stream()
                .allMatch(f -> f.getValue().isScalar() && FieldNames.isEnvelope(f.getKey())));
  }

  /** The refusal of a document that has no list of records, at a given path or at all. */
  public RowkeepException nothingAt(@Nullable String path) {
    if (isFailure()) {
      return failure();
    }
    List<String> places =
        paths(
            Stream.concat(keyed.stream(), lists.stream())
                .sorted(Comparator.comparing(spot -> !spot.holdsObjects())));
    RowkeepException refusal =
        new RowkeepException(
            ErrorCode.BAD_FORMAT,
            "The JSON has no list of records%s. Its fields are: %s."
                .formatted(
                    path == null ? "" : " at '" + path + "'",
                    String.join(", ", root.fields().keySet().stream().limit(MOST_NAMED).toList())),
            places.isEmpty()
                ? "Check the address. If each field is a record, give * as the records' path."
                : "Give one of these as the records' path: " + String.join(", ", places) + ".");
    return refusal.with(
        Remedy.set(SETTING, places.isEmpty() ? RecordsPlace.EACH_FIELD : places.get(0)));
  }

  private static List<String> paths(Stream<Spot> spots) {
    return spots.limit(MOST_NAMED).map(spot -> spot.path().isEmpty() ? "$" : spot.path()).toList();
  }

  private static RowkeepException choose(String message, List<String> paths) {
    return new RowkeepException(
            ErrorCode.BAD_FORMAT,
            message.formatted(String.join(", ", paths)),
            "Give the path of the records that you want.")
        .with(
            paths.stream().limit(3).map(path -> Remedy.set(SETTING, path)).toArray(Remedy[]::new));
  }

  /** The reply's own words are left out, since they may repeat a token that was sent. */
  public static RowkeepException failure() {
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The JSON reports an error in place of records.",
        "Open the address to read the error, and check the credentials and parameters.");
  }
}
