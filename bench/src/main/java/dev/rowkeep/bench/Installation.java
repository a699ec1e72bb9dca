package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.spool.Folders;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The built product on a home folder and a store of its own, in processes of its own. */
final class Installation implements AutoCloseable {
  private static final String TOKEN = UUID.randomUUID().toString();
  private static final Duration LONGEST_CALL = Duration.ofMinutes(10);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Path folder;
  private final String store;
  private final Map<String, String> environment = new HashMap<>();
  private @Nullable Process server;
  private String url = "";

  Installation(Lab lab, StoreKind kind) throws IOException {
    folder = lab.newFolder();
    store = kind.open();
    environment.put("ROWKEEP_HOME", folder.resolve("home").toString());
    environment.put("ROWKEEP_STORE", store);
    environment.put("ROWKEEP_TOKEN", TOKEN);
  }

  /** The peak memory of one command on an empty embedded store. */
  static double peakMegabytes(Lab lab, String... args) throws Exception {
    try (Installation fresh = new Installation(lab, StoreKind.EMBEDDED)) {
      fresh.run(List.of(args));
      return fresh.peakMegabytes();
    }
  }

  /** Sets a variable for the commands that follow. */
  void set(String variable, String value) {
    environment.put(variable, value);
  }

  /** Of the last command, as GNU time measured it. */
  double peakMegabytes() throws IOException {
    return Double.parseDouble(Files.readString(folder.resolve("peak")).strip()) / 1024;
  }

  /** Puts a version of a file where connections read it, and gives that path. */
  String place(Path version) throws IOException {
    return Lab.link(folder, version);
  }

  /** Fails unless the command ends well. */
  Printed run(List<String> args) throws IOException, InterruptedException {
    Path messages = folder.resolve("messages");
    ProcessBuilder command = command(args).redirectError(messages.toFile());
    command
        .command()
        .addAll(0, List.of("time", "-f", "%M", "-o", folder.resolve("peak").toString()));
    Printed answer = new Printed(emptyAnswer(), "");
    if (command.redirectOutput(answer.body().toFile()).start().waitFor() != 0) {
      throw new IllegalStateException(args + " failed: " + Files.readString(messages) + answer);
    }
    return answer;
  }

  void serve() throws IOException {
    Process started =
        command(List.of("serve", "--port", "0"))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    server = started;
    BufferedReader out = started.inputReader(StandardCharsets.UTF_8);
    url = requireNonNull(out.readLine(), "The server did not start").replaceFirst(".* ", "");
  }

  /** Linux's VmRSS. The launcher execs Java, so the process is the server itself. */
  double residentMegabytes() throws IOException {
    String status = Files.readString(Path.of("/proc/" + requireNonNull(server).pid(), "status"));
    return Double.parseDouble(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024;
  }

  Printed get(String path) throws IOException, InterruptedException {
    return send(request(path));
  }

  /** The body is JSON for the API, and a form for a page. */
  Printed post(String path, String body) throws IOException, InterruptedException {
    String type = path.startsWith("/api/") ? "json" : "x-www-form-urlencoded";
    return send(
        request(path)
            .header("Content-Type", "application/" + type)
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  void delete(String path) throws IOException, InterruptedException {
    send(request(path).DELETE());
  }

  /** Freeing the last answer takes time, which must not count towards the next. */
  void forgetAnswer() throws IOException {
    Files.deleteIfExists(folder.resolve("answer"));
  }

  @Override
  public void close() {
    if (server != null) {
      server.destroy();
      server.onExit().join();
    }
    Folders.delete(folder);
    StoreKind.drop(store);
  }

  private Path emptyAnswer() throws IOException {
    forgetAnswer();
    return folder.resolve("answer");
  }

  private ProcessBuilder command(List<String> args) {
    ProcessBuilder command = new ProcessBuilder(System.getProperty("rowkeep.launcher"));
    command.command().addAll(args);
    command.environment().putAll(environment);
    return command;
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url + path))
        .timeout(LONGEST_CALL)
        .header("Authorization", "Bearer " + TOKEN);
  }

  private Printed send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<Path> reply =
        HTTP.send(request.build(), HttpResponse.BodyHandlers.ofFile(emptyAnswer()));
    Printed answer =
        new Printed(reply.body(), reply.headers().firstValue("X-Total-Count").orElse(""));
    if (reply.statusCode() >= 400) {
      throw new IllegalStateException(reply + ": " + answer);
    }
    return answer;
  }
}
