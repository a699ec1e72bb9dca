package dev.rowkeep.engine.read.xlsx;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.read.sheet.NumberStyles;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** An open .xlsx file: its sheets, and the parts that they share. */
public final class Workbook implements AutoCloseable {
  /** One part's reference to another part or to an address, with its type's last word. */
  record Relation(String type, String target) {}

  private final ZipFile zip;
  private final Limits limits;
  private final Map<String, ZipEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, String> sheetParts = new LinkedHashMap<>();
  private final Map<String, Relation> shared = new HashMap<>();
  private boolean countsFrom1904;

  public Workbook(Path file, Limits limits) {
    this.limits = limits;
    try {
      this.zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
    } catch (ZipException e) {
      throw XmlPart.damaged(e);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
    try {
      readContents();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void readContents() {
    long size = 0;
    for (ZipEntry entry : Collections.list(zip.entries())) {
      entries.put(entry.getName().replace('\\', '/'), entry);
      size += entry.getName().endsWith(".xml") ? Math.max(0, entry.getSize()) : 0;
      limits.checkUnpacked(size);
    }
    String main = target(relations(""), "officeDocument").orElse("");
    if (main.endsWith(".xml")) {
      shared.putAll(relations(main));
      readSheetList(main);
    }
    if (sheetParts.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "The file is a zip archive, but not an .xlsx workbook.",
          "Unpack it, or save the data as CSV, JSON or .xlsx.");
    }
  }

  private void readSheetList(String main) {
    try (XmlPart xml = open(main)) {
      while (xml.next()) {
        Relation part = xml.is("sheet") ? shared.get(xml.attribute("id")) : null;
        if (part != null && part.type().equals("worksheet")) {
          xml.hold(xml.attribute("name").length());
          String name = XmlPart.unescape(xml.attribute("name"));
          // Names that an export has cut may be alike, and neither sheet may hide the other.
          String place = sheetParts.containsKey(name) ? " (" + (sheetParts.size() + 1) + ")" : "";
          sheetParts.put(name + place, part.target());
        } else if (xml.is("workbookPr")) {
          countsFrom1904 |= Set.of("1", "true").contains(xml.attribute("date1904"));
        }
      }
    }
  }

  /** A part's references by their ids, with the names of other parts made absolute. */
  Map<String, Relation> relations(String part) {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
    Map<String, Relation> relations = new HashMap<>();
    if (!entries.containsKey(list)) {
      return relations;
    }
    try (XmlPart xml = open(list)) {
      while (xml.next()) {
        String target = xml.attribute("Target");
        if (!xml.attribute("TargetMode").equals("External")) {
          target = target.startsWith("/") ? target.substring(1) : folder + target;
          target = target.replaceAll("(?<![^/])(?:[^/]++/\\.\\./|\\./)", "");
        }
        String id = xml.attribute("Id");
        String type = xml.attribute("Type");
        type = type.substring(type.lastIndexOf('/') + 1);
        xml.hold(id.length() + type.length() + target.length());
        relations.put(id, new Relation(type, target));
      }
    }
    return relations;
  }

  private Optional<String> target(Map<String, Relation> relations, String type) {
    return targets(relations, type).findFirst();
  }

  /** The parts of one type that are referred to and there. */
  Stream<String> targets(Map<String, Relation> relations, String type) {
    return relations.values().stream()
        .filter(relation -> relation.type().equals(type) && entries.containsKey(relation.target()))
        .map(Relation::target)
        .distinct();
  }

  XmlPart open(String part) {
    ZipEntry entry = entries.get(part);
    if (entry == null) {
      throw XmlPart.damaged(null);
    }
    try {
      InputStream in = zip.getInputStream(entry);
      return new XmlPart(
          entry.getSize() > ReadAheadStream.BLOCK_BYTES ? new ReadAheadStream(in) : in, limits);
    } catch (IOException e) {
      throw XmlPart.damaged(e);
    }
  }

  List<String> allSheets() {
    return List.copyOf(sheetParts.keySet());
  }

  /** The names of the sheets that hold anything; if none does, the first sheet's. */
  public List<String> sheets() {
    List<String> names = allSheets();
    List<String> filled = names.stream().filter(name -> hasCells(sheetPart(name))).toList();
    return filled.isEmpty() ? names.subList(0, 1) : filled;
  }

  boolean hasCells(String part) {
    try (XmlPart xml = open(part)) {
      while (xml.next()) {
        if (xml.is("v") || xml.is("is")) {
          return true;
        }
      }
      return false;
    }
  }

  /** The sheet that a stream stands for. A text file's stream follows it into a workbook. */
  String sheetFor(String stream) {
    if (sheetParts.containsKey(stream)) {
      return stream;
    }
    List<String> sheets = sheets();
    if (stream.equals(StreamInfo.LONE) && sheets.size() == 1) {
      return sheets.get(0);
    }
    throw new RowkeepException(
            ErrorCode.STREAM_GONE,
            "The workbook has no sheet called '%s'. It has: %s."
                .formatted(stream, String.join(", ", sheets)),
            "Give the sheet its name back, or choose another stream.")
        .with(Remedy.to(Action.SHOW_STREAMS));
  }

  String sheetPart(String sheet) {
    return requireNonNull(sheetParts.get(sheet));
  }

  SharedStrings strings(ReadContext reading) {
    Optional<String> part = target(shared, "sharedStrings");
    if (part.isEmpty()) {
      return SharedStrings.none();
    }
    try (XmlPart xml = open(part.get())) {
      return SharedStrings.read(xml, reading);
    }
  }

  NumberStyles styles() {
    NumberStyles styles = new NumberStyles(countsFrom1904);
    Optional<String> part = target(shared, "styles");
    if (part.isPresent()) {
      try (XmlPart xml = open(part.get())) {
        readStyles(xml, styles);
      }
    }
    return styles;
  }

  private static void readStyles(XmlPart xml, NumberStyles styles) {
    while (xml.next()) {
      if (xml.is("numFmt")) {
        String code = xml.attribute("formatCode");
        xml.hold(code.length());
        styles.define(xml.number("numFmtId", 0), code);
      } else if (xml.is("cellXfs")) {
        int depth = xml.depth();
        while (xml.nextWithin(depth)) {
          if (xml.is("xf")) {
            xml.hold(0);
            styles.addStyle(xml.number("numFmtId", 0));
          }
        }
      }
    }
  }

  @Override
  public void close() {
    try {
      zip.close();
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }
}
