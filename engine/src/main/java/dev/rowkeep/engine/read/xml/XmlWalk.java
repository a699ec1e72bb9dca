package dev.rowkeep.engine.read.xml;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TokenBound;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** One pass over an XML file, which draws the file's outline as it goes. Nothing is fetched. */
final class XmlWalk implements AutoCloseable {
  private static final int DEEPEST_NESTING = 200;
  private static final int PATHS_PER_COLUMN = 5;
  private static final int PROLOG_BYTES = 1 << 16;
  private static final int STEPS_PER_CHECK = 1 << 16;
  private static final Pattern DECLARATION =
      Pattern.compile("(?:\\xef\\xbb\\xbf)*+\\s*+(?:<\\?xml\\s[^>]*>)?");
  private static final Pattern CUT =
      Pattern.compile("(?i)end-of-input|\\bEOF\\b|must start and end|Premature end");

  /** What the walk has come to. */
  enum Step {
    START,
    TEXT,
    END,
    DONE
  }

  final XmlOutline document = new XmlOutline();

  private final Utf8File file;
  private final ReadContext reading;
  private final TokenBound in;
  private final XMLStreamReader xml;
  private final List<XmlOutline> attributes = new ArrayList<>();
  private final List<String> values = new ArrayList<>();

  /** By depth, what the open elements have held so far. */
  private final boolean[] hasText = new boolean[DEEPEST_NESTING + 1];

  private final boolean[] hasElements = new boolean[DEEPEST_NESTING + 1];
  private XmlOutline open = document;
  private int depth;
  private int paths;
  private long steps;

  XmlWalk(Utf8File file, ReadContext reading) {
    this.file = file;
    this.reading = reading;
    String prolog;
    try {
      InputStream bytes = Files.newInputStream(file.path());
      prolog = new String(bytes.readNBytes(PROLOG_BYTES), StandardCharsets.ISO_8859_1);
      this.in =
          new TokenBound(
              new SequenceInputStream(undeclared(prolog), bytes), reading.limits(), "in the XML");
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
    try {
      this.xml =
          (prolog.contains("<!ENTITY") ? entityParser() : TokenBound.parser())
              .createXMLStreamReader(in);
    } catch (XMLStreamException e) {
      close();
      throw explain(e);
    }
  }

  /** The text is UTF-8 by now, whatever it declares, and feeds often start with an empty line. */
  private static InputStream undeclared(String prolog) {
    Matcher declaration = DECLARATION.matcher(prolog);
    int end = declaration.lookingAt() ? declaration.end() : 0;
    String blanked = prolog.substring(0, end).replaceAll("\\S", " ") + prolog.substring(end);
    return new ByteArrayInputStream(blanked.getBytes(StandardCharsets.ISO_8859_1));
  }

  /** The JDK's parser is slower, but expands the file's own entities, within its limits. */
  private static XMLInputFactory entityParser() {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty("http://java.sun.com/xml/stream/properties/ignore-external-dtd", true);
    factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
    factory.setXMLResolver(
        (publicId, systemId, base, namespace) -> {
          throw new XMLStreamException("An outside entity is never fetched.");
        });
    return factory;
  }

  Step next() {
    try {
      while (true) {
        in.startToken();
        switch (xml.next()) {
          case XMLStreamConstants.START_ELEMENT -> {
            enter();
            return Step.START;
          }
          case XMLStreamConstants.END_ELEMENT -> {
            open.hasText |= hasText[depth];
            open.isMixed |= hasText[depth] && hasElements[depth];
            open = requireNonNull(open.parent);
            depth--;
            return Step.END;
          }
          case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
            hasText[depth] = hasText[depth] || !xml.isWhiteSpace();
            return Step.TEXT;
          }
          case XMLStreamConstants.END_DOCUMENT -> {
            return Step.DONE;
          }
          case XMLStreamConstants.ENTITY_REFERENCE ->
              throw new XMLStreamException("An entity is not declared.", xml.getLocation());
          default -> {}
        }
      }
    } catch (XMLStreamException e) {
      throw explain(e);
    }
  }

  private void enter() {
    if (depth == DEEPEST_NESTING) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The XML has more than " + DEEPEST_NESTING + " levels of nesting.",
          "Have the origin send flatter records.");
    }
    if (++steps % STEPS_PER_CHECK == 0) {
      reading.progress().checkCancelled();
    }
    hasElements[depth++] = true;
    hasText[depth] = false;
    hasElements[depth] = false;
    open =
        meet(xml.getLocalName(), orEmpty(xml.getPrefix()), orEmpty(xml.getNamespaceURI()), false);
    attributes.clear();
    values.clear();
    for (int i = 0, count = xml.getAttributeCount(); i < count; i++) {
      String name = xml.getAttributeLocalName(i);
      String namespace = orEmpty(xml.getAttributeNamespace(i));
      if (!isForParsers(name, namespace)) {
        attributes.add(meet(name, orEmpty(xml.getAttributePrefix(i)), namespace, true));
        values.add(xml.getAttributeValue(i));
      }
    }
  }

  private static String orEmpty(@Nullable String text) {
    return requireNonNullElse(text, "");
  }

  private static boolean isForParsers(String attribute, String namespace) {
    return namespace.equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)
        ? !attribute.equals("type")
        : namespace.equals(XMLConstants.XML_NS_URI) && attribute.equals("space");
  }

  private XmlOutline meet(String name, String prefix, String namespace, boolean isAttribute) {
    XmlOutline part = open.meet(name, prefix, namespace, isAttribute);
    if (part.count == 1) {
      Limits.checkName(part.path);
      reading.limits().checkColumns(++paths / PATHS_PER_COLUMN);
    }
    return part;
  }

  /** Draws the outline of so many more elements, and says whether that reached the file's end. */
  boolean survey(long elements) {
    for (long first = steps; steps - first < elements; ) {
      if (next() == Step.DONE) {
        return true;
      }
    }
    return false;
  }

  /** The innermost element that has not ended. */
  XmlOutline element() {
    return open;
  }

  /** Those of the element that started last. */
  List<XmlOutline> attributes() {
    return attributes;
  }

  String value(int attribute) {
    return values.get(attribute);
  }

  /** Whether the open element has had any text but white space. */
  boolean hasText() {
    return hasText[depth];
  }

  String text() {
    return xml.getText();
  }

  /** The parser's own words are left out, since they may quote a private cell. */
  private RowkeepException explain(XMLStreamException failure) {
    String reason = String.valueOf(failure.getMessage());
    var at = failure.getLocation();
    String place = at == null || at.getLineNumber() < 1 ? "" : " on line " + at.getLineNumber();
    if (CUT.matcher(reason).find()) {
      return new RowkeepException(
          ErrorCode.CUT_SHORT,
          "The XML is cut short: it ends" + place + " with an element still open.",
          "Export or download it again.");
    }
    if (reason.contains("UTF-8")) {
      return file.failure(new CharacterCodingException());
    }
    if (reason.contains("JAXP0001")) {
      return new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The XML's entities expand to too much text.",
          "Have the origin write their text out.");
    }
    String fix = "Look there for a tag that is not closed, or an & or < that is not escaped.";
    if (reason.matches(
        "(?is).*(unexpanded|entity reference \\(|outside entity|entity.*not declared).*")) {
      fix = "It uses an entity, such as &nbsp;, that the file does not spell out. Write its text.";
    } else if (reason.matches("(?is).*(unbound|prefix).*")) {
      fix = "A name has a prefix that no xmlns attribute declares. Add one to the root element.";
    } else if (reason.matches("(?is).*(illegal|invalid) XML character.*")) {
      fix = "It has a control character there, which XML does not allow. Take it out.";
    }
    return new RowkeepException(ErrorCode.BAD_FORMAT, "The XML is not valid" + place + ".", fix);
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
