package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.Served;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.SeaweedServer;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BucketTest extends RemoteFilesTest {
  private static final String PAGE =
      """
      <ListBucketResult><IsTruncated>%s</IsTruncated>%s<Contents><Key>%s</Key><Size>6</Size>
      <LastModified>2020-01-01T00:00:00.250Z</LastModified><ETag>"t"</ETag></Contents>
      </ListBucketResult>""";
  private static final String ROLE =
      """
      {"Code": "Success", "AccessKeyId": "%s", "SecretAccessKey": "%s", "Token": "role-token",
       "Expiration": "2999-01-01T00:00:00Z"}""";

  private final SeaweedServer server = SeaweedServer.shared();
  private final String bucket = server.newBucket();

  @Override
  int serverPort() {
    return URI.create(SeaweedServer.shared().endpoint()).getPort();
  }

  @Override
  void put(String name, String text) {
    server.put(bucket, "in/" + name, text);
  }

  @Override
  String address(String path) {
    return "s3://" + bucket + "/in/" + path;
  }

  @Override
  List<String> signIn() {
    return keys(SeaweedServer.SECRET_KEY);
  }

  private List<String> keys(String secret) {
    return List.of(
        "--endpoint=http://127.0.0.1:" + relay.port(),
        "--access-key-id=" + SeaweedServer.ACCESS_KEY,
        "--secret-access-key=" + secret);
  }

  @Test
  void refusalsNameTheirCause() {
    put("a.csv", "sku,n\nA,1\n");
    fails(add("a.csv", keys("guess")), "403 SignatureDoesNotMatch");
    fails(add("a.csv", signIn().subList(0, 1)), "not public");
    fails(add("a.csv", signIn().subList(0, 2)), "only one of them");
    fails(add("b.csv", signIn()), "in/b.csv does not exist");
  }

  @Test
  void everyPageIsListedAndAListingThatStopsEarlyFails() {
    try (LoopbackOrigin store = new LoopbackOrigin()) {
      store.answer(request -> paged(request, "<NextContinuationToken>2</NextContinuationToken>"));
      succeeds(add("", List.of("--endpoint", store.url(""))));
      assertThat(rows()).hasSize(3);
      assertThat(store.requests()).allMatch(request -> request.header("authorization").isEmpty());

      store.answer(request -> paged(request, ""));
      fails(cli.run("sync", "stock"), "did not list the whole bucket");
    }
  }

  private static Answer paged(LoopbackOrigin.Seen request, String next) {
    if (request.parameter("list-type").isEmpty()) {
      String text = request.path().endsWith("a.csv") ? "sku\nA\n" : "sku\nB\n";
      return Answer.csv(request.method().equals("HEAD") ? "" : text)
          .header("Content-Length", "6")
          .header("ETag", "\"t\"")
          .header("Last-Modified", "Wed, 01 Jan 2020 00:00:00 GMT");
    }
    return Answer.csv(
        request.parameter("continuation-token").isEmpty()
            ? PAGE.formatted(true, next, "in/a.csv")
            : PAGE.formatted(false, "", "in/b.csv"));
  }

  /** In a process whose only variables are these, so that it can ask nothing but the mock. */
  @Test
  void theOperatorCanUseTheMachinesRole() throws Exception {
    try (LoopbackOrigin mock = new LoopbackOrigin()) {
      mock.answer(
          request ->
              !request.path().startsWith("/latest/")
                  ? paged(request, "")
                  : Answer.json(
                      request.path().endsWith("/role") ? ROLE.formatted("ROLEID", "s") : "role"));
      ProcessBuilder add =
          Served.command(
              Map.of("ROWKEEP_JAVA_OPTS", "-Duser.home=" + folder),
              folder,
              "add",
              "stock",
              address("a.csv"),
              "--machine-credentials",
              "--endpoint=" + mock.url(""));
      add.environment().clear();
      add.environment().putAll(cli.environment());
      add.environment().put("AWS_EC2_METADATA_SERVICE_ENDPOINT", "http://127.0.0.1:" + mock.port());

      assertThat(printedBy(add)).contains("1 new");

      assertThat(mock.requests())
          .filteredOn(request -> request.path().endsWith(".csv"))
          .isNotEmpty()
          .allMatch(request -> request.header("authorization").contains("Credential=ROLEID/"))
          .allMatch(request -> request.header("x-amz-security-token").equals("role-token"));
    }
  }

  private static String printedBy(ProcessBuilder command) throws IOException {
    try (var printed = command.redirectErrorStream(true).start().inputReader()) {
      return String.join("\n", printed.lines().toList());
    }
  }
}
