package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TokenBound;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML file of a workbook, read element by element. Namespaces are ignored. */
public final class XmlPart implements AutoCloseable {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final int DEEPEST_NESTING = 200;
  private static final long MOST_BYTES_HELD = 128 << 20;
  private static final int BYTES_PER_ITEM = 128;

  private final TokenBound in;
  private final XMLStreamReader xml;
  private final Limits limits;
  private long bytesHeld;
  private int depth;

  public XmlPart(InputStream unzipped, Limits limits) {
    this.limits = limits;
    this.in = new TokenBound(limits.bound(unzipped), limits, "in the workbook");
    try {
      this.xml = TokenBound.parser().createXMLStreamReader(in);
    } catch (XMLStreamException e) {
      close();
      throw SheetFile.damaged(e);
    }
  }

  private int advance() {
    in.startToken();
    try {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT && ++depth > DEEPEST_NESTING) {
        throw SheetFile.damaged(null);
      }
      depth -= event == XMLStreamConstants.END_ELEMENT ? 1 : 0;
      return event;
    } catch (XMLStreamException e) {
      throw SheetFile.damaged(e);
    }
  }

  /** Moves to the next element anywhere in the file; false at its end. */
  public boolean next() {
    return nextWithin(0);
  }

  /** Moves to the next element inside the one at that depth; false once that one has ended. */
  public boolean nextWithin(int outerDepth) {
    while (true) {
      int event = advance();
      if (event == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
      if (depth < outerDepth || event == XMLStreamConstants.END_DOCUMENT) {
        return false;
      }
    }
  }

  /** Counts an item of so many characters that the caller keeps in memory. */
  public void hold(int characters) {
    bytesHeld += BYTES_PER_ITEM + characters;
    if (bytesHeld > MOST_BYTES_HELD) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The workbook has too many sheets, styles, links or shared formulas to hold in 128 MB.",
          "Save it as CSV.");
    }
  }

  public int depth() {
    return depth;
  }

  public String name() {
    return xml.getLocalName();
  }

  public boolean is(String name) {
    return name().equals(name);
  }

  /** Empty when the element does not have it. */
  public String attribute(String name) {
    for (int i = xml.getAttributeCount() - 1; i >= 0; i--) {
      if (xml.getAttributeLocalName(i).equals(name)) {
        return xml.getAttributeValue(i);
      }
    }
    return "";
  }

  public int attributeCount() {
    return xml.getAttributeCount();
  }

  public String attributeName(int place) {
    return xml.getAttributeLocalName(place);
  }

  public String attributeAt(int place) {
    return xml.getAttributeValue(place);
  }

  public int number(String attribute, int fallback) {
    String text = attribute(attribute);
    return text.isEmpty() ? fallback : parse(text);
  }

  public static int parse(String number) {
    try {
      return Integer.parseUnsignedInt(number.strip()) & Integer.MAX_VALUE;
    } catch (NumberFormatException e) {
      throw SheetFile.damaged(e);
    }
  }

  /** Reads the text up to the element's end. */
  public String text() {
    int own = depth;
    String first = "";
    StringBuilder more = null;
    for (int event = advance(); depth >= own; event = advance()) {
      if (event != XMLStreamConstants.CHARACTERS && event != XMLStreamConstants.CDATA) {
        continue;
      }
      if (first.isEmpty()) {
        first = xml.getText();
      } else {
        more = append(more == null ? new StringBuilder(first) : more, xml.getText());
      }
    }
    return more == null ? first : more.toString();
  }

  /** Reads a string that may come in differently styled runs, without its phonetic guide. */
  public String styledText() {
    int own = depth;
    String first = "";
    StringBuilder more = null;
    while (nextWithin(own)) {
      if (is("rPh")) {
        text();
      } else if (is("t") && first.isEmpty()) {
        first = text();
      } else if (is("t")) {
        more = append(more == null ? new StringBuilder(first) : more, text());
      }
    }
    return unescape(more == null ? first : more.toString());
  }

  /** Reads a paragraph of OpenDocument, whose spaces are elements. Each element is reported. */
  public void paragraph(StringBuilder text, Runnable atElement) {
    int own = depth;
    for (int event = advance(); depth >= own; event = advance()) {
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        append(text, xml.getText());
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        switch (name()) {
          case "s" -> append(text, " ".repeat(Math.min(number("c", 1), limits.cellBytes() + 1)));
          case "tab" -> append(text, "\t");
          case "line-break" -> append(text, "\n");
          case "annotation", "note", "ruby-text", "frame" -> skip();
          default -> atElement.run();
        }
      }
    }
  }

  /** Moves to the element's end. */
  public void skip() {
    for (int own = depth; depth >= own; ) {
      advance();
    }
  }

  private StringBuilder append(StringBuilder text, String more) {
    if (text.length() + more.length() > limits.cellBytes()) {
      throw limits.cellTooLarge("in the workbook");
    }
    return text.append(more);
  }

  /** Excel spells characters that XML cannot hold like _x000D_. */
  public static String unescape(String text) {
    if (!text.contains("_x")) {
      return text;
    }
    return ESCAPE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }
}
