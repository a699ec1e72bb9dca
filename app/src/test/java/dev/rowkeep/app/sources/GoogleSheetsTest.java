package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.MockGoogle;
import dev.rowkeep.testkit.MockGoogle.Sharing;
import dev.rowkeep.testkit.MockTab;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GoogleSheetsTest extends WebSourceTest {
  private static final MockTab TEAM = MockTab.of(5, "Ann's team", "name,age", "ann,31", "bob,");
  private static final MockTab GALLERY =
      MockTab.of(
          9,
          "Gallery",
          "Our pictures",
          "",
          "name,site,photo",
          "a & <b>,Home->https://a.example/?x=1&y=2,=IMAGE(\"https://a.example/a.png\")");

  private final MockGoogle google = new MockGoogle(TEAM, GALLERY);

  @AfterEach
  void stopGoogle() {
    google.close();
  }

  private JsonNode addPrivate(String rest) throws GeneralSecurityException {
    google.setSharing(Sharing.PRIVATE_BY_STATUS);
    cli.write("key.json", google.newKeyFile());
    return add(google.link(rest), "--service-account key.json");
  }

  private void assertGallery(String table) {
    assertThat(cli.ok("columns", table, "--json").json().findValuesAsText("type"))
        .contains("link", "image");
    assertThat(cli.ok("rows", table, "--format", "csv").out())
        .contains("a & <b>", "https://a.example/?x=1&y=2", "https://a.example/a.png");
  }

  @Test
  void aPlainTabIsReadAsCsvEvenIfAnotherHasLinks() {
    assertThat(add(google.link("/edit#gid=5"), "").path("stream").asText()).isEqualTo("data");
    int before = google.requests().size();

    assertRows(sync(), 2);
    assertThat(google.requests())
        .hasSize(before + 1)
        .last()
        .extracting(LoopbackOrigin.Seen::query)
        .isEqualTo(Map.of("format", "csv", "gid", "5"));
  }

  @Test
  void linksAndImagesAreNoticedWhenConnecting() {
    assertRows(add(google.link("/edit#gid=9"), ""), 1);
    assertGallery("t");
    assertThat(sync().path("outcome").asText()).isEqualTo("unchanged");
  }

  @Test
  void aWorkbookIsOneDownloadForAllItsTabs() {
    assertThat(run(google.link("/edit?usp=sharing"), "").json().path("streams"))
        .map(stream -> stream.path("stream").asText())
        .containsExactlyInAnyOrder("Ann's team", "Gallery");
    int before = google.requests().size();

    assertThat(cli.ok("sync", "t", "--json").json().findValuesAsText("outcome"))
        .containsOnly("unchanged");
    assertThat(google.requests().stream().skip(before))
        .extracting(request -> request.path().replaceAll(".*/", "") + request.parameter("format"))
        .containsExactly("htmlview", "exportxlsx");
  }

  @Test
  void aSheetWithoutAWorkbookDownloadStillWorks() {
    google.override(
        request ->
            Optional.of(Answer.status(400))
                .filter(refusal -> request.parameter("output").equals("xlsx")));

    assertRows(add(google.link("/pubhtml"), ""), 2);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ANYONE")
  void aPrivateSheetIsToldHowToShare(Sharing sharing) {
    google.setSharing(sharing);

    assertFailed(add(google.link("/edit#gid=5"), ""), ErrorCode.NOT_SHARED, "Anyone with the link");
  }

  @Test
  void aServiceAccountReadsEveryTabWithItsLinks() throws GeneralSecurityException {
    addPrivate("/edit");

    assertThat(column("t/Ann's team", "age")).containsExactly("31", "");
    assertGallery("t/Gallery");
    assertThat(google.requests()).filteredOn(request -> request.path().equals("/token")).hasSize(1);
  }

  private static MockTab longTab(int firstId) {
    List<String> rows = new ArrayList<>(List.of("id"));
    IntStream.range(firstId, 2500).forEach(id -> rows.add(String.valueOf(id)));
    rows.addAll(Collections.nCopies(4000, ""));
    rows.add("9999");
    return new MockTab(0, "Long", rows);
  }

  @Test
  void aLongTabIsPagedPastEmptyStretchesAndNoticesRowsMoving() throws GeneralSecurityException {
    google.setTabs(longTab(0));
    assertRows(addPrivate("/edit#gid=0"), 2501);

    google.override(
        request -> {
          if (request.parameter("ranges").contains("!1924:")) {
            google.setTabs(longTab(1));
          }
          return Optional.empty();
        });
    assertFailed(sync(), ErrorCode.CUT_SHORT, "moved");
  }

  @Test
  void theApisRefusalsSayWhatToDo() throws GeneralSecurityException {
    AtomicReference<Answer> once = new AtomicReference<>(MockGoogle.error(429, "Quota exceeded"));
    google.override(
        request ->
            request.path().startsWith("/v4")
                ? Optional.ofNullable(once.getAndSet(null))
                : Optional.empty());
    assertRows(addPrivate("/edit#gid=5"), 2);

    once.set(MockGoogle.error(403, "The caller does not have permission"));
    assertFailed(sync(), ErrorCode.NOT_SHARED, MockGoogle.EMAIL);
    once.set(MockGoogle.error(400, "This operation is not supported for this document"));
    assertFailed(sync(), ErrorCode.BAD_FORMAT, "Excel");
    google.setTabs(GALLERY);
    assertFailed(sync(), ErrorCode.STREAM_GONE, "tab");
    google.newKeyFile();
    assertFailed(sync(), ErrorCode.ACCESS_DENIED, "invalid_grant");
  }
}
