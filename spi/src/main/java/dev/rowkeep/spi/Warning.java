package dev.rowkeep.spi;

import java.util.List;
import java.util.Objects;

/**
 * Something the user should know about a sync that still went ahead.
 *
 * @param remedies ways to settle it, the likeliest first
 */
public record Warning(String code, String message, List<Remedy> remedies, Subject subject) {
  public Warning {
    // Records of store format 7 have neither.
    remedies = List.copyOf(Objects.requireNonNullElse(remedies, List.of()));
    subject = Objects.requireNonNullElse(subject, Subject.UNKNOWN);
  }

  public Warning(String code, String message) {
    this(code, message, List.of(), Subject.UNKNOWN);
  }

  public Warning with(Remedy... more) {
    return new Warning(code, message, Remedy.joined(remedies, more), subject);
  }

  /** Adds to what is known of its subject. */
  public Warning about(Subject more) {
    return new Warning(code, message, remedies, subject.or(more));
  }

  public Warning withMessage(String newMessage) {
    return new Warning(code, newMessage, remedies, subject);
  }
}
