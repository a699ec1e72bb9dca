package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.secret.Redactor;
import dev.rowkeep.engine.base.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a source said during one run. It keeps the start and the end of a long log. */
final class RunLog {
  private static final int FIRST_LINES = 100;
  private static final int LAST_LINES = 400;
  private static final int LINE_SHOWN = 1000;

  /** Far more than is shown, so that no secret is cut in two before it is hidden. */
  private static final int LINE_KEPT = 10_000;

  private static final Pattern COLOUR_OR_CONTROL =
      Pattern.compile("\\e\\[[\\d;]*[a-zA-Z]|[\\p{Cc}&&[^\\t]]");

  private final List<String> first = new ArrayList<>();
  private final Deque<String> last = new ArrayDeque<>();
  private long dropped;

  synchronized void add(String text) {
    text.lines().filter(line -> !line.isBlank()).forEach(this::addLine);
  }

  private void addLine(String line) {
    (first.size() < FIRST_LINES ? first : last).add(Words.shorten(line, LINE_KEPT));
    if (last.size() > LAST_LINES) {
      last.removeFirst();
      dropped++;
    }
  }

  /** Secrets are hidden only now, because one may be logged before it is known to be one. */
  synchronized List<String> lines(Supplier<Redactor> secrets) {
    if (first.isEmpty()) {
      return List.of();
    }
    Redactor redactor = secrets.get();
    List<String> lines = new ArrayList<>();
    for (String line : Stream.concat(first.stream(), last.stream()).toList()) {
      String plain = COLOUR_OR_CONTROL.matcher(line).replaceAll("");
      lines.add(Words.shorten(redactor.redact(plain), LINE_SHOWN));
    }
    if (dropped > 0) {
      lines.add(FIRST_LINES, "… %s left out …".formatted(Words.count(dropped, "line")));
    }
    return lines;
  }
}
