package dev.rowkeep.engine.schedule.alert;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One piece of news, as a webhook receives it.
 *
 * @param type such as "failed", "held", "column-missing" or "recovered"
 * @param id the same on every try of one delivery
 */
public record Alert(String id, String type, Instant timestamp, Details data) {
  /**
   * @param run the one that found it, if any
   * @param fix the next step, or empty
   * @param link the page on which to take it, if there is one
   */
  public record Details(
      String connection,
      List<String> streams,
      @Nullable Long run,
      String message,
      String fix,
      @Nullable String link) {
    public Details(
        String connection, List<String> streams, @Nullable Long run, String message, String fix) {
      this(connection, streams, run, message, fix, null);
    }
  }

  static Alert of(String type, Instant now, Details data) {
    return new Alert("msg_" + UUID.randomUUID().toString().replace("-", ""), type, now, data);
  }

  String title() {
    return "Rowkeep: %s: %s".formatted(data.connection(), type.replace('-', ' '));
  }

  String text() {
    return (data.message() + "\n" + data.fix()).strip()
        + (data.link() == null ? "" : "\n" + data.link());
  }
}
