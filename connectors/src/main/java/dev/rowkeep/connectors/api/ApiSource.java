package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads an API's streams. Any page that fails, fails its stream. */
final class ApiSource implements Source {
  private final Description description;
  private final boolean isSaas;
  private final SourceContext context;
  private final ApiClient client;
  private @Nullable List<DescribedStream> streams;

  ApiSource(Description description, boolean isSaas, SourceContext context) {
    this.description = description;
    this.isSaas = isSaas;
    this.context = context;
    this.client =
        new ApiClient(description.source(), Credentials.of(description.source(), context), context);
  }

  @Override
  public List<StreamInfo> discover() {
    return streams().stream().map(stream -> stream.describe(isSaas)).toList();
  }

  /** A key may be meant for only some of the streams, so one that answers is enough. */
  @Override
  public void check() {
    Reply refusal = null;
    for (DescribedStream stream :
        description.streams().isEmpty() ? List.<DescribedStream>of() : streams()) {
      PageRequests requests =
          new PageRequests(stream.endpoint().variants().get(0), client, Map.of());
      Reply reply = new Pager(requests, Pager.Memory.NONE).refusal().orElse(null);
      if (reply == null) {
        return;
      }
      if (reply.status() != 403 && reply.status() != 404 && reply.status() != 410) {
        client.complete(reply);
      }
      refusal = Objects.requireNonNullElse(refusal, reply);
    }
    Optional.ofNullable(refusal).ifPresent(client::complete);
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    request.requireAmong(discover());
    return streams().stream()
        .filter(stream -> stream.name().equals(request.stream()))
        .findFirst()
        .orElseThrow()
        .read(request, sink, client, context);
  }

  private List<DescribedStream> streams() {
    if (streams == null) {
      List<DescribedStream> found = new ArrayList<>();
      description
          .streams()
          .forEach(
              (name, endpoint) -> found.add(stream(name, endpoint, MissingNode.getInstance())));
      Endpoint top = new Endpoint(description.source());
      if (top.has("streams-from")) {
        Endpoint list = top.block("streams-from");
        for (ObjectNode entry : new Lists(client).all(list)) {
          found.add(stream(Trees.at(entry, list.get("name").orElse("name")).asText(), top, entry));
        }
      }
      streams = found;
    }
    return streams;
  }

  private static DescribedStream stream(String name, Endpoint endpoint, JsonNode entry) {
    Map<String, JsonNode> values = new HashMap<>();
    values.put("stream", new TextNode(name));
    endpoint.get("cursor").ifPresent(cursor -> values.put("cursor", new TextNode(cursor)));
    entry.properties().forEach(field -> values.put("stream." + field.getKey(), field.getValue()));
    return new DescribedStream(name, endpoint.fill(values), entry);
  }
}
