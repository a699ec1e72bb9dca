package dev.rowkeep.engine.base.text;

import java.nio.file.AccessDeniedException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the operating system refused. Java and DuckDB pass on only its words, not its number. */
public enum SystemFault {
  DISK_FULL(
      "No space left on device|Disk quota exceeded|File too large|not enough space on the disk",
      "Free some space on the disk, then try again."),
  DISK_FAILING(
      "Input/output error|Read-only file system",
      "Check that the disk is sound and can be written, then try again."),
  NOT_PERMITTED(
      "Permission denied|Operation not permitted",
      "Let the user that runs Rowkeep read and write there, then try again."),
  TOO_MANY_FILES("Too many open files", "Raise the system's limit on open files, then try again."),
  READER_LEFT("Broken pipe", "Try again.");

  private final Pattern words;
  private final String fix;

  SystemFault(String words, String fix) {
    this.words = Pattern.compile(words);
    this.fix = fix;
  }

  public static Optional<SystemFault> behind(Throwable failure) {
    if (failure instanceof AccessDeniedException) {
      return Optional.of(NOT_PERMITTED);
    }
    return Stream.of(values())
        .filter(fault -> fault.words.matcher(String.valueOf(failure.getMessage())).find())
        .findFirst()
        .or(() -> Optional.ofNullable(failure.getCause()).flatMap(SystemFault::behind));
  }

  /** The next step after a file could not be read or written. */
  public static String fixFor(Throwable failure) {
    return behind(failure)
        .map(SystemFault::fix)
        .orElse("Check that nothing else has moved or changed the file, then try again.");
  }

  public String fix() {
    return fix;
  }
}
