package dev.rowkeep.engine.read.xml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What all the elements or attributes of one name at one path of a document have shown. */
final class XmlOutline {
  final @Nullable XmlOutline parent;
  final String name;
  final String prefix;
  final String namespace;
  final boolean isAttribute;

  /** The names from the root down, with / between them and no prefixes. */
  final String path;

  /** Its attributes and inner elements, as they first appeared. */
  final List<XmlOutline> parts = new ArrayList<>();

  long count;
  boolean repeats;
  boolean hasText;

  /** Whether one of them had both text and elements. */
  boolean isMixed;

  /** How the present pass reads it, once that has been looked up. */
  XmlRecords.@Nullable Target target;

  private final Map<String, List<XmlOutline>> byName = new HashMap<>();
  private long lastParent;

  /** The document, whose one part is the root element. */
  XmlOutline() {
    this(null, "", "", "", false);
  }

  private XmlOutline(
      @Nullable XmlOutline parent,
      String name,
      String prefix,
      String namespace,
      boolean isAttribute) {
    this.parent = parent;
    this.name = name;
    this.prefix = prefix;
    this.namespace = namespace;
    this.isAttribute = isAttribute;
    this.path = parent == null || parent.parent == null ? name : parent.path + "/" + name;
    this.count = parent == null ? 1 : 0;
  }

  /** Counts one more of its parts. */
  XmlOutline meet(String partName, String partPrefix, String partNamespace, boolean attribute) {
    XmlOutline part = part(partName, partPrefix, partNamespace, attribute);
    part.count++;
    part.repeats |= part.lastParent == count;
    part.lastParent = count;
    return part;
  }

  private XmlOutline part(
      String partName, String partPrefix, String partNamespace, boolean attribute) {
    List<XmlOutline> namesakes = byName.computeIfAbsent(partName, any -> new ArrayList<>(1));
    for (XmlOutline known : namesakes) {
      if (known.isAttribute == attribute
          && (known.prefix.equals(partPrefix) || known.namespace.equals(partNamespace))) {
        return known;
      }
    }
    XmlOutline part = new XmlOutline(this, partName, partPrefix, partNamespace, attribute);
    namesakes.add(part);
    parts.add(part);
    return part;
  }

  List<XmlOutline> elements() {
    return parts.stream().filter(part -> !part.isAttribute).toList();
  }

  /** All the elements inside it, at any depth. */
  Stream<XmlOutline> inner() {
    return elements().stream().flatMap(part -> Stream.concat(Stream.of(part), part.inner()));
  }

  /** How many elements and attributes it stands for, with all inside them. */
  long weight() {
    return count + parts.stream().mapToLong(XmlOutline::weight).sum();
  }

  /** Its name in lower case and without marks, to compare with words. */
  String word() {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_.]", "");
  }

  /** A name that no other part of its parent has. */
  String fullName() {
    return (isAttribute ? "@" : "") + (prefix.isEmpty() ? "" : prefix + ":") + name;
  }

  /** Whether its name alone is also another's. An element need not give way to an attribute. */
  boolean clashes() {
    return parent != null
        && parent.byName.getOrDefault(name, List.of()).stream()
            .anyMatch(other -> !other.equals(this) && (isAttribute || !other.isAttribute));
  }
}
