package dev.rowkeep.spi.json;

import java.io.IOException;

/** A JSON document as a parser sees it. A field's name comes as text before its value. */
public interface JsonTokens {
  /** What a token starts. {@link #END} closes a list or an object. */
  enum Kind {
    OBJECT,
    LIST,
    TEXT,
    NUMBER,
    BOOLEAN,
    NULL,
    END
  }

  /** Throws if the document is over. */
  Kind next() throws IOException;

  /** The text, number or boolean that came last. */
  String text() throws IOException;

  /** What the parser knows the list or object by that has just opened. */
  int place();

  /** Goes past the end of the innermost open list or object, which is the one at this place. */
  void leave(int place) throws IOException;
}
