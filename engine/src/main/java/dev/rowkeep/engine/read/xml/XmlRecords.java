package dev.rowkeep.engine.read.xml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.rowkeep.engine.read.json.RecordSpool;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.read.xml.XmlWalk.Step;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the records of one pass into rows, which are flattened as those of JSON are. */
final class XmlRecords implements AutoCloseable {
  /** The name of an element's own text, where it stands among named fields. */
  private static final String OWN_TEXT = "value";

  private static final String OWN_TEXT_IF_TAKEN = "#text";

  /** How the elements or attributes at one path are read; {@code path} is empty for records. */
  static final class Target {
    final String name;
    final String path;
    final boolean isList;
    final boolean isMarkup;
    RecordSpool.@Nullable Node column;

    Target(String name, String path, XmlLayout layout) {
      this.name = name;
      this.path = path;
      this.isList = layout.lists().contains(path);
      this.isMarkup = layout.markup().contains(path);
    }
  }

  private final XmlWalk walk;
  private final XmlLayout layout;
  private final Limits limits;
  private final JsonFactory json = new JsonFactory();
  private final RecordSpool spool;
  private final Map<RecordSpool.Node, List<Object>> lists = new LinkedHashMap<>();
  private long characters;
  private boolean linksToNextPage;

  XmlRecords(XmlWalk walk, XmlLayout layout, ReadContext reading) {
    this.walk = walk;
    this.layout = layout;
    this.limits = reading.limits();
    this.spool = new RecordSpool(json, reading, Set.of());
  }

  void readAll() {
    Target whole = new Target("", "", layout);
    for (Step step; (step = walk.next()) != Step.DONE; ) {
      if (step == Step.START && layout.records().contains(walk.element().path)) {
        readRecord(whole);
      } else if (step == Step.START && walk.element().name.equals("link")) {
        for (int i = 0; i < walk.attributes().size(); i++) {
          linksToNextPage |= walk.value(i).equals("next");
        }
      }
    }
  }

  private void readRecord(Target whole) {
    XmlOutline element = walk.element();
    characters = 0;
    spool.startRecord();
    String own = readParts(whole, spool.root(), null);
    if (own != null) {
      boolean isTaken = element.parts.stream().anyMatch(part -> part.name.equals(OWN_TEXT));
      spool.setUntyped(spool.child(spool.root(), isTaken ? OWN_TEXT_IF_TAKEN : OWN_TEXT), own);
    }
    lists.forEach((column, items) -> spool.setJson(column, toJson(items)));
    lists.clear();
    spool.endRecord();
  }

  /**
   * Reads the element that has just started, and gives its own text. Its parts go into the columns
   * under {@code column} or, inside a list, into {@code object}.
   */
  private @Nullable String readParts(
      Target target, RecordSpool.@Nullable Node column, @Nullable Map<String, Object> object) {
    for (int i = 0; i < walk.attributes().size(); i++) {
      Target attribute = target(walk.attributes().get(i), target);
      String value = filled(spend(walk.value(i)));
      if (column != null) {
        spool.setUntyped(column(attribute, column), value);
      } else if (object != null) {
        object.put(attribute.name, value);
      }
    }
    if (target.isMarkup) {
      return readMarkup();
    }
    String text = "";
    StringBuilder more = null;
    for (Step step; (step = walk.next()) != Step.END; ) {
      if (step == Step.START) {
        Target part = target(walk.element(), target);
        if (column != null) {
          readField(part, column(part, column));
        } else if (object != null) {
          readMember(part, object);
        }
      } else if (walk.hasText() && text.isEmpty()) {
        text = spend(walk.text());
      } else if (walk.hasText()) {
        more = (more == null ? new StringBuilder(text) : more).append(spend(walk.text()));
      }
    }
    return filled(more == null ? text : more.toString());
  }

  private void readField(Target field, RecordSpool.Node column) {
    if (field.isList) {
      // Its column takes its place now, though its cell is known only at the record's end.
      spool.place(column);
      addItem(lists.computeIfAbsent(column, any -> new ArrayList<>()), field);
      return;
    }
    XmlOutline element = walk.element();
    if (!walk.attributes().isEmpty() && element.count == 1) {
      spool.place(column);
    }
    long before = characters;
    String text = readParts(field, column, null);
    // An element that only holds others is no cell, as an object in JSON is none.
    if (text != null || characters == before) {
      spool.setUntyped(column, text);
    }
  }

  private void readMember(Target member, Map<String, Object> object) {
    if (!member.isList) {
      object.put(member.name, readValue(member));
    } else if (object.computeIfAbsent(member.name, any -> new Items()) instanceof Items items) {
      addItem(items.all, member);
    } else {
      // A clash that this pass did not know of; the next one will.
      readValue(member);
    }
  }

  /** A list inside an item of another. */
  private static final class Items {
    final List<Object> all = new ArrayList<>();
  }

  /** Exports pad their lists with empty elements. */
  private void addItem(List<Object> items, Target item) {
    Object value = readValue(item);
    if (value != null) {
      items.add(value);
    }
  }

  private @Nullable Object readValue(Target target) {
    Map<String, Object> object = new LinkedHashMap<>();
    String text = readParts(target, null, object);
    spend(target.name);
    if (text != null && !object.isEmpty()) {
      object.put(object.containsKey(OWN_TEXT) ? OWN_TEXT_IF_TAKEN : OWN_TEXT, text);
    }
    return object.isEmpty() ? text : object;
  }

  /** The element's content with its tags. Without any tag it is plain text. */
  private @Nullable String readMarkup() {
    StringBuilder plain = new StringBuilder();
    StringBuilder markup = new StringBuilder();
    boolean hasTags = false;
    Step last = Step.TEXT;
    for (int depth = 0; depth >= 0; ) {
      XmlOutline open = walk.element();
      Step step = walk.next();
      if (step == Step.START) {
        depth++;
        hasTags = true;
        markup.append('<').append(spend(walk.element().name));
        for (int i = 0; i < walk.attributes().size(); i++) {
          String value = escape(spend(walk.value(i))).replace("\"", "&quot;");
          markup.append(" %s=\"%s\"".formatted(spend(walk.attributes().get(i).name), value));
        }
        markup.append('>');
      } else if (step == Step.TEXT) {
        plain.append(walk.text());
        markup.append(escape(spend(walk.text())));
      } else if (--depth >= 0 && last == Step.START) {
        markup.insert(markup.length() - 1, '/');
      } else if (depth >= 0) {
        markup.append("</").append(open.name).append('>');
      }
      last = step;
    }
    return filled((hasTags ? markup : plain).toString());
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }

  private static @Nullable String filled(String text) {
    String trimmed = text.trim();
    return trimmed.isEmpty() ? null : trimmed;
  }

  /** Counts what is held for this record against the limit on a row's size. */
  private String spend(String text) {
    characters += text.length() + 1;
    if (limits.isRowTooLarge(characters)) {
      throw limits.rowTooLarge("in record " + (spool.count() + 1));
    }
    return text;
  }

  private Target target(XmlOutline part, Target outer) {
    if (part.target == null) {
      String name = layout.nameOf(part, outer.path);
      part.target = new Target(name, XmlLayout.join(outer.path, name), layout);
    }
    return part.target;
  }

  private RecordSpool.Node column(Target field, RecordSpool.Node outer) {
    if (field.column == null) {
      field.column = spool.child(outer, field.name);
    }
    return field.column;
  }

  private @Nullable String toJson(List<Object> items) {
    if (items.isEmpty()) {
      return null;
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator out = json.createGenerator(text)) {
      write(items, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value instanceof Items items) {
      write(items.all, out);
    } else if (value instanceof List<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> object) {
      out.writeStartObject();
      for (Map.Entry<?, ?> member : object.entrySet()) {
        out.writeFieldName(String.valueOf(member.getKey()));
        write(member.getValue(), out);
      }
      out.writeEndObject();
    } else {
      out.writeString(Objects.toString(value, null));
    }
  }

  /** Whether, outside its records, it has the link by which a feed names its next page. */
  boolean linksToNextPage() {
    return linksToNextPage;
  }

  Loaded load(TextTable table, String dialect) {
    return spool.load(table, dialect);
  }

  @Override
  public void close() {
    spool.close();
  }
}
