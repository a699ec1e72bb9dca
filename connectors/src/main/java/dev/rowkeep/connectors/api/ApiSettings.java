package dev.rowkeep.connectors.api;

import dev.rowkeep.spi.Durations;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Setting.Kind;
import dev.rowkeep.spi.Slugs;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The words that describe an API. Each is both a flag and a key of a YAML description. */
final class ApiSettings {
  static final String DESCRIPTION = "description";

  /** What may differ from one stream to the next. */
  static final List<Setting> OF_STREAM =
      List.of(
          choice("method", "How to ask an API; post when there is a body.", List.of("get", "post")),
          text("body", "The JSON to POST."),
          text("query", "A query parameter, as NAME=VALUE. May be repeated."),
          choice(
              "paging",
              "How an API leads to its next page. Default: as its replies show.",
              slugs(Paging.values())),
          text("page-param", "The parameter that takes the page number, offset, token or id."),
          text("first-page", "The first page number or offset. Default: found out."),
          text("next", "The field, or header:NAME, that holds the next address or token."),
          text("more", "The field that is true while more pages follow."),
          text(
              "total",
              "The field that counts all records or pages, or none to ignore such counts."),
          choice("params-in", "Where paging and since parameters go.", List.of("query", "body")),
          text("since-param", "The parameter that asks for records from a cursor value on."),
          choice("since-format", "How that parameter is spelled.", slugs(SinceFormat.values())),
          text("look-back", "How far before the cursor to start: a time or a number."));

  static final List<Setting> OF_RATE =
      List.of(
          text("rate", "The most requests to send, such as 5/s or 100/10s."),
          text("rate-wait", "The first pause after a rate limit that names no time, such as 30s."));

  static final List<Setting> OF_FILE =
      List.of(Setting.of(DESCRIPTION, Kind.SECRET_FILE, "A YAML file that describes an API."));

  private ApiSettings() {}

  private static Setting text(String name, String help) {
    return Setting.of(name, Kind.TEXT, help);
  }

  private static Setting choice(String name, String help, List<String> choices) {
    return new Setting(name, Kind.TEXT, help, choices);
  }

  private static List<String> slugs(Enum<?>[] constants) {
    return Stream.of(constants).map(Slugs::of).toList();
  }

  static Stream<String> names(List<Setting> settings) {
    return settings.stream().map(Setting::name);
  }

  static Duration duration(String name, String text) {
    return Durations.parse(text).orElseThrow(() -> invalid(name, "a time such as 30s or 5m"));
  }

  static RowkeepException invalid(String name, String expected) {
    return new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "The API setting '%s' is missing or not understood.".formatted(name),
            "Set it to %s.".formatted(expected))
        .with(Remedy.set(name));
  }
}
