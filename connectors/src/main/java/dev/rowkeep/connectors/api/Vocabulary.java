package dev.rowkeep.connectors.api;

import dev.rowkeep.connectors.web.Credentials;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The keys that a description may hold, by where they stand. docs/saas.md says what each does. */
final class Vocabulary {
  /** What belongs to one path, so that a block with a path of its own does not inherit it. */
  static final List<String> OF_PATH = List.of("query", "body", "method", "params-in", "each");

  /** What needs a look at each record. A stream with none of these passes its pages on unread. */
  static final List<String> PER_RECORD =
      words(
          "changes details nested columns each restart-on skip-if drop drop-beside volatile deletes resume capped-on");

  private static final List<String> OF_REQUEST =
      plus(OF_PATH, "path records paging page-param first-page next more total");

  /** Each block is a further request, or a variation on the stream's own. */
  static final Map<String, List<String>> BLOCKS =
      Map.of(
          "changes", plus(OF_REQUEST, "until"),
          "events", plus(OF_REQUEST, "id keeps"),
          "details", words("path query body records gone split"),
          "nested", plus(OF_REQUEST, "list copy"),
          "columns", plus(OF_REQUEST, "list name id type types absent values own ask"),
          "streams-from", plus(OF_REQUEST, "name"));

  static final List<String> OF_STREAM =
      Stream.of(
              words("path records key cursor"),
              ApiSettings.names(ApiSettings.OF_STREAM).toList(),
              PER_RECORD,
              words("events refresh empty-on whole sparse"))
          .flatMap(List::stream)
          .toList();

  static final List<String> OF_FILE =
      Stream.concat(
              plus(OF_STREAM, "url address help rate rate-wait give-up-on streams streams-from")
                  .stream(),
              ApiSettings.names(Credentials.SETTINGS))
          .toList();

  private Vocabulary() {}

  private static List<String> words(String spaced) {
    return List.of(spaced.split(" "));
  }

  private static List<String> plus(List<String> keys, String more) {
    return Stream.concat(keys.stream(), words(more).stream()).toList();
  }
}
