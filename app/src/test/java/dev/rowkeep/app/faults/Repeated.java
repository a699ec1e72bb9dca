package dev.rowkeep.app.faults;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Text that is never held whole: pieces, each with the number of times that it comes. */
record Repeated(List<Map.Entry<String, Integer>> pieces) {
  /** Takes texts, each followed by a count unless it comes once. */
  static Repeated of(Object... textsAndCounts) {
    List<Map.Entry<String, Integer>> pieces = new ArrayList<>();
    for (Object item : textsAndCounts) {
      pieces.add(
          item instanceof Integer times
              ? Map.entry(pieces.remove(pieces.size() - 1).getKey(), times)
              : Map.entry((String) item, 1));
    }
    return new Repeated(pieces);
  }

  /** A gzip file may have many members, so each piece is packed only once. */
  Path gzip(Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, Integer> piece : pieces) {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream packing = new GZIPOutputStream(member)) {
          packing.write(piece.getKey().getBytes(StandardCharsets.UTF_8));
        }
        for (int i = 0; i < piece.getValue(); i++) {
          member.writeTo(out);
        }
      }
    }
    return file;
  }

  /** A workbook whose parts are small but for those given: sheet, strings, styles or links. */
  static Path workbook(Path file, Map<String, Repeated> given) throws IOException {
    String relation = "<Relationship Id='%1$s' Type='x/%2$s' Target='%1$s.xml'/>";
    Map<String, Repeated> parts = new TreeMap<>();
    parts.put("_rels/.rels", of(relation.formatted("book", "officeDocument")));
    parts.put("book.xml", of("<sheet name='data' id='sheet'/>"));
    parts.put(
        "_rels/book.xml.rels",
        of(
            relation.formatted("sheet", "worksheet"),
            relation.formatted("strings", "sharedStrings"),
            relation.formatted("styles", "styles")));
    parts.put("sheet.xml", of("<row><c><v>1</v></c></row>"));
    given.forEach(
        (name, xml) ->
            parts.put(name.equals("links") ? "_rels/sheet.xml.rels" : name + ".xml", xml));
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (Map.Entry<String, Repeated> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        of("<root>").writeTo(zip);
        part.getValue().writeTo(zip);
        of("</root>").writeTo(zip);
      }
    }
    return file;
  }

  private void writeTo(OutputStream out) throws IOException {
    for (Map.Entry<String, Integer> piece : pieces) {
      byte[] bytes = piece.getKey().getBytes(StandardCharsets.UTF_8);
      for (int i = 0; i < piece.getValue(); i++) {
        out.write(bytes);
      }
    }
  }
}
