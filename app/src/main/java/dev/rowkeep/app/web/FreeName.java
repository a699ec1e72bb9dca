package dev.rowkeep.app.web;

import dev.rowkeep.engine.Engine;
import java.util.List;

/** The name that a form offers for a new connection. */
public final class FreeName {
  private static final int LONGEST = 60;

  private FreeName() {}

  /** What a name can keep of the text, or else the fallback; numbered if it is taken. */
  public static String like(Engine engine, String text, String fallback) {
    String word =
        text.replaceAll("(%\\p{XDigit}{2}|[^\\p{L}\\p{N}._-])+", " ")
            .replaceFirst("^[ ._-]+", "")
            .strip();
    String base = word.isEmpty() || word.length() > LONGEST ? fallback : word;
    List<String> taken = engine.connections().names();
    String name = base;
    for (int i = 2; taken.stream().anyMatch(name::equalsIgnoreCase); i++) {
      name = base + " " + i;
    }
    return name;
  }
}
