package dev.rowkeep.engine.read.staging;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import org.codehaus.stax2.XMLInputFactory2;

/** The bytes of some XML. It keeps a parser from gathering an endless text in memory. */
public final class TokenBound extends FilterInputStream {
  private final Limits limits;
  private final String place;
  private long bytesInToken;

  /** The place reads like "in the workbook". */
  public TokenBound(InputStream source, Limits limits, String place) {
    // The parser asks for a few bytes at a time, which inflates slowly.
    super(new BufferedInputStream(source, 1 << 16));
    this.limits = limits;
    this.place = place;
  }

  /** A fast parser, which passes over any DTD. */
  public static XMLInputFactory parser() {
    InputFactoryImpl factory = new InputFactoryImpl();
    factory.configureForSpeed();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    return factory;
  }

  /** To be called before each step of the parser. */
  public void startToken() {
    bytesInToken = 0;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    bytesInToken += count;
    if (bytesInToken > 2L * limits.cellBytes() + (1 << 16)) {
      throw limits.cellTooLarge(place);
    }
    return count;
  }
}
