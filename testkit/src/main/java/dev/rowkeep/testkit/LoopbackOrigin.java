package dev.rowkeep.testkit;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A web server on a free loopback port that answers as a test tells it to. */
public final class LoopbackOrigin implements AutoCloseable {
  static {
    // Otherwise each reply on a kept connection waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** A request as it arrived; header names are in lower case, and the query is decoded. */
  public record Seen(
      String method,
      String path,
      Map<String, String> query,
      Map<String, String> headers,
      String body) {
    public String header(String lowerCaseName) {
      return headers.getOrDefault(lowerCaseName, "");
    }

    public String parameter(String name) {
      return query.getOrDefault(name, "");
    }

    public Map<String, String> form() {
      return decode(body);
    }
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Seen> requests = Collections.synchronizedList(new ArrayList<>());
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile Function<Seen, Answer> handler = request -> Answer.status(404);

  public LoopbackOrigin() {
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  /** Answers every request with this CSV. */
  public void serve(String body) {
    serve(Answer.csv(body));
  }

  public void serve(byte[] body, String contentType) {
    serve(Answer.of(body, contentType));
  }

  /** Gives these answers in turn, and the last one from then on. */
  public void serve(Answer... answers) {
    AtomicInteger next = new AtomicInteger();
    answer(request -> answers[Math.min(next.getAndIncrement(), answers.length - 1)]);
  }

  public void answer(Function<Seen, Answer> newHandler) {
    handler = newHandler;
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url(String name) {
    return "http://127.0.0.1:" + port() + "/" + name;
  }

  public List<Seen> requests() {
    return List.copyOf(requests);
  }

  private void handle(HttpExchange exchange) throws IOException {
    Map<String, String> headers = new HashMap<>();
    exchange
        .getRequestHeaders()
        .forEach((name, all) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(",", all)));
    Seen request =
        new Seen(
            exchange.getRequestMethod(),
            exchange.getRequestURI().getPath(),
            decode(Objects.toString(exchange.getRequestURI().getRawQuery(), "")),
            headers,
            new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
    requests.add(request);
    Answer answer = handler.apply(request);
    answer.headers.forEach(exchange.getResponseHeaders()::set);
    int length = answer.body.length;
    exchange.sendResponseHeaders(answer.status, length == 0 ? -1 : answer.chunked ? 0 : length);
    for (long sent = 0; length > 0 && sent < answer.times; sent++) {
      exchange.getResponseBody().write(answer.body, 0, length - answer.withheld);
      exchange.getResponseBody().flush();
    }
    if (answer.stalls) {
      awaitClose();
    }
    if (answer.withheld > 0) {
      throw new IOException("The server drops the connection when its handler throws");
    }
    exchange.close();
  }

  private void awaitClose() {
    try {
      closed.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Map<String, String> decode(String form) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String pair : form.isEmpty() ? new String[0] : form.split("&")) {
      String[] halves = pair.split("=", 2);
      fields.merge(
          URLDecoder.decode(halves[0], StandardCharsets.UTF_8),
          URLDecoder.decode(halves.length == 2 ? halves[1] : "", StandardCharsets.UTF_8),
          (earlier, later) -> earlier + "\n" + later);
    }
    return fields;
  }

  @Override
  public void close() {
    closed.countDown();
    server.stop(0);
    threads.shutdownNow();
  }
}
