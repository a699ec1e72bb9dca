package dev.rowkeep.app.web.connection;

import dev.rowkeep.app.web.Labels;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.Tone;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One page of the home list, with what needs attention first.
 *
 * @param total how many connections the search finds
 * @param isBlank whether there are none at all
 */
public record ConnectionList(
    Link link, List<ConnectionStatus> shown, long number, int total, boolean isBlank) {
  public static final int PAGE_SIZE = 50;

  /** Reads q and page. A page past the end gives the last one. */
  static ConnectionList of(Link link, List<ConnectionStatus> all) {
    List<String> words = Stream.of(lower(link.get("q")).split("\\s+")).toList();
    List<ConnectionStatus> found =
        all.stream()
            .filter(each -> words.stream().allMatch(searched(each)::contains))
            .sorted(Comparator.comparingInt(ConnectionList::rank))
            .toList();
    long number = Math.min(link.page(), Math.max(1, (found.size() + PAGE_SIZE - 1) / PAGE_SIZE));
    List<ConnectionStatus> shown =
        found.stream().skip((number - 1) * PAGE_SIZE).limit(PAGE_SIZE).toList();
    return new ConnectionList(link, shown, number, found.size(), all.isEmpty());
  }

  private static String searched(ConnectionStatus each) {
    return lower(
        String.join(
            " ",
            each.title(),
            each.connection(),
            Labels.kind(each.kind()),
            each.verdict().label()));
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static int rank(ConnectionStatus connection) {
    return switch (Tone.of(connection.verdict())) {
      case BAD -> 0;
      case WARN -> 1;
      case PLAIN, INFO, GOOD -> 2;
    };
  }
}
