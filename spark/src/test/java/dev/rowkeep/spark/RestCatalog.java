package dev.rowkeep.spark;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.requests.CreateNamespaceRequest;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.shaded.com.fasterxml.jackson.annotation.JsonAutoDetect;
import org.apache.iceberg.shaded.com.fasterxml.jackson.annotation.PropertyAccessor;
import org.apache.iceberg.shaded.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.iceberg.shaded.com.fasterxml.jackson.databind.PropertyNamingStrategies;

/**
 * Iceberg's own handlers of the REST catalog protocol, served on loopback for the "raw" namespace.
 * Like Polaris, it refuses a purge and vends credentials only when asked.
 */
final class RestCatalog implements AutoCloseable {
  private static final Namespace RAW = Namespace.of("raw");

  private final ObjectMapper json = new ObjectMapper();
  private final Catalog catalog;
  private final String token;
  private final HttpServer server;
  private volatile boolean losesReply;
  private volatile boolean canVend = true;
  private final AtomicInteger lostReplies = new AtomicInteger();

  RestCatalog(Catalog catalog, String token) throws IOException {
    this.catalog = catalog;
    this.token = token;
    json.setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY);
    json.setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE);
    RESTSerializers.registerAll(json);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/", this::answer);
    server.start();
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void loseNextReplyToACommit() {
    losesReply = true;
  }

  /** As Polaris is, on storage that has no temporary credentials. */
  void stopVending() {
    canVend = false;
  }

  int lostReplies() {
    return lostReplies.get();
  }

  private void answer(HttpExchange exchange) throws IOException {
    int status = 200;
    Object body;
    try {
      if (!("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
        throw new SecurityException("No token");
      }
      body = handle(exchange);
    } catch (RuntimeException e) {
      status =
          e instanceof NoSuchTableException || e instanceof NoSuchNamespaceException
              ? 404
              : e instanceof SecurityException
                  ? 401
                  : e instanceof ForbiddenException
                      ? 403
                      : e instanceof BadRequestException ? 400 : 504;
      body =
          ErrorResponse.builder()
              .responseCode(status)
              .withType(e.getClass().getSimpleName())
              .withMessage(e.getMessage())
              .build();
    }
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(json.writeValueAsBytes(body));
    }
  }

  private Object handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath().substring("/v1/".length());
    TableIdentifier table = TableIdentifier.of(RAW, path.replaceFirst(".*/", ""));
    InputStream body = exchange.getRequestBody();
    return switch (exchange.getRequestMethod() + " " + path.replaceFirst("tables/.+", "tables/T")) {
      case "GET config" -> ConfigResponse.builder().build();
      case "GET namespaces/raw" -> CatalogHandlers.loadNamespace((SupportsNamespaces) catalog, RAW);
      case "POST namespaces" ->
          CatalogHandlers.createNamespace(
              (SupportsNamespaces) catalog, json.readValue(body, CreateNamespaceRequest.class));
      case "POST namespaces/raw/tables" ->
          vending(
              exchange,
              CatalogHandlers.stageTableCreate(
                  catalog, RAW, json.readValue(body, CreateTableRequest.class)));
      case "GET namespaces/raw/tables/T" ->
          vending(exchange, CatalogHandlers.loadTable(catalog, table, SnapshotMode.ALL));
      case "DELETE namespaces/raw/tables/T" -> {
        if (String.valueOf(exchange.getRequestURI().getQuery()).contains("purgeRequested=true")) {
          throw new ForbiddenException("Unable to purge entity");
        }
        CatalogHandlers.dropTable(catalog, table);
        yield Map.of();
      }
      case "POST namespaces/raw/tables/T" ->
          commit(table, json.readValue(body, UpdateTableRequest.class));
      default -> throw new UnsupportedOperationException(path);
    };
  }

  private LoadTableResponse vending(HttpExchange exchange, LoadTableResponse table) {
    if (!"vended-credentials"
        .equals(exchange.getRequestHeaders().getFirst("X-Iceberg-Access-Delegation"))) {
      return table;
    }
    if (!canVend) {
      throw new BadRequestException("No credentials are available");
    }
    return LoadTableResponse.builder()
        .withTableMetadata(table.tableMetadata())
        .addConfig("s3.session-token", "vended")
        .build();
  }

  private Object commit(TableIdentifier table, UpdateTableRequest request) {
    Object reply = CatalogHandlers.updateTable(catalog, table, request);
    if (losesReply) {
      losesReply = false;
      lostReplies.incrementAndGet();
      throw new IllegalStateException("The gateway timed out.");
    }
    return reply;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
