package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks for one stream's pages.
 *
 * @param filter parameters for every page, such as the since parameter
 */
record PageRequests(Endpoint endpoint, ApiClient client, Map<String, JsonNode> filter) {
  Request plain() {
    return endpoint.request(filter);
  }

  Request with(String parameter, JsonNode value) {
    Map<String, JsonNode> parameters = new LinkedHashMap<>(filter);
    parameters.put(parameter, value);
    return endpoint.request(parameters);
  }

  Request following(String address) {
    return endpoint.follow(address, plain());
  }

  Reply send(Request request) {
    return client.send(request);
  }

  /** Throws unless the reply is a page, laid out as the one before it. */
  ApiPage read(Reply reply, @Nullable ApiPage before) {
    return ApiPage.of(
        client.complete(reply),
        endpoint.layout(),
        before == null ? null : before.place(),
        client.secrets());
  }
}
