package dev.rowkeep.engine.read.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.rowkeep.spi.json.JsonTokens;
import java.io.IOException;

/** Lets a file be sketched. */
record ParserTokens(JsonParser parser) implements JsonTokens {
  @Override
  public Kind next() throws IOException {
    JsonToken token = parser.nextToken();
    if (token == null) {
      return Kind.NULL;
    }
    return switch (token) {
      case START_OBJECT -> Kind.OBJECT;
      case START_ARRAY -> Kind.LIST;
      case END_OBJECT, END_ARRAY -> Kind.END;
      case VALUE_NULL -> Kind.NULL;
      case VALUE_TRUE, VALUE_FALSE -> Kind.BOOLEAN;
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Kind.NUMBER;
      default -> Kind.TEXT;
    };
  }

  @Override
  public String text() throws IOException {
    return parser.getText();
  }

  @Override
  public int place() {
    return 0;
  }

  @Override
  public void leave(int place) throws IOException {
    while (next() != Kind.END) {
      parser.skipChildren();
    }
  }
}
