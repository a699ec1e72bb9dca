package dev.rowkeep.engine.read.xlsx;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.read.sheet.NumberStyles;
import dev.rowkeep.engine.read.sheet.Sheet;
import dev.rowkeep.engine.read.sheet.SheetFile;
import dev.rowkeep.engine.read.sheet.XmlPart;
import dev.rowkeep.engine.read.sheet.ZippedParts;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An open .xlsx file: its sheets, and the parts that they share. */
public final class Workbook implements SheetFile {
  /** One part's reference to another part or to an address, with its type's last word. */
  record Relation(String type, String target) {}

  private final ZippedParts parts;
  private final Map<String, String> sheetParts = new LinkedHashMap<>();
  private final Map<String, Relation> shared = new HashMap<>();
  private boolean countsFrom1904;

  public Workbook(Path file, Limits limits) {
    this.parts = new ZippedParts(file, limits);
    try {
      readContents();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void readContents() {
    Map<String, Relation> top = relations("");
    String main = target(top, "officeDocument").orElse("");
    if (main.endsWith(".xml")) {
      shared.putAll(relations(main));
      readSheetList(main);
    }
    if (top.values().stream().anyMatch(part -> part.target().endsWith("workbook.bin"))) {
      throw SheetFile.notRead("a binary Excel workbook (.xlsb)");
    }
    if (sheetParts.isEmpty()) {
      throw SheetFile.notRead("an Office document but not an .xlsx workbook");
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
    if (!parts.has(list)) {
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
        .filter(relation -> relation.type().equals(type) && parts.has(relation.target()))
        .map(Relation::target)
        .distinct();
  }

  XmlPart open(String part) {
    return parts.open(part);
  }

  @Override
  public String kind() {
    return "Excel";
  }

  @Override
  public List<String> allSheets() {
    return List.copyOf(sheetParts.keySet());
  }

  @Override
  public boolean hasCells(String sheet) {
    try (XmlPart xml = open(sheetPart(sheet))) {
      while (xml.next()) {
        if (xml.is("v") || xml.is("is")) {
          return true;
        }
      }
      return false;
    }
  }

  @Override
  public void fill(Sheet sheet, String name, ReadContext reading) {
    new SheetReader(this, sheet).scan(sheetPart(name), reading);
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
    parts.close();
  }
}
