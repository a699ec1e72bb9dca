package dev.rowkeep.connectors.api;

import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Body;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.json.JsonSketch;
import dev.rowkeep.spi.json.JsonTokens.Kind;
import dev.rowkeep.spi.json.PageFacts;
import dev.rowkeep.spi.json.PageFacts.Fact;
import dev.rowkeep.spi.json.PageFacts.Role;
import dev.rowkeep.spi.json.RecordsFinder;
import dev.rowkeep.spi.json.RecordsPlace;
import dev.rowkeep.spi.json.RecordsPlace.Form;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One reply of an API, checked, with its records located.
 *
 * @param place null if it is a bare {@code {}}, and no page before it showed one
 */
record ApiPage(
    Reply reply,
    JsonSketch sketch,
    @Nullable RecordsPlace place,
    JsonArray records,
    PageFacts facts) {

  /** Where the user says that the records are, if anywhere, and whether rows may have a header. */
  record Layout(@Nullable String path, boolean mayHaveHeader) {
    static Layout of(SourceConfig config) {
      return new Layout(
          config.get("records").map(String::strip).filter(path -> !path.isEmpty()).orElse(null),
          !config.isOn("no-header"));
    }
  }

  /** A reply with no content, in place of this one. */
  static Reply blank(Reply reply) {
    return new Reply(204, reply.address(), Map.of(), Body.NONE);
  }

  /** {@code earlier} is where the page before it had its records. */
  static ApiPage of(
      Reply reply, Layout layout, @Nullable RecordsPlace earlier, List<String> secrets) {
    JsonSkimmer skimmer =
        new JsonSkimmer(reply.status() == 204 ? new byte[] {'{', '}'} : reply.body().bytes());
    JsonSketch sketch = skimmer.sketch().orElseThrow(() -> notJson(reply));
    if (!"errors".equals(layout.path()) && sketch.reportsError()) {
      throw new RowkeepException(
          ErrorCode.SOURCE_ERROR,
          "The API sent an error in place of records." + Replies.explanation(reply, secrets),
          "Check the request against the API's documentation, then sync again.");
    }
    if (sketch.is(Kind.OBJECT) && sketch.fields().isEmpty()) {
      return new ApiPage(reply, sketch, earlier, JsonArray.EMPTY, PageFacts.of(reply.headers()));
    }
    try {
      RecordsFinder finder = new RecordsFinder(sketch, layout.mayHaveHeader());
      String path = earlier == null ? layout.path() : earlier.path();
      RecordsPlace place =
          (path == null ? Optional.of(finder.find()) : finder.at(path, earlier))
              .filter(found -> found.form() != Form.WHOLE)
              .orElseThrow(() -> finder.nothingAt(path));
      PageFacts facts = PageFacts.of(reply.headers(), sketch, place);
      return new ApiPage(reply, sketch, place, skimmer.records(place), facts);
    } catch (RowkeepException e) {
      String message = e.problem().message() + Replies.explanation(reply, secrets);
      throw new RowkeepException(e.problem().withMessage(message), e);
    } catch (IOException e) {
      throw notJson(reply);
    }
  }

  long size() {
    return records.size();
  }

  /** A field that a setting names, or a header when spelled {@code header:NAME}. */
  Optional<Fact> named(String field, Role role) {
    return facts.all().stream()
        .filter(fact -> fact.field().equals(field))
        .findFirst()
        .or(
            () ->
                field.startsWith(PageFacts.HEADER)
                    ? reply
                        .header(
                            field
                                .substring(PageFacts.HEADER.length())
                                .strip()
                                .toLowerCase(Locale.ROOT))
                        .filter(value -> !field.equals(Way.LINK.pointer()))
                        .map(value -> new Fact(role, field, value, false, false))
                    : sketch
                        .at(field)
                        .map(
                            value ->
                                new Fact(role, field, value.text(), value.is(Kind.NUMBER), false)))
        .filter(fact -> !fact.text().isEmpty());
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
