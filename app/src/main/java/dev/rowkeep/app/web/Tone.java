package dev.rowkeep.app.web;

import dev.rowkeep.engine.manage.status.Verdict;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Slugs;

/** The colour and meaning of a chip or banner. */
public enum Tone {
  PLAIN("info"),
  INFO("info"),
  GOOD("check"),
  WARN("alert"),
  BAD("alert");

  private final String icon;

  Tone(String icon) {
    this.icon = icon;
  }

  public static Tone of(Verdict verdict) {
    return switch (verdict.level()) {
      case NEUTRAL -> PLAIN;
      case GOOD -> GOOD;
      case ATTENTION -> WARN;
      case FAULT -> BAD;
    };
  }

  public static Tone of(Run run) {
    return run.wasCancelled() ? PLAIN : of(run.outcome());
  }

  public static Tone of(StreamResult result) {
    return result.wasCancelled() ? PLAIN : of(result.outcome());
  }

  private static Tone of(Outcome outcome) {
    return switch (outcome) {
      case APPLIED -> GOOD;
      case UNCHANGED -> PLAIN;
      case PREVIEWED -> INFO;
      case HELD -> WARN;
      case FAILED -> BAD;
    };
  }

  public String css() {
    return Slugs.of(this);
  }

  public String icon() {
    return icon;
  }
}
