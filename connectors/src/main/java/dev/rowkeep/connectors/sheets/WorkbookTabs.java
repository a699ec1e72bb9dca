package dev.rowkeep.connectors.sheets;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A glance at an xlsx export: its tabs in order, and which of them hold links or images. */
record WorkbookTabs(List<String> names, Set<String> withLinks) {
  private static final Pattern LINK_FORMULA = Pattern.compile("(?i)\\b(?:IMAGE|HYPERLINK)\\s*\\(");

  /** Sees each element of a part, and returns true to stop there. */
  private interface Visitor {
    boolean visit(XMLStreamReader element) throws XMLStreamException;
  }

  /** Empty when the file is not a workbook. */
  static Optional<WorkbookTabs> of(Path file) {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      Map<String, String> parts =
          pairs(zip, "xl/_rels/workbook.xml.rels", "Relationship", "Id", "Target");
      Map<String, String> tabs = pairs(zip, "xl/workbook.xml", "sheet", "name", "id");
      Set<String> withLinks = new HashSet<>();
      for (Map.Entry<String, String> tab : tabs.entrySet()) {
        String part = "xl/" + parts.getOrDefault(tab.getValue(), "").replaceFirst("^/xl/", "");
        if (walk(zip, part, WorkbookTabs::isLink)) {
          withLinks.add(tab.getKey());
        }
      }
      return Optional.of(new WorkbookTabs(List.copyOf(tabs.keySet()), withLinks));
    } catch (IOException | XMLStreamException e) {
      return Optional.empty();
    }
  }

  /** A hyperlink without a relationship id points inside the workbook. */
  private static boolean isLink(XMLStreamReader element) throws XMLStreamException {
    return element.getLocalName().equals("f")
        ? LINK_FORMULA.matcher(element.getElementText()).find()
        : element.getLocalName().equals("hyperlink")
            && element.getAttributeValue(null, "id") != null;
  }

  private static Map<String, String> pairs(
      ZipFile zip, String part, String tag, String key, String value)
      throws IOException, XMLStreamException {
    Map<String, String> pairs = new LinkedHashMap<>();
    walk(
        zip,
        part,
        element -> {
          if (element.getLocalName().equals(tag)) {
            pairs.put(element.getAttributeValue(null, key), element.getAttributeValue(null, value));
          }
          return false;
        });
    return pairs;
  }

  private static boolean walk(ZipFile zip, String part, Visitor visitor)
      throws IOException, XMLStreamException {
    ZipEntry entry = zip.getEntry(part);
    if (entry == null) {
      throw new IOException("No part " + part);
    }
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try (InputStream bytes = zip.getInputStream(entry)) {
      XMLStreamReader xml = factory.createXMLStreamReader(bytes);
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamReader.START_ELEMENT && visitor.visit(xml)) {
          return true;
        }
      }
    }
    return false;
  }
}
