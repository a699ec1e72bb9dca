package dev.rowkeep.engine.read.ods;

import dev.rowkeep.engine.read.sheet.Sheet;
import dev.rowkeep.engine.read.sheet.SheetFile;
import dev.rowkeep.engine.read.sheet.XmlPart;
import dev.rowkeep.engine.read.sheet.ZippedParts;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An OpenDocument workbook (.ods). One part holds all its sheets, and is read as a stream. */
public final class OdsBook implements SheetFile {
  private static final String CONTENT = "content.xml";
  private static final String STYLES = "styles.xml";
  private static final String MANIFEST = "META-INF/manifest.xml";

  /** Of a table in document-content, body and spreadsheet. */
  private static final int SHEET_DEPTH = 4;

  private final ZippedParts parts;

  /** Whether each sheet has cells, once they have all been listed. */
  private final Map<String, Boolean> filled = new LinkedHashMap<>();

  public OdsBook(Path file, Limits limits) {
    this.parts = new ZippedParts(file, limits);
    try (XmlPart xml = parts.open(MANIFEST)) {
      while (xml.next()) {
        if (xml.is("encryption-data")) {
          throw SheetFile.encrypted();
        }
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public String kind() {
    return "OpenDocument";
  }

  @Override
  public List<String> allSheets() {
    if (filled.isEmpty()) {
      try (XmlPart xml = parts.open(CONTENT)) {
        for (String name; (name = nextSheet(xml, null)) != null; ) {
          xml.hold(name.length());
          if (filled.put(name, findsCell(xml)) != null) {
            throw SheetFile.damaged(null);
          }
        }
      }
    }
    if (filled.isEmpty()) {
      throw SheetFile.notRead("an OpenDocument file but not a spreadsheet");
    }
    return List.copyOf(filled.keySet());
  }

  private static boolean findsCell(XmlPart xml) {
    while (xml.nextWithin(SHEET_DEPTH)) {
      if (xml.is("shapes") || xml.is("annotation")) {
        xml.skip();
      } else if (xml.is("p") || !xml.attribute("value-type").isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Moves to the next sheet and gives its name. The styles on the way go to {@code styles}. */
  private static @Nullable String nextSheet(XmlPart xml, @Nullable OdsStyles styles) {
    while (xml.next()) {
      if (styles != null && xml.is("automatic-styles")) {
        styles.read(xml);
      } else if (xml.depth() == SHEET_DEPTH && xml.is("table")) {
        String name = xml.attribute("name");
        // Such a table is a hidden copy of cells that formulas use from another file.
        if (!name.matches("(?s)'.*'#.*")) {
          return name;
        }
      } else if (xml.depth() == SHEET_DEPTH - 1 && xml.is("text")) {
        return null;
      }
    }
    return null;
  }

  private static boolean moveTo(String sheet, XmlPart xml, @Nullable OdsStyles styles) {
    String name;
    do {
      name = nextSheet(xml, styles);
    } while (name != null && !name.equals(sheet));
    return name != null;
  }

  @Override
  public boolean has(String sheet) {
    try (XmlPart xml = parts.open(CONTENT)) {
      return moveTo(sheet, xml, null);
    }
  }

  @Override
  public boolean hasCells(String sheet) {
    return allSheets().contains(sheet) && filled.getOrDefault(sheet, false);
  }

  @Override
  public void fill(Sheet sheet, String name, ReadContext reading) {
    OdsStyles styles = new OdsStyles();
    if (parts.has(STYLES)) {
      try (XmlPart xml = parts.open(STYLES)) {
        while (xml.next()) {
          if (xml.is("styles")) {
            styles.read(xml);
          }
        }
      }
    }
    try (XmlPart xml = parts.open(CONTENT)) {
      if (!moveTo(name, xml, styles)) {
        throw SheetFile.damaged(null);
      }
      new OdsSheet(xml, styles, sheet, reading).read();
    }
    styles.numbers().notices().forEach(reading::notice);
  }

  @Override
  public void close() {
    parts.close();
  }
}
