package dev.rowkeep.connectors.api;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.connectors.web.JsonArray;
import dev.rowkeep.connectors.web.JsonOutline;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.RowkeepException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reply of an API, checked, with its records located.
 *
 * @param recordsPath empty when the reply is itself the array
 */
record ApiPage(Reply reply, JsonOutline outline, String recordsPath, JsonArray records) {
  private static final Pattern BESIDE_RECORDS =
      Pattern.compile("(?i)(?:.*\\.)?(?:errors|warnings|_?links|included)");

  /** {@code path} is null until a setting or an earlier page has said where the records are. */
  static ApiPage of(Reply reply, @Nullable String path, List<String> secrets) {
    byte[] bytes = reply.status() == 204 ? new byte[] {'{', '}'} : reply.body().bytes();
    JsonOutline outline = JsonOutline.of(bytes).orElseThrow(() -> notJson(reply));
    if (!"errors".equals(path) && reportsError(outline)) {
      throw new RowkeepException(
          ErrorCode.SOURCE_ERROR,
          "The API sent an error in place of records." + Replies.explanation(reply, secrets),
          "Check the request against the API's documentation, then sync again.");
    }
    String found = path == null ? obviousPath(outline) : path;
    JsonArray records = outline.arrays().get(found);
    if (records == null && !outline.isBare() && !outline.isNull(found)) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "The API's reply has no list of records%s.%s"
              .formatted(
                  found.isEmpty() ? "" : " at '" + found + "'",
                  Replies.explanation(reply, secrets)),
          chooseAmong(outline.arrays().keySet()));
    }
    return new ApiPage(reply, outline, found, records == null ? JsonArray.EMPTY : records);
  }

  /** A field of the reply, or a header when spelled {@code header:NAME}. */
  Optional<String> text(String field) {
    return field.startsWith("header:")
        ? reply
            .header(field.substring("header:".length()).strip().toLowerCase(Locale.ROOT))
            .filter(value -> !value.isEmpty())
        : outline.text(field);
  }

  /** GraphQL, Slack and others report failures with status 200. */
  private static boolean reportsError(JsonOutline outline) {
    return outline.arrays().getOrDefault("errors", JsonArray.EMPTY).size() > 0
        || outline.text("error").filter(error -> !error.matches("false|0")).isPresent()
        || outline.text("error.message").isPresent()
        || Stream.of("ok", "success").anyMatch(f -> outline.text(f).orElse("").equals("false"));
  }

  private static String obviousPath(JsonOutline outline) {
    Map<String, JsonArray> arrays = new LinkedHashMap<>(outline.arrays());
    arrays.keySet().removeIf(path -> BESIDE_RECORDS.matcher(path).matches());
    if (arrays.size() > 1) {
      // An empty array stays a candidate: it may be the records, with none to send today.
      arrays.values().removeIf(array -> array.size() > 0 && !array.holdsObjects());
    }
    if (arrays.size() > 1) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "The API's reply holds several lists that could be the records.",
          chooseAmong(arrays.keySet()));
    }
    return arrays.keySet().stream().findFirst().orElse("");
  }

  private static String chooseAmong(Set<String> paths) {
    return paths.isEmpty()
        ? "Check that the address lists records."
        : "Give --records with one of: " + paths.stream().limit(20).collect(joining(", ")) + ".";
  }

  static RowkeepException notJson(Reply reply) {
    String host = Urls.host(reply.address());
    if (reply.body().bytes().length == 0) {
      return new RowkeepException(
          ErrorCode.EMPTY_REPLY, host + " sent an empty reply.", "Sync again later.");
    }
    return Replies.isWebPage(reply)
        ? new RowkeepException(
            ErrorCode.WEB_PAGE,
            host + " sent a web page where JSON was expected.",
            "Check that the address is the API's own, and that the credentials are right.")
        : new RowkeepException(
            ErrorCode.BAD_FORMAT,
            host + " sent a reply that is not one whole JSON document.",
            "Sync again. For CSV or JSON Lines, add the address without API settings.");
  }
}
