package dev.rowkeep.connectors.api;

import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.PatientClient;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an API's streams. Any page that fails, fails its stream. */
final class ApiSource implements Source {
  private static final Pattern RATE = Pattern.compile("([1-9]\\d{0,8}) ?/ ?(\\d*)(s|m|h)");

  private final Description description;
  private final SourceContext context;
  private final PatientClient client;

  ApiSource(Description description, SourceContext context) {
    this.description = description;
    this.context = context;
    SourceConfig config = description.source();
    this.client =
        new PatientClient(
            Credentials.of(config, context),
            context,
            config.get("rate").map(ApiSource::spacing).orElse(Duration.ZERO),
            ApiSettings.duration("rate-wait", config.get("rate-wait").orElse("2s")));
  }

  private static Duration spacing(String rate) {
    Matcher form = RATE.matcher(rate.strip());
    if (!form.matches()) {
      throw ApiSettings.invalid("rate", "requests per time, such as 5/s, 100/10s or 60/m");
    }
    String period = (form.group(2).isEmpty() ? "1" : form.group(2)) + form.group(3);
    return ApiSettings.duration("rate", period).dividedBy(Long.parseLong(form.group(1)));
  }

  @Override
  public List<StreamInfo> discover() {
    return description.streams().entrySet().stream()
        .map(stream -> stream.getValue().describe(stream.getKey()))
        .toList();
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    Endpoint endpoint = description.streams().get(request.stream());
    if (endpoint == null) {
      throw new RowkeepException(
          ErrorCode.STREAM_GONE,
          "The API's description has no stream '%s'.".formatted(request.stream()),
          "Describe it again, or turn the stream off.");
    }
    String cursor = request.cursor();
    if (cursor == null || request.extent() != ReadRequest.Extent.FROM_STATE) {
      copy(new Pager(endpoint, client, Map.of(), Set.of()), sink, page -> {});
      return ReadResult.DONE;
    }
    HighWater mark = new HighWater(endpoint, cursor, request.state(), context.clock().instant());
    copy(new Pager(endpoint, client, mark.filter(), Set.of(cursor)), sink, mark::observe);
    // Many APIs send the newest first, so no earlier page is a safe place to resume from.
    return new ReadResult(mark.state(), false, null);
  }

  private void copy(Pager pager, Sink sink, Consumer<Page> observer) {
    try (ReadAhead pages = new ReadAhead(pager)) {
      for (List<Page> batch = pages.next(); !batch.isEmpty(); batch = pages.next()) {
        for (Page page : batch) {
          if (page.records().size() > 0) {
            sink.json(page.reply().body().bytes(), page.recordsPath());
            observer.accept(page);
          }
        }
      }
    }
  }
}
