package dev.rowkeep.engine.sync.run;

import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.regex.Matcher;

/** Says which table a problem or a warning is about, which the code that raised it cannot know. */
public final class Stamps {
  private Stamps() {}

  public static List<Warning> on(List<Warning> warnings, Subject subject) {
    return warnings.stream()
        .map(warning -> warning.about(subject).withMessage(filled(warning.message(), subject)))
        .toList();
  }

  static Problem on(Problem problem, Subject subject) {
    return problem.about(subject).withFix(filled(problem.fix(), subject));
  }

  /** Records of store format 7 have commands in their text, with gaps for the names. */
  private static String filled(String text, Subject subject) {
    if (!text.contains("rowkeep ")) {
      return text;
    }
    String table = subject.connection() + (subject.stream() == null ? "" : "/" + subject.stream());
    return text.replaceAll("(?<=rowkeep \\w{1,12} )NAME", String.valueOf(subject.connection()))
        .replaceAll("(?<=rowkeep \\w{1,12} )TABLE", Matcher.quoteReplacement(table));
  }
}
