package dev.rowkeep.engine.read.xml;

import dev.rowkeep.engine.read.staging.ReadContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * How a document becomes rows. A source remembers it, and later reads only add to it, so that its
 * columns do not depend on what today's records happen to hold.
 *
 * @param records the paths of the elements that are records
 * @param lists the fields that repeat
 * @param markup the fields whose inner elements are part of their text
 * @param prefixed the fields that keep their prefixes
 */
record XmlLayout(Set<String> records, Set<String> lists, Set<String> markup, Set<String> prefixed) {
  private static final String RECORDS = "XML records";
  private static final String LISTS = "XML lists";
  private static final String MARKUP = "XML markup";
  private static final String PREFIXED = "XML prefixes";
  private static final String XHTML = "http://www.w3.org/1999/xhtml";
  private static final Pattern PROSE = Pattern.compile("p|div|ul|ol|br|strong|em|h[1-6]");

  /** Throws if the outline does not show which elements are the records. */
  static XmlLayout of(XmlOutline document, ReadContext reading) {
    RecordElements finder = new RecordElements(document);
    Optional<String> given = reading.config().get(ReadContext.RECORDS);
    XmlLayout layout = recalled(reading.settled());
    List<XmlOutline> records =
        given.isPresent()
            ? finder.at(given.get())
            : layout.records.size() == 1
                ? finder.asBefore(layout.records.iterator().next())
                : finder.find();
    layout.records.clear();
    for (XmlOutline element : records) {
      layout.records.add(element.path);
      layout.learn(element, "");
    }
    return layout;
  }

  static XmlLayout recalled(Map<String, String> settled) {
    return new XmlLayout(
        names(settled, RECORDS),
        names(settled, LISTS),
        names(settled, MARKUP),
        names(settled, PREFIXED));
  }

  private static Set<String> names(Map<String, String> settled, String key) {
    String names = settled.get(key);
    return new TreeSet<>(names == null ? List.of() : List.of(names.split(", ")));
  }

  void add(XmlLayout other) {
    records.addAll(other.records);
    lists.addAll(other.lists);
    markup.addAll(other.markup);
    prefixed.addAll(other.prefixed);
  }

  void saveIn(Map<String, String> settled) {
    Map.of(RECORDS, records, LISTS, lists, MARKUP, markup, PREFIXED, prefixed)
        .forEach(
            (key, names) -> {
              if (!names.isEmpty()) {
                settled.put(key, String.join(", ", names));
              }
            });
  }

  private void learn(XmlOutline element, String path) {
    for (XmlOutline part : element.parts) {
      if (part.clashes() && !part.fullName().equals(part.name)) {
        prefixed.add(join(path, part.fullName()));
      }
      String field = join(path, nameOf(part, path));
      if (part.repeats) {
        lists.add(field);
      }
      if (part.isMixed || holdsProse(part)) {
        markup.add(field);
      }
      if (!markup.contains(field)) {
        learn(part, field);
      }
    }
  }

  private static boolean holdsProse(XmlOutline element) {
    List<XmlOutline> inside = element.elements();
    return !inside.isEmpty()
        && inside.stream()
            .allMatch(tag -> tag.namespace.equals(XHTML) || PROSE.matcher(tag.name).matches());
  }

  /** What a part of the field at this path is called. A record's own path is empty. */
  String nameOf(XmlOutline part, String path) {
    return prefixed.contains(join(path, part.fullName())) ? part.fullName() : part.name;
  }

  static String join(String path, String name) {
    return path.isEmpty() ? name : path + "." + name;
  }
}
