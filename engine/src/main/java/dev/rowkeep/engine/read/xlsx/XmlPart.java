package dev.rowkeep.engine.read.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** One XML file of a workbook, read element by element. Namespaces are ignored. */
final class XmlPart implements AutoCloseable {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final int DEEPEST_NESTING = 200;
  private static final long MOST_BYTES_HELD = 128 << 20;
  private static final int BYTES_PER_ITEM = 128;

  private final InputStream in;
  private final XMLStreamReader xml;
  private final Limits limits;
  private long bytesInToken;
  private long bytesHeld;
  private int depth;

  XmlPart(InputStream unzipped, Limits limits) {
    this.limits = limits;
    this.in = new TokenBound(limits.bound(unzipped));
    InputFactoryImpl factory = new InputFactoryImpl();
    factory.configureForSpeed();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    try {
      this.xml = factory.createXMLStreamReader(in);
    } catch (XMLStreamException e) {
      close();
      throw damaged(e);
    }
  }

  /** Keeps the parser from gathering an endless text in memory. */
  private final class TokenBound extends FilterInputStream {
    TokenBound(InputStream source) {
      // The parser asks for a few bytes at a time, which inflates slowly.
      super(new BufferedInputStream(source, 1 << 16));
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      bytesInToken += count;
      if (bytesInToken > 2L * limits.cellBytes() + (1 << 16)) {
        throw limits.cellTooLarge("in the workbook");
      }
      return count;
    }
  }

  static RowkeepException damaged(@Nullable Exception cause) {
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The workbook is cut short or damaged.",
        "Download it again, or open it and save it again as .xlsx.",
        cause);
  }

  private int advance() {
    bytesInToken = 0;
    try {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT && ++depth > DEEPEST_NESTING) {
        throw damaged(null);
      }
      depth -= event == XMLStreamConstants.END_ELEMENT ? 1 : 0;
      return event;
    } catch (XMLStreamException e) {
      throw damaged(e);
    }
  }

  /** Moves to the next element anywhere in the file; false at its end. */
  boolean next() {
    return nextWithin(0);
  }

  /** Moves to the next element inside the one at that depth; false once that one has ended. */
  boolean nextWithin(int outerDepth) {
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
  void hold(int characters) {
    bytesHeld += BYTES_PER_ITEM + characters;
    if (bytesHeld > MOST_BYTES_HELD) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The workbook has too many sheets, styles, links or shared formulas to hold in 128 MB.",
          "Save it as CSV.");
    }
  }

  int depth() {
    return depth;
  }

  String name() {
    return xml.getLocalName();
  }

  boolean is(String name) {
    return name().equals(name);
  }

  /** Empty when the element does not have it. */
  String attribute(String name) {
    for (int i = xml.getAttributeCount() - 1; i >= 0; i--) {
      if (xml.getAttributeLocalName(i).equals(name)) {
        return xml.getAttributeValue(i);
      }
    }
    return "";
  }

  int attributeCount() {
    return xml.getAttributeCount();
  }

  String attributeName(int place) {
    return xml.getAttributeLocalName(place);
  }

  String attributeAt(int place) {
    return xml.getAttributeValue(place);
  }

  int number(String attribute, int fallback) {
    String text = attribute(attribute);
    return text.isEmpty() ? fallback : parse(text);
  }

  static int parse(String number) {
    try {
      return Integer.parseUnsignedInt(number.strip()) & Integer.MAX_VALUE;
    } catch (NumberFormatException e) {
      throw damaged(e);
    }
  }

  /** Reads the text up to the element's end. */
  String text() {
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
  String styledText() {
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

  private StringBuilder append(StringBuilder text, String more) {
    if (text.length() + more.length() > limits.cellBytes()) {
      throw limits.cellTooLarge("in the workbook");
    }
    return text.append(more);
  }

  /** Excel spells characters that XML cannot hold like _x000D_. */
  static String unescape(String text) {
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
