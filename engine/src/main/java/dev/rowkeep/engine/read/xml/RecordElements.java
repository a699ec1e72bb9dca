package dev.rowkeep.engine.read.xml;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.XMLConstants;

/** Finds the elements of a document that are its records, or asks which they are. */
final class RecordElements {
  private static final int MOST_NAMED = 6;
  private static final Map<String, String> OF_STANDARDS =
      Map.of(
          "rss", "rss/channel/item",
          "feed", "feed/entry",
          "RDF", "RDF/item",
          "urlset", "urlset/url",
          "sitemapindex", "sitemapindex/sitemap");
  private static final Pattern ERROR =
      Pattern.compile("errors?|fault|.*exception(report)?|error(response|message|code)");

  /** The names of what says something of the document, and is no record or field of one. */
  private static final Pattern ABOUT =
      Pattern.compile(
          "head(er)?|meta(data)?|links?|columns?|warnings?|errors?|paging|pagination|status(code)?"
              + "|success|ack|version|requestid|timestamp|date|(export|generat|creat).*(ed|at|on|date|time)"
              + "|generator|.*count|total(results|records|pages|items)?|page(size)?|offset|limit");

  private static final Pattern IDENTIFIES = Pattern.compile(".*(id|number)|sku|no|nr|code|key");

  private final XmlOutline document;
  private final XmlOutline root;

  RecordElements(XmlOutline document) {
    this.document = document;
    this.root = document.parts.get(0);
  }

  /**
   * Those at a path that a user gave. It may leave out the first steps and the prefixes, have dots
   * or slashes between steps, and end in *.
   */
  List<XmlOutline> at(String given) {
    String steps =
        given.strip().replaceAll("^[$./]+|/$|[\\w-]+:", "").replace('.', '/').replace("//", "/");
    List<XmlOutline> found = steps.isEmpty() ? List.of(root) : endingIn(steps);
    if (found.isEmpty()) {
      int last = steps.lastIndexOf('/');
      return noneIn(last < 0 ? emptyLists(steps) : endingIn(steps.substring(0, last)), given);
    }
    // In JSON the path names the list, so people give that here too.
    List<XmlOutline> inside = found.get(0).elements();
    boolean isTheList =
        found.size() == 1
            && found.get(0).count == 1
            && inside.size() == 1
            && (isListItem(inside.get(0)) || (inside.get(0).repeats && !hasId(found.get(0))));
    return isTheList
        ? inside
        : found.stream()
            .filter(
                e ->
                    isFilled(e)
                        && found.stream().noneMatch(outer -> e.path.startsWith(outer.path + "/")))
            .toList();
  }

  /** An empty list is no record. */
  private boolean isFilled(XmlOutline element) {
    return element.hasText || element.repeats || !element.parts.isEmpty();
  }

  private List<XmlOutline> endingIn(String steps) {
    boolean isAny = steps.endsWith("*");
    String end = "/" + steps.replaceFirst("/?\\*$", "");
    List<XmlOutline> found =
        end.equals("/")
            ? List.of(root)
            : document.inner().filter(e -> ("/" + e.path.replace('.', '/')).endsWith(end)).toList();
    return isAny ? found.stream().flatMap(list -> list.elements().stream()).toList() : found;
  }

  private List<XmlOutline> emptyLists(String item) {
    String standard = OF_STANDARDS.getOrDefault(root.name, "");
    return standard.endsWith("/" + item) || root.elements().isEmpty()
        ? List.of(root)
        : document
            .inner()
            .filter(list -> isListOf(list.word(), item.toLowerCase(Locale.ROOT)))
            .toList();
  }

  /** Those where an earlier read found them, so that one record or none reads as many do. */
  List<XmlOutline> asBefore(String path) {
    List<XmlOutline> found = exactlyAt(path);
    if (!found.isEmpty()) {
      return found;
    }
    return ofStandard().orElseGet(() -> noneIn(exactlyAt(path.replaceFirst("/?[^/]*$", "")), path));
  }

  private List<XmlOutline> exactlyAt(String path) {
    return document.inner().filter(element -> element.path.equals(path)).toList();
  }

  /** No records, if their list is there and has nothing in their place. */
  private List<XmlOutline> noneIn(List<XmlOutline> lists, String path) {
    refuseError();
    if (lists.isEmpty() || (!isStandard() && lists.stream().anyMatch(this::holdsOtherRecords))) {
      throw ask("The XML has no records at '" + path + "'.", choices());
    }
    return List.of();
  }

  private boolean holdsOtherRecords(XmlOutline list) {
    return content(list).stream().anyMatch(other -> !other.parts.isEmpty() || isMessage(other));
  }

  private boolean isStandard() {
    return OF_STANDARDS.containsKey(root.name)
        && (!root.name.equals("feed") || root.namespace.matches("(?i).*atom.*"));
  }

  private Optional<List<XmlOutline>> ofStandard() {
    List<XmlOutline> found = exactlyAt(OF_STANDARDS.getOrDefault(root.name, ""));
    // An Atom feed's authors and categories repeat too, but are smaller than any record.
    boolean isEmpty =
        isStandard()
            && !root.name.equals("RDF")
            && lists(root).stream()
                .noneMatch(
                    other ->
                        other.elements().stream()
                            .anyMatch(e -> IDENTIFIES.matcher(e.word()).matches()));
    return !found.isEmpty() || isEmpty ? Optional.of(found) : Optional.empty();
  }

  List<XmlOutline> find() {
    return ofStandard().orElseGet(this::findByShape);
  }

  private List<XmlOutline> findByShape() {
    List<XmlOutline> lists = lists(root);
    if (lists.isEmpty()) {
      refuseError();
      return lone();
    }
    if (lists.size() > 1) {
      throw ask("The XML has several kinds of record.", paths(lists.stream()));
    }
    XmlOutline records = lists.get(0);
    XmlOutline list = requireNonNull(records.parent);
    long all = content(root).stream().mapToLong(XmlOutline::weight).sum();
    if (isError(root) || isError(records) || 3 * records.weight() < all) {
      refuseError();
      throw unclear();
    }
    if (content(list).stream().anyMatch(other -> isAlike(other, records))) {
      throw ask(
          "The XML has records under several names.", List.of(list.path + "/*", records.path));
    }
    for (XmlOutline outer = list; !outer.equals(document); outer = requireNonNull(outer.parent)) {
      if (mayBeRecord(outer)) {
        throw ask(
            "The XML's one '%s' may be a record, or may hold the records.".formatted(outer.name),
            List.of(outer.path, records.path));
      }
    }
    return lists;
  }

  /** Whether it has fields of its own, which rows of what is inside it would lose. */
  private boolean mayBeRecord(XmlOutline outer) {
    if (outer.equals(root)) {
      // A root often has facts about its export, so only an id of its own counts.
      String ownId = "id|sku|" + Pattern.quote(root.word()) + "(id|no|number)";
      return root.elements().stream().anyMatch(e -> isPlainField(e) && e.word().matches(ownId));
    }
    return hasId(outer)
        || outer.parts.stream().anyMatch(part -> part.isAttribute && part.word().equals("name"))
        || content(outer).stream().anyMatch(RecordElements::isPlainField);
  }

  /** The outermost elements that repeat, or that stand in a list named after them. */
  private List<XmlOutline> lists(XmlOutline outer) {
    List<XmlOutline> found = new ArrayList<>();
    List<XmlOutline> content = content(outer);
    for (XmlOutline element : content) {
      if (element.repeats || isListItem(element)) {
        found.add(element);
      } else {
        found.addAll(lists(element));
      }
    }
    // Plain values beside anything else are a field with several values.
    found.removeIf(element -> element.parts.isEmpty() && content.size() > 1);
    return found;
  }

  /** Its elements, less those that describe the document. */
  private static List<XmlOutline> content(XmlOutline outer) {
    return outer.elements().stream()
        .filter(element -> !element.namespace.equals(XMLConstants.W3C_XML_SCHEMA_NS_URI))
        .filter(element -> !isAbout(element, outer))
        .toList();
  }

  private static boolean isAbout(XmlOutline element, XmlOutline outer) {
    boolean isAll = outer.elements().size() == 1 && (element.repeats || isListItem(element));
    boolean isRecord = element.repeats && !element.elements().isEmpty();
    return !isAll
        && !isRecord
        && !element.word().endsWith("account")
        && ABOUT.matcher(element.word()).matches();
  }

  /** With nothing repeated, the one record is what the wrappers around it lead to. */
  private List<XmlOutline> lone() {
    XmlOutline element = root;
    List<XmlOutline> content = content(element);
    while (content.size() == 1
        && !isPlainField(content.get(0))
        && (element.equals(root) || !hasId(element))) {
      if (!element.equals(root) && element.elements().size() > 1 && !isEmptyList(content.get(0))) {
        // It may be a wrapper, or a record with fields of its own.
        throw unclear();
      }
      element = content.get(0);
      content = content(element);
    }
    if (isEmptyList(element)) {
      return List.of();
    }
    boolean hasFields =
        element.elements().isEmpty()
            || hasId(element)
            || element.elements().stream().anyMatch(RecordElements::isPlainField);
    if (element.equals(root)
        || !hasFields
        || element.parts.stream().allMatch(RecordElements::isMessage)) {
      throw unclear();
    }
    return List.of(element);
  }

  /** A reply such as {@code <result><message>Busy</message></result>} must not pass for data. */
  private static boolean isMessage(XmlOutline field) {
    return field.word().matches("message|msg|code|reason|status");
  }

  private static boolean isEmptyList(XmlOutline element) {
    return !element.hasText
        && element.elements().isEmpty()
        && (element.word().endsWith("s")
            || element.parts.stream().allMatch(part -> ABOUT.matcher(part.word()).matches()));
  }

  private static boolean isPlainField(XmlOutline element) {
    return element.hasText && element.elements().isEmpty() && !element.repeats;
  }

  private static boolean hasId(XmlOutline element) {
    return element.parts.stream()
        .anyMatch(part -> part.isAttribute && IDENTIFIES.matcher(part.word()).matches());
  }

  private static boolean isAlike(XmlOutline other, XmlOutline records) {
    List<String> fields = records.parts.stream().map(field -> field.name).toList();
    long shared = other.parts.stream().filter(field -> fields.contains(field.name)).count();
    return !other.equals(records)
        && 2 * shared > Math.min(other.parts.size(), fields.size())
        && shared > 1;
  }

  private static boolean isListItem(XmlOutline element) {
    return isListOf(requireNonNull(element.parent).word(), element.word());
  }

  private static boolean isListOf(String list, String item) {
    return Stream.of("s", "es", "list", "liste", "set", "collection", "n", "en", "e")
            .anyMatch(ending -> list.equals(item + ending))
        || list.equals(item.replaceFirst("y$", "") + "ies")
        || list.equals("arrayof" + item)
        || list.equals("listof" + item);
  }

  private static boolean isError(XmlOutline element) {
    return ERROR.matcher(element.word()).matches();
  }

  /** The reply's own words are left out, since they may repeat a token that was sent. */
  private void refuseError() {
    Stream<XmlOutline> nearTop = document.inner().filter(e -> e.path.split("/").length <= 3);
    if (nearTop.anyMatch(element -> isError(element) && isFilled(element))) {
      throw new RowkeepException(
              ErrorCode.BAD_FORMAT,
              "The XML reports an error in place of records.",
              "Open it to read the error, and check the address and the credentials. If it does"
                  + " hold the records, give their path.")
          .with(Remedy.set(ReadContext.RECORDS));
    }
  }

  private RowkeepException unclear() {
    return ask("It is not clear which elements of the XML are its records.", choices());
  }

  private List<String> choices() {
    return paths(
        document
            .inner()
            .filter(
                element -> element.repeats || !element.parts.isEmpty() || element.equals(root)));
  }

  private static List<String> paths(Stream<XmlOutline> elements) {
    return elements
        .sorted(
            Comparator.comparing((XmlOutline element) -> element.parts.isEmpty())
                .thenComparing(element -> !element.repeats)
                .thenComparing(element -> -element.weight()))
        .map(element -> element.path)
        .distinct()
        .limit(MOST_NAMED)
        .toList();
  }

  private static RowkeepException ask(String message, List<String> paths) {
    return new RowkeepException(
            ErrorCode.BAD_FORMAT,
            message,
            "Give one of these as the records' path: " + String.join(", ", paths) + ".")
        .with(
            paths.stream()
                .limit(3)
                .map(path -> Remedy.set(ReadContext.RECORDS, path))
                .toArray(Remedy[]::new));
  }
}
