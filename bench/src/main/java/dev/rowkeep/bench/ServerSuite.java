package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The real 'rowkeep serve': its resident memory when idle, and the time of its heavier calls. */
final class ServerSuite {
  private static final int IDLE_MEGABYTES = 250;
  private static final Duration REST = Duration.ofSeconds(30);
  private static final String TOKEN = UUID.randomUUID().toString();
  private static final String TABLE = "/api/tables/t/data";

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String url;

  private ServerSuite(String url) {
    this.url = url;
  }

  static void memoryAndCalls(Lab lab) throws Exception {
    Path catalog = lab.catalog(lab.rows());
    Path home = lab.newFolder();
    Path origin = Files.copy(catalog.resolve("v1.csv"), home.resolve("origin.csv"));
    String launcher = System.getProperty("rowkeep.launcher");
    Lab.exec(
        launcher,
        "add",
        "t",
        origin.toString(),
        "--key",
        "sku",
        "--every",
        "manual",
        "--no-sync",
        "--home",
        home.toString());
    ProcessBuilder command =
        new ProcessBuilder(launcher, "serve", "--port", "0", "--home", home.toString());
    command.environment().put("ROWKEEP_TOKEN", TOKEN);
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
      ServerSuite server = new ServerSuite(requireNonNull(out.readLine()).replaceFirst(".* ", ""));
      server.call("/api/connections", null);
      lab.report("idle after start", residentMegabytes(process), "MB", IDLE_MEGABYTES);
      server.sync();
      Files.copy(catalog.resolve("v2.csv"), origin, StandardCopyOption.REPLACE_EXISTING);
      server.sync();
      server.timeCalls(lab);
      server.call(TABLE + "/export?format=xlsx&limit=50000", null);
      server.call(TABLE + "/rows?q=nothing", null);
      Thread.sleep(REST.toMillis());
      lab.report(
          "idle %d s after all that".formatted(REST.toSeconds()),
          residentMegabytes(process),
          "MB",
          IDLE_MEGABYTES);
    } finally {
      process.destroy();
      process.waitFor();
    }
  }

  private void timeCalls(Lab lab) throws Exception {
    Map<String, Lab.Action> calls = new LinkedHashMap<>();
    calls.put("list connections", () -> call("/api/connections", null));
    calls.put("a page of rows", () -> call(TABLE + "/rows", null));
    calls.put(
        "SQL over the table",
        () -> call("/api/sql", "{\"query\": \"SELECT count(DISTINCT sku) FROM views.t__data\"}"));
    for (Map.Entry<String, Lab.Action> each : calls.entrySet()) {
      lab.rounds(() -> lab.time(each.getKey(), each.getValue()));
      lab.report(each.getKey(), 1000 * lab.seconds(each.getKey()), "ms", 0);
    }
  }

  private void sync() throws IOException, InterruptedException {
    String run = call("/api/connections/t/sync?wait=true&accept=true", "");
    if (!run.contains("\"outcome\":\"applied\"")) {
      throw new IllegalStateException("Expected an applied sync but got " + run);
    }
  }

  /** A POST if there is a body. */
  private String call(String path, @Nullable String body) throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path)).header("Authorization", "Bearer " + TOKEN);
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(body));
    }
    HttpResponse<String> response =
        client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IllegalStateException(path + " answered " + response.body());
    }
    return response.body();
  }

  /** Linux's VmRSS. The launcher execs Java, so the process is the server itself. */
  private static double residentMegabytes(Process process) throws IOException {
    String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
    return Double.parseDouble(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024;
  }
}
