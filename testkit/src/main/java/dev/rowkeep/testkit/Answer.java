package dev.rowkeep.testkit;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** One reply of a {@link LoopbackOrigin}. Each modifier changes it and returns it. */
public final class Answer {
  final byte[] body;
  final Map<String, String> headers = new LinkedHashMap<>();
  int status = 200;
  int withheld;
  boolean stalls;
  boolean chunked;
  long times = 1;

  private Answer(byte[] body) {
    this.body = body;
  }

  public static Answer of(byte[] body, String contentType) {
    return new Answer(body).header("Content-Type", contentType);
  }

  public static Answer csv(String body) {
    return of(body.getBytes(StandardCharsets.UTF_8), "text/csv");
  }

  public static Answer json(String body) {
    return of(body.getBytes(StandardCharsets.UTF_8), "application/json");
  }

  public static Answer html(String body) {
    return of(body.getBytes(StandardCharsets.UTF_8), "text/html; charset=utf-8");
  }

  public static Answer status(int status) {
    return new Answer(new byte[0]).withStatus(status);
  }

  public static Answer redirect(int status, String location) {
    return html("<html>Moved</html>").withStatus(status).header("Location", location);
  }

  public Answer withStatus(int newStatus) {
    status = newStatus;
    return this;
  }

  public Answer header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  /** Sends no Content-Length. */
  public Answer chunked() {
    chunked = true;
    return this;
  }

  /** Sends the body again and again, without a length, until the client hangs up. */
  public Answer endless() {
    times = Long.MAX_VALUE;
    return chunked();
  }

  /** Drops the connection with this many bytes still owed. */
  public Answer cut(int bytes) {
    withheld = bytes;
    return this;
  }

  /** Never sends the last byte, and keeps the connection open. */
  public Answer stall() {
    stalls = true;
    return cut(1);
  }
}
