package dev.rowkeep.spi;

import java.util.List;
import java.util.Objects;

/**
 * A failure in the user's terms: its cause and the next step. Neither holds a secret, and both read
 * rightly on a terminal, on a page and in an alert.
 *
 * @param remedies ways to take the next step, the likeliest first
 */
public record Problem(
    ErrorCode code, String message, String fix, List<Remedy> remedies, Subject subject) {
  public Problem {
    // Records of store format 7 have neither.
    remedies = List.copyOf(Objects.requireNonNullElse(remedies, List.of()));
    subject = Objects.requireNonNullElse(subject, Subject.UNKNOWN);
  }

  public Problem(ErrorCode code, String message, String fix) {
    this(code, message, fix, List.of(), Subject.UNKNOWN);
  }

  public Problem with(Remedy... more) {
    return new Problem(code, message, fix, Remedy.joined(remedies, more), subject);
  }

  /** Adds to what is known of its subject. */
  public Problem about(Subject more) {
    return new Problem(code, message, fix, remedies, subject.or(more));
  }

  public Problem withMessage(String newMessage) {
    return new Problem(code, newMessage, fix, remedies, subject);
  }

  public Problem withFix(String newFix) {
    return new Problem(code, message, newFix, remedies, subject);
  }
}
