package dev.rowkeep.connectors.sheets;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes the Sheets API's cells as a one-tab workbook. The engine then finds the header, links and
 * images of a private sheet just as it does those of a shared one.
 */
final class TabWriter implements AutoCloseable {
  private static final String OPEN_XML = "http://schemas.openxmlformats.org/";
  private static final String MAIN = OPEN_XML + "spreadsheetml/2006/main";
  private static final String RELATIONS = OPEN_XML + "officeDocument/2006/relationships";
  private static final Pattern IMAGE = Pattern.compile("(?i)\\bIMAGE\\s*\\(");

  /** What XML cannot hold, and text that would be taken for xlsx's escape of it. */
  private static final Pattern UNWRITABLE =
      Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\ufffe\\uffff]|_(?=x\\p{XDigit}{4}_)");

  private final ZipOutputStream zip;
  private final Writer xml;
  private final Set<String> merges = new LinkedHashSet<>();

  TabWriter(Path file, String name) throws IOException {
    zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    zip.setLevel(Deflater.NO_COMPRESSION);
    xml = new BufferedWriter(new OutputStreamWriter(zip, StandardCharsets.UTF_8));
    part(
        "[Content_Types].xml",
        """
        <Types xmlns="%spackage/2006/content-types"><Override PartName="/xl/workbook.xml" ContentType=
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>"""
            .formatted(OPEN_XML));
    part("_rels/.rels", relation("officeDocument", "xl/workbook.xml"));
    part("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml"));
    part(
        "xl/workbook.xml",
        """
        <workbook xmlns="%s" xmlns:r="%s">
        <sheets><sheet name="%s" sheetId="1" r:id="rId1"/></sheets></workbook>"""
            .formatted(MAIN, RELATIONS, escape(name)));
    part("xl/worksheets/sheet1.xml", "<worksheet xmlns=\"" + MAIN + "\"><sheetData>");
  }

  private static String relation(String type, String target) {
    return """
        <Relationships xmlns="%spackage/2006/relationships">
        <Relationship Id="rId1" Type="%s/%s" Target="%s"/></Relationships>"""
        .formatted(OPEN_XML, RELATIONS, type, target);
  }

  private void part(String name, String text) throws IOException {
    xml.flush();
    ZipEntry entry = new ZipEntry(name);
    entry.setTime(0);
    zip.putNextEntry(entry);
    xml.write(text);
  }

  void row(int number, JsonNode cells, ApiCells values) throws IOException {
    xml.write("<row r=\"" + number + "\">");
    for (int column = 0; column < cells.size(); column++) {
      JsonNode cell = cells.get(column);
      Place place = new Place(number, column);
      String text = values.text(place, cell);
      String shown = cell.path("formattedValue").asText();
      String formula = linkFormula(cell);
      if (!text.isEmpty() || !formula.isEmpty()) {
        xml.write("<c r=\"" + place.reference() + "\" t=\"str\"");
        xml.write(shown.equals(text) ? ">" : " shown=\"" + escape(shown) + "\">");
        xml.write(formula.isEmpty() ? "" : "<f>" + escape(formula) + "</f>");
        xml.write("<v>" + escape(text) + "</v></c>");
      }
    }
    xml.write("</row>");
  }

  /** Takes one of the API's ranges, whose ends lie just past it and whose zeros are left out. */
  void merge(JsonNode range) {
    Place first =
        new Place(range.path("startRowIndex").asInt() + 1, range.path("startColumnIndex").asInt());
    Place last =
        new Place(range.path("endRowIndex").asInt(), range.path("endColumnIndex").asInt() - 1);
    merges.add("<mergeCell ref=\"" + first.reference() + ":" + last.reference() + "\"/>");
  }

  private static String linkFormula(JsonNode cell) {
    String formula = cell.at("/userEnteredValue/formulaValue").asText();
    if (IMAGE.matcher(formula).find()) {
      return formula.substring(1);
    }
    String link = cell.path("hyperlink").asText();
    return link.isEmpty() || link.startsWith("#")
        ? ""
        : "HYPERLINK(\"" + link.replace("\"", "\"\"") + "\")";
  }

  private static String escape(String text) {
    return UNWRITABLE
        .matcher(text)
        .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)))
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  @Override
  public void close() throws IOException {
    try (xml) {
      xml.write("</sheetData><mergeCells>" + String.join("", merges) + "</mergeCells></worksheet>");
    }
  }
}
