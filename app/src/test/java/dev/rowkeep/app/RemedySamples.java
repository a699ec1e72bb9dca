package dev.rowkeep.app;

import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import java.util.List;
import java.util.stream.Stream;

/** One remedy of every kind, so that a new kind is tested without being listed. */
public final class RemedySamples {
  private RemedySamples() {}

  public static List<Remedy> all(String template) {
    return Stream.of(Action.values()).map(action -> sample(action, template)).toList();
  }

  private static Remedy sample(Action action, String template) {
    Remedy plain = Remedy.onTemplate(action, template);
    return switch (action) {
      case REPEAT -> plain.and("keep-tables", "true");
      case CHANGE_SOURCE -> plain.and("encoding", "UTF-16LE").and("no-header", "true");

      case CHANGE_STREAM -> plain.and("key", null);
      case CHANGE_COLUMN -> plain.and("date-order", "dmy");
      case CHANGE_TEMPLATE -> plain.and("map", "title=COLUMN");
      case KEEP_HISTORY -> plain.and("keep-days", "180");
      case RENDER -> plain.and("again", "true");
      default -> plain;
    };
  }
}
