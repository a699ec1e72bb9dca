package dev.rowkeep.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.engine.base.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Calls a {@link TestServer} with fixed headers. It follows no redirects. */
public record TestClient(String url, Map<String, String> headers) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** What the server answered. */
  public record Response(int status, HttpHeaders headers, byte[] bytes) {
    public String text() {
      return new String(bytes, StandardCharsets.UTF_8);
    }

    public JsonNode json() {
      return Json.read(text(), JsonNode.class);
    }

    /** Empty if it was not sent. */
    public String header(String name) {
      return headers.firstValue(name).orElse("");
    }

    public Response expect(int expected) {
      assertThat(status).as(text()).isEqualTo(expected);
      return this;
    }
  }

  public TestClient with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new TestClient(url, more);
  }

  public Response get(String path) {
    return send("GET", path, "");
  }

  public Response post(String path, Object json) {
    return send("POST", path, json);
  }

  /** A string is sent as it is, and any other body as its JSON. */
  public Response send(String method, String path, Object json) {
    String body = json instanceof String text ? text : Json.write(json);
    return send(method, path, "application/json", body.getBytes(StandardCharsets.UTF_8));
  }

  public Response postForm(String path, Map<String, String> fields) {
    String body =
        fields.entrySet().stream()
            .map(
                field ->
                    Responses.escape(field.getKey()) + "=" + Responses.escape(field.getValue()))
            .collect(joining("&"));
    return send(
        "POST", path, "application/x-www-form-urlencoded", body.getBytes(StandardCharsets.UTF_8));
  }

  /** Sends a multipart form whose field "file" holds this text. */
  public Response upload(String method, String path, String fileName, String text) {
    String body =
        "--part\r\nContent-Disposition: form-data; name=\"file\"; filename=\"%s\"\r\n\r\n%s\r\n--part--\r\n"
            .formatted(fileName, text);
    return send(
        method, path, "multipart/form-data; boundary=part", body.getBytes(StandardCharsets.UTF_8));
  }

  public Response send(String method, String path, String contentType, byte[] body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(Duration.ofMinutes(2))
            .header("Content-Type", contentType)
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    headers.forEach(request::header);
    try {
      HttpResponse<byte[]> response =
          HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
      return new Response(response.statusCode(), response.headers(), response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
