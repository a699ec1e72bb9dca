package dev.rowkeep.engine.read.csv;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;

/**
 * Hides escaped characters from FastCSV, which knows no escapes. Each becomes a lone second half of
 * a surrogate pair, which decoded text never holds.
 */
final class EscapeMask {
  private static final char FIRST_MASK = '\uDC00';

  private final char escape;
  private final String escapable;

  EscapeMask(Quoting quoting, char delimiter) {
    this.escape = quoting.escape();
    this.escapable = new String(new char[] {quoting.quote(), escape, delimiter, '\n'});
  }

  Reader hideIn(BufferedReader text) {
    return new Reader() {
      @Override
      public int read(char[] buffer, int offset, int length) throws IOException {
        int count = text.read(buffer, offset, length);
        int end = offset + count;
        int kept = offset;
        for (int at = offset; at < end; at++) {
          char c = buffer[at];
          if (c == escape) {
            text.mark(1);
            int next = at + 1 < end ? buffer[at + 1] : text.read();
            int place = next < 0 ? -1 : escapable.indexOf(next);
            if (place >= 0) {
              c = (char) (FIRST_MASK + place);
              at++;
            } else {
              text.reset();
            }
          }
          buffer[kept++] = c;
        }
        return count < 0 ? count : kept - offset;
      }

      @Override
      public void close() throws IOException {
        text.close();
      }
    };
  }

  void reveal(char[] text, int start, int end) {
    for (int at = start; at < end; at++) {
      int place = text[at] - FIRST_MASK;
      if (place >= 0
          && place < escapable.length()
          && (at == start || !Character.isHighSurrogate(text[at - 1]))) {
        text[at] = escapable.charAt(place);
      }
    }
  }
}
