package dev.rowkeep.engine.read.ods;

import dev.rowkeep.engine.read.sheet.NumberStyles;
import dev.rowkeep.engine.read.sheet.XmlPart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes OpenDocument's styles of numbers as Excel's format codes, so that one rule reads both. */
final class OdsStyles {
  private static final int MOST_DIGITS = 40;
  private static final int MOST_ANCESTORS = 20;
  private static final int FIRST_OWN_FORMAT = 1000;
  private static final List<String> USUAL_CONDITIONS = List.of(">=0", ">0", "<0");

  /** A style that applies to the numbers that meet a condition, such as {@code >=0}. */
  private record Section(String condition, String style) {}

  private record DataStyle(String code, List<Section> sections) {}

  private record CellStyle(String parent, String dataStyle) {}

  private final NumberStyles numbers = new NumberStyles(false);
  private final Map<String, DataStyle> dataStyles = new HashMap<>();
  private final Map<String, CellStyle> cellStyles = new HashMap<>();
  private final Map<String, Integer> byCellStyle = new HashMap<>();
  private final Map<String, Integer> byCode = new HashMap<>();

  NumberStyles numbers() {
    return numbers;
  }

  /** Reads the list of styles that the XML is at. */
  void read(XmlPart xml) {
    for (int list = xml.depth(); xml.nextWithin(list); ) {
      String name = xml.attribute("name");
      if (xml.is("style") && xml.attribute("family").equals("table-cell")) {
        CellStyle style =
            new CellStyle(xml.attribute("parent-style-name"), xml.attribute("data-style-name"));
        xml.hold(name.length() + style.parent().length() + style.dataStyle().length());
        cellStyles.put(name, style);
      } else if (xml.name().endsWith("-style") && !name.isEmpty()) {
        xml.hold(name.length());
        dataStyles.put(name, readDataStyle(xml));
      }
    }
  }

  private static DataStyle readDataStyle(XmlPart xml) {
    boolean isPercent = xml.is("percentage-style");
    boolean isElapsed = xml.attribute("truncate-on-overflow").equals("false");
    StringBuilder code = new StringBuilder(isElapsed ? "[h]" : "");
    List<Section> sections = new ArrayList<>();
    for (int style = xml.depth(); xml.nextWithin(style); ) {
      if (xml.is("map")) {
        String condition = xml.attribute("condition").replace("value()", "").replace(" ", "");
        sections.add(new Section(condition, xml.attribute("apply-style-name")));
        xml.hold(condition.length() + xml.attribute("apply-style-name").length());
      } else {
        String piece = piece(xml, isPercent);
        xml.hold(piece.length());
        code.append(piece);
      }
    }
    return new DataStyle(code.toString(), sections);
  }

  /** Of dates and times it is enough to know which parts they show. */
  private static String piece(XmlPart xml, boolean isPercent) {
    return switch (xml.name()) {
      case "number" -> digits(xml);
      case "scientific-number" -> "0.00E+00";
      case "fraction" -> "# ?/?";
      case "text" -> isPercent ? quoted(xml.text()).replace("%", "\"%\"") : quoted(xml.text());
      case "currency-symbol" -> quoted(xml.text());
      case "text-content" -> "@";
      case "year", "month", "day", "day-of-week", "quarter", "week-of-year" -> "d";
      case "hours", "minutes", "seconds" -> "s";
      default -> "";
    };
  }

  private static String quoted(String text) {
    return '"' + text.replace("\"", "\"\\\"\"") + '"';
  }

  private static String digits(XmlPart xml) {
    int whole = Math.min(MOST_DIGITS, xml.number("min-integer-digits", 0));
    boolean isGeneral = xml.attribute("decimal-places").isEmpty();
    int places = Math.min(MOST_DIGITS, xml.number("decimal-places", 0));
    int zeros = Math.min(places, xml.number("min-decimal-places", places));
    boolean isGrouped = xml.attribute("grouping").equals("true");
    String scale = ",".repeat(Math.max(0, xml.attribute("display-factor").length() - 1) / 3);
    // By how many digits stand to their right.
    TreeMap<Integer, String> texts = new TreeMap<>();
    for (int number = xml.depth(); xml.nextWithin(number); ) {
      texts.merge(
          Math.min(MOST_DIGITS, xml.number("position", 0)), quoted(xml.text()), String::concat);
    }
    if (isGeneral && whole <= 1 && !isGrouped && texts.isEmpty()) {
      return "General";
    }
    int width =
        Math.max(Math.max(whole, isGrouped ? 4 : 1), texts.isEmpty() ? 0 : texts.lastKey() + 1);
    StringBuilder code = new StringBuilder();
    for (int place = width - 1; place >= 0; place--) {
      code.append(place < whole ? '0' : '#').append(isGrouped && place == 3 ? "," : "");
      code.append(texts.getOrDefault(place, ""));
    }
    return code + (places > 0 ? "." + "0".repeat(zeros) + "#".repeat(places - zeros) : "") + scale;
  }

  /** The index in {@link #numbers} of a cell's style, or of this code if it has no format. */
  int indexOf(String cellStyle, String usualCode) {
    int index =
        cellStyles.containsKey(cellStyle)
            ? byCellStyle.computeIfAbsent(cellStyle, this::lookUp)
            : -1;
    return index < 0 ? indexOfCode(usualCode) : index;
  }

  private int lookUp(String cellStyle) {
    CellStyle style = cellStyles.get(cellStyle);
    for (int i = 0; style != null && style.dataStyle().isEmpty() && i < MOST_ANCESTORS; i++) {
      style = cellStyles.get(style.parent());
    }
    DataStyle data = style == null ? null : dataStyles.get(style.dataStyle());
    String code = data == null ? "General" : code(data);
    return code.equals("General") ? -1 : indexOfCode(code);
  }

  private String code(DataStyle style) {
    StringBuilder code = new StringBuilder();
    boolean isBySign =
        style.sections().stream().allMatch(part -> USUAL_CONDITIONS.contains(part.condition()))
            || style.code().contains("@");
    for (Section section : style.sections().stream().limit(3).toList()) {
      DataStyle part = dataStyles.get(section.style());
      code.append(isBySign ? "" : "[" + section.condition() + "]");
      code.append(part == null ? "General" : part.code()).append(';');
    }
    return code + style.code();
  }

  int indexOfCode(String code) {
    return byCode.computeIfAbsent(
        code,
        any -> {
          numbers.define(FIRST_OWN_FORMAT + byCode.size(), code);
          numbers.addStyle(FIRST_OWN_FORMAT + byCode.size());
          return byCode.size();
        });
  }
}
