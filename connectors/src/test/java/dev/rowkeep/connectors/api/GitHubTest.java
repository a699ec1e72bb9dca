package dev.rowkeep.connectors.api;

import static dev.rowkeep.testkit.saas.MockSaas.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.RecordingSink;
import dev.rowkeep.testkit.saas.MockGitHub;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GitHubTest extends SaasContract<MockGitHub> {
  GitHubTest() {
    super(new MockGitHub(), "github:acme/shop", "issues");
  }

  @Test
  void closedIssuesAreReadAndPullRequestsAreKeptApart() {
    mock.seed("issues", json("{id: 1, state: 'closed'}"));
    mock.seed("pulls", json("{id: 2, state: 'closed', head: {ref: 'fix', repo: {stars: 3}}}"));

    assertThat(all("issues").cells("id")).containsExactly("1");
    assertThat(all("pull_requests").cells("head")).containsExactly("{\"ref\":\"fix\"}");
  }

  @Test
  void pullRequestsAreReadOnlyBackToTheLastSync() {
    seed("pulls", 30);
    changes("pull_requests");
    mock.save("pulls", record(2, "edited"));
    int before = mock.requests().size();

    assertThat(changes("pull_requests").cells("v")).containsExactly("edited");
    assertThat(mock.requests().size() - before).isLessThanOrEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"comments,1", "commits,1", "releases,5"})
  void theOtherStreamsSeeChanges(String stream, int sent) {
    seed(stream, 5);
    assertThat(changes(stream).records()).hasSize(5);
    mock.save(stream, record(2, "edited"));

    assertThat(changes(stream).cells("v")).hasSize(sent).contains("edited");
  }

  @Test
  void aCommitPushedDuringTheReadRepeatsNoOther() {
    seed("commits", 7);
    AtomicInteger id = new AtomicInteger(100);
    mock.override(
        request -> {
          if (mock.isLaterPage(request) && id.get() < 102) {
            mock.save("commits", record(id.getAndIncrement(), "new"));
          }
          return Optional.empty();
        });
    mock.setPageSizes(3);

    assertThat(all("commits").cells("sha")).hasSize(7).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @EnumSource(Extent.class)
  void commentsAreReadPastTheEndOfOneList(Extent extent) {
    mock.setCaps(8);
    seed("comments", 30);
    IntStream.rangeClosed(31, 36).forEach(id -> mock.save("comments", record(id, "in one second")));

    assertThat(read("comments", extent).cells("id")).hasSize(36).doesNotHaveDuplicates();
  }

  @Test
  void aCommentEditedDuringTheReadHidesNoOther() {
    seed("comments", 12);
    mock.setPageSizes(4);
    mock.override(
        request -> {
          if (mock.requests().size() == 2) {
            mock.save("comments", record(1, "edited"));
          }
          return Optional.empty();
        });

    assertThat(all("comments").cells("id")).hasSize(12).doesNotHaveDuplicates();
  }

  @Test
  void downloadCountsAreLeftOut() {
    mock.seed("releases", json("{id: 1, assets: [{name: 'a.zip'}, {name: 'b.zip'}]}"));

    RecordingSink read = all("releases");

    assertThat(read.cells("assets")).containsExactly("[{\"name\":\"a.zip\"},{\"name\":\"b.zip\"}]");
    assertThat(read.notices()).containsExactly(Trimmer.VOLATILE);
  }

  @Test
  void anEmptyRepositoryHasNoCommits() {
    assertThat(all("commits").records()).isEmpty();
  }

  @Test
  void aSpentHourAndAMissingPermissionAreToldApart() {
    seed("issues", 5);
    mock.interrupt(
        Answer.status(403)
            .header("x-ratelimit-remaining", "0")
            .header("x-ratelimit-reset", String.valueOf(Instant.now().getEpochSecond() + 3000)),
        1);
    assertThat(failure().message()).contains("rate limit is used up");

    mock.interrupt(Answer.json("{\"message\": \"Resource not accessible\"}").withStatus(403), 1);
    assertThat(failure().code()).isEqualTo(ErrorCode.ACCESS_DENIED);
  }
}
