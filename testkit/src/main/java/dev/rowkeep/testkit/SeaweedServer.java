package dev.rowkeep.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Real S3-compatible storage: SeaweedFS on loopback. It takes path-style, signed requests only. */
public final class SeaweedServer {
  public static final String ACCESS_KEY = "s3-test-access";
  public static final String SECRET_KEY = "s3-test-secret";
  public static final String REGION = "us-east-1";

  private static final List<String> PARTS = List.of("master", "volume", "filer", "s3");
  private static final String IDENTITIES =
      """
      {"identities": [{"name": "tester", "actions": ["Admin", "Read", "Write", "List", "Tagging"],
        "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}""";

  private static @Nullable SeaweedServer shared;

  private final List<Integer> ports = ServerProcess.freePorts(2 * PARTS.size());
  private final AtomicInteger buckets = new AtomicInteger();

  private SeaweedServer(String weed) throws IOException {
    ServerProcess process = new ServerProcess("seaweedfs");
    Files.writeString(
        process.folder().resolve("s3.json"), IDENTITIES.formatted(ACCESS_KEY, SECRET_KEY));
    // Each bucket would otherwise start with seven volumes.
    Files.writeString(
        process.folder().resolve("master.toml"), "[master.volume_growth]\ncopy_1 = 1\n");
    List<String> command =
        new ArrayList<>(
            List.of(
                weed,
                "server",
                "-dir=.",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.peers=none",
                "-volume.max=1000",
                "-volume.minFreeSpace=0",
                "-filer.localSocket=filer.sock",
                "-s3",
                "-s3.config=s3.json",
                "-s3.localSocket=s3.sock",
                "-s3.port.iceberg=0"));
    for (String part : PARTS) {
      int grpc = ports.get(PARTS.size() + PARTS.indexOf(part));
      command.add("-%s.port=%d".formatted(part, ports.get(PARTS.indexOf(part))));
      command.add("-%s.port.grpc=%d".formatted(part, grpc));
      // No flag moves these sockets.
      Path.of("/tmp", "seaweedfs-%s-grpc-%d.sock".formatted(part, grpc)).toFile().deleteOnExit();
    }
    process.start(this::checkReady, command);
  }

  /** The one server of this JVM. Skips the calling test when SeaweedFS is not installed. */
  public static synchronized SeaweedServer shared() {
    if (shared == null) {
      try {
        String install = "SeaweedFS (conda-forge's seaweedfs) and put it on PATH";
        shared = new SeaweedServer(ServerProcess.find("weed", List.of(), install));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  public String endpoint() {
    return address("s3");
  }

  /** The variables that point Rowkeep at this storage. */
  public Map<String, String> variables() {
    return Map.of(
        "ROWKEEP_S3_ENDPOINT", endpoint(),
        "ROWKEEP_S3_REGION", REGION,
        "ROWKEEP_S3_ACCESS_KEY", ACCESS_KEY,
        "ROWKEEP_S3_SECRET_KEY", SECRET_KEY);
  }

  /** The name of a new, empty bucket. */
  public String newBucket() {
    String name = "bucket" + buckets.incrementAndGet();
    askFiler("POST", name + "/");
    return name;
  }

  /** The key of every object in a bucket, from the server's own index and not through S3. */
  public List<String> keys(String bucket) {
    List<String> paths = new ArrayList<>();
    collect(bucket, paths);
    return paths.stream().map(path -> path.substring(bucket.length() + 1)).toList();
  }

  /** Stores an object through the server's own index, and not through S3. */
  public void put(String bucket, String key, String text) {
    String path = URLEncoder.encode(key, StandardCharsets.UTF_8).replace("+", "%20");
    try {
      call(
          "PUT",
          "%s/buckets/%s/%s".formatted(address("filer"), bucket, path.replace("%2F", "/")),
          text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String text(String bucket, String key) {
    return askFiler("GET", bucket + "/" + key);
  }

  private void collect(String folder, List<String> paths) {
    try {
      for (JsonNode entry :
          new ObjectMapper()
              .readTree(askFiler("GET", folder + "/?limit=1000000"))
              .path("Entries")) {
        String path = entry.path("FullPath").asText().substring("/buckets/".length());
        boolean isFolder = (entry.path("Mode").asLong() & (1L << 31)) != 0;
        if (isFolder) {
          collect(path, paths);
        } else {
          paths.add(path);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void checkReady() throws IOException {
    call("GET", endpoint() + "/status");
    // Asking for a volume this early would make the master wait 15 s before it gives the next.
    if (!call("GET", address("master") + "/dir/status").contains("\"Url\"")) {
      throw new IOException("The volume server has not joined yet");
    }
  }

  private String askFiler(String method, String path) {
    try {
      return call(method, address("filer") + "/buckets/" + path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String address(String part) {
    return "http://127.0.0.1:" + ports.get(PARTS.indexOf(part));
  }

  private static String call(String method, String address) throws IOException {
    return call(method, address, "");
  }

  private static String call(String method, String address, String body) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) URI.create(address).toURL().openConnection();
    connection.setRequestMethod(method);
    connection.setRequestProperty("Accept", "application/json");
    if (!body.isEmpty()) {
      connection.setDoOutput(true);
      connection.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
    }
    try (var reply = connection.getInputStream()) {
      return new String(reply.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
