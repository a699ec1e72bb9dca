package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.MockApi;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiPagingTest extends WebSourceTest {
  private static final String SIGNED = "--bearer ${API_TOKEN} ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      issues  | --paging link                                                     | 3
      posts   | --paging next-url --next next                                     | 3
      people  | --paging token --next meta.after --page-param after               | 3
      charges | --paging last-record --page-param starting_after --more has_more  | 3
      search  | --paging page --query limit=100                                   | 5
      search  | --paging offset                                                   | 3
      search  | --paging offset --total total --method post --page-param at.offset | 3
      search  | --paging offset --method post --params-in query                   | 3
      """)
  void eachStyleReadsPastAShortPage(String path, String options, int requests) {
    origin.answer(new MockApi());

    assertRows(add(origin.url(path), SIGNED + options), MockApi.RECORDS);
    assertThat(column("t", "id")).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6", "7");
    assertThat(origin.requests()).hasSize(requests);
  }

  @ParameterizedTest
  @CsvSource({
    "charges,--paging link",
    "search,--paging link",
    "posts,--paging next-url --next mistyped"
  })
  void onePageNeverPassesForTheWholeList(String path, String options) {
    origin.answer(new MockApi());

    assertFailed(add(origin.url(path), SIGNED + options), ErrorCode.CUT_SHORT, "--paging");
  }

  @ParameterizedTest
  @CsvSource({
    "issues,by the Link header",
    "posts,by the address in next",
    "search,'by page number, from page=1'"
  })
  void withNoSettingsTheRepliesShowTheWay(String path, String way) {
    origin.answer(new MockApi());

    assertRows(add(origin.url(path), SIGNED), MockApi.RECORDS);
    assertThat(cli.ok("status", "t").out()).contains("(url)", "paging " + way);
    assertThat(sync().path("outcome").asText()).isEqualTo("unchanged");
  }

  @Test
  void aBadLaterPageFailsTheStreamAndLeavesTheTable() {
    Answer first = Answer.json("{\"data\": [{\"id\": 1}], \"took\": 1}");
    Answer end = Answer.json("{\"data\": []}");
    origin.serve(first, Answer.json("{\"data\": [{\"id\": 2}]}"), end);
    assertRows(add(origin.url("a"), "--paging page --first-page 1 --key id"), 2);

    Map<Answer, ErrorCode> faults =
        Map.of(
            Answer.status(404), ErrorCode.HTTP_STATUS,
            Answer.json("{\"data\": [{\"id\": 1}], \"took\": 2}"), ErrorCode.SOURCE_ERROR,
            Answer.json("{\"data\": [], \"errors\": [{\"message\": \"busy\"}]}"),
                ErrorCode.SOURCE_ERROR,
            Answer.json("{\"message\": \"try later\"}"), ErrorCode.BAD_FORMAT,
            Answer.json("{\"data\": [{\"id\": 2}"), ErrorCode.BAD_FORMAT,
            Answer.json(""), ErrorCode.EMPTY_REPLY,
            Answer.html("<html>Sign in</html>"), ErrorCode.WEB_PAGE);
    faults.forEach(
        (fault, code) -> {
          origin.serve(first, fault, end);
          assertFailed(sync(), code, "Page 2");
        });
    assertThat(column("t", "id")).containsExactly("1", "2");
  }

  @Test
  void pagesThatRunOutBeforeTheTotalAreCutShort() {
    origin.serve(
        Answer.json("{\"n\": 2, \"data\": [{\"id\": 1}]}"),
        Answer.json("{\"n\": 2, \"data\": []}"));

    assertFailed(
        add(origin.url("a"), "--paging offset --total n"), ErrorCode.CUT_SHORT, "after 1 record");
  }

  @Test
  void anEmptyPageWithATokenIsNotTheEnd() {
    origin.serve(
        Answer.json("{\"data\": [], \"at\": \"a+b/=\"}"), Answer.json("{\"data\": [{\"id\": 1}]}"));

    assertRows(add(origin.url("a?x=1"), "--paging token --next at --page-param at"), 1);
    assertThat(origin.requests().get(1).query()).isEqualTo(Map.of("x", "1", "at", "a+b/="));
  }

  @Test
  void severalListsAreNamedForTheUserToChoose() {
    origin.serve(Answer.json("{\"users\": [{\"id\": 2}], \"teams\": [{\"id\": 1}]}"));

    assertFailed(add(origin.url("a"), "--paging none"), ErrorCode.BAD_FORMAT, "users, teams");
  }

  @Test
  void aNextLinkToAnotherOriginGetsNoCredentials() {
    try (LoopbackOrigin other = new LoopbackOrigin()) {
      origin.serve(
          Answer.json("[{\"id\": 1}]").header("Link", "<" + other.url("b") + ">; rel=next"));
      other.serve(Answer.json("[{\"id\": 2}]"));

      assertRows(
          add(
              origin.url("a"),
              SIGNED + "--header X-Key:k --query-secret k=v --body {\"token\":\"t\"}"),
          2);
      assertThat(origin.requests().get(0).query()).containsEntry("k", "v");
      LoopbackOrigin.Seen elsewhere = other.requests().get(0);
      assertThat(elsewhere.headers()).doesNotContainKeys("authorization", "x-key");
      assertThat(elsewhere.query()).isEmpty();
      assertThat(elsewhere.body()).isEmpty();
    }
  }

  @Test
  void rateLimitsAreWaitedOutButOtherRefusalsAreNot() {
    Answer secondary =
        Answer.json("{\"message\": \"You hit a secondary rate limit\"}").withStatus(403);
    origin.serve(
        secondary, Answer.status(403).header("Retry-After", "0"), Answer.json("[{\"id\": 1}]"));
    assertRows(add(origin.url("a"), "--rate-wait 10ms"), 1);

    origin.serve(
        Answer.json("{\"message\": \"Not yours\"}").withStatus(403), Answer.json("[{\"id\": 1}]"));
    assertFailed(sync(), ErrorCode.HTTP_STATUS, "Not yours");

    String inAnHour = String.valueOf(Instant.now().getEpochSecond() + 3600);
    origin.serve(
        Answer.status(403)
            .header("X-RateLimit-Remaining", "0")
            .header("X-RateLimit-Reset", inAnHour));
    assertFailed(sync(), ErrorCode.HTTP_STATUS, "rate limit is used up");
  }

  @Test
  void requestsKeepToTheRate() {
    List<Long> times = new CopyOnWriteArrayList<>();
    origin.answer(
        new MockApi()
            .andThen(
                answer -> {
                  times.add(System.nanoTime());
                  return answer;
                }));

    add(origin.url("search"), SIGNED + "--paging page --rate 5/s");

    assertThat(Duration.ofNanos(times.get(3) - times.get(1))).isGreaterThan(Duration.ofMillis(200));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "2024-03-01T12:00:00+02:00" | "2024-03-01T10:30:00.5Z" | "9999-01-01T00:00:00Z" | as-cursor | 2024-03-01T10:25:00Z
      "2024-03-01 09:00:00"       | "2024-03-01 10:00:00"    | "infinity"             | as-cursor | 2024-03-01 09:55:00
      "2024-03-01"                | "2024-03-05"             | null                   | as-cursor | 2024-03-04
      9                           | 9007199254740995         | 10                     | as-cursor | 9007199254740994
      1700000000                  | 1700000900               | 99999999999            | unix      | 1700000600
      "2023-11-14T22:13:20Z"      | null                     | null                   | unix-ms   | 1699999700000
      """)
  void theNextReadStartsJustBeforeTheHighestSaneCursor(
      String a, String b, String c, String format, String since) {
    origin.serve(
        Answer.json(
            "[{\"id\": 1, \"m\": {\"at\": %s}}, {\"id\": 2, \"m\": {\"at\": %s}}, {\"id\": 3, \"m\": {\"at\": %s}}]"
                .formatted(a, b, c)));
    assertRows(
        add(
            origin.url("a"),
            "--mode incremental-dedup --key id --cursor m.at --since-param from --since-format "
                + format),
        3);

    origin.serve(Answer.json("[]"));
    assertRows(sync(), 3);
    assertRows(sync(), 3);

    assertThat(origin.requests())
        .extracting(request -> request.parameter("from"))
        .containsExactly("", since, since);
  }

  @Test
  void theCursorMovesOnlyAfterTheLastPage() {
    origin.serve(Answer.json("[{\"id\": 10}]"));
    add(origin.url("a"), "--mode incremental --cursor id --since-param from");
    origin.serve(
        Answer.json("[{\"id\": 30}]").header("Link", "</b>; rel=\"next\""), Answer.status(404));
    assertFailed(sync(), ErrorCode.HTTP_STATUS, "Page 2");

    origin.serve(Answer.json("[{\"id\": 30}, {\"id\": 20}, {\"id\": 10}]"));
    JsonNode result = sync();

    assertRows(result, 3);
    assertThat(origin.requests().get(3).parameter("from")).isEqualTo("9");
  }

  @Test
  void aDescriptionKeepsValuesAsTheyWereTyped() {
    cli.environment().put("ODD", "a: #b\"");
    cli.write(
        "api.yaml",
        "\uFEFFurl: "
            + origin.url("v1/")
            + "\r\nheader:\r\n  X-Key: ${ODD}\r\nstreams:\r\n  things:\r\n    query: {zip: 007, open: no, v: 1.10, f: [a, b]}\r\n");
    origin.serve(Answer.json("[{\"id\": 1}]"));

    assertRows(add("api.yaml", ""), 1);
    LoopbackOrigin.Seen request = origin.requests().get(0);
    assertThat(request.path()).isEqualTo("/v1/things");
    assertThat(request.header("x-key")).isEqualTo("a: #b\"");
    assertThat(request.query())
        .isEqualTo(Map.of("zip", "007", "open", "no", "v", "1.10", "f", "a\nb"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pageing: link | 'pageing'",
        "bearer: [hush | near line",
        "streams: [a] | 'streams'",
        "rate: fast | --rate"
      })
  void aMistakeInADescriptionIsNamed(String line, String words) {
    cli.write("api.yaml", "url: " + origin.url("") + "\n" + line);

    CliRunner.Result result = cli.run("add", "t", "api.yaml");

    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains(words).doesNotContain("hush");
  }
}
