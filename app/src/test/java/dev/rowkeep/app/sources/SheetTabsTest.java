package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import dev.rowkeep.testkit.MockGoogle;
import dev.rowkeep.testkit.MockTab;
import dev.rowkeep.testkit.MockTab.Kind;
import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A connection to a Google Sheet finds its tab, and stays on it. */
class SheetTabsTest extends WebSourceTest {
  private static final String LONG = "Orders from the northern region ";
  private static final MockTab DOLLARS = tab(3, "Prices ($)", "dollars");
  private static final MockTab EUROS = tab(7, "Prices (€)", "euros");

  private final MockGoogle google = new MockGoogle(DOLLARS, EUROS);

  @AfterEach
  void stopGoogle() {
    google.close();
  }

  private static MockTab tab(int gid, String title, String word) {
    return MockTab.of(gid, title, "id,word", "1," + word);
  }

  private String options(String options) throws GeneralSecurityException {
    cli.write("key.json", google.newKeyFile());
    return options.replace("private", "--service-account key.json");
  }

  private void answer(Predicate<Seen> requests, int status) {
    google.override(
        request ->
            Optional.of(request)
                .filter(requests)
                .map(any -> Answer.status(status).header("Retry-After", "0")));
  }

  private void withoutTabList() {
    answer(request -> request.path().endsWith("/htmlview"), 404);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void namesThatDifferInPunctuationStayApart(boolean listed) {
    MockTab dollars = tab(3, "Prices ($)", "dollars->https://a.example/");
    google.setTabs(dollars, tab(7, "Prices (€)", "euros->https://b.example/"));
    if (!listed) {
      withoutTabList();
    }
    add(google.link("/edit#gid=7"), "");
    assertThat(column("t", "word link")).containsExactly("https://b.example/");

    google.setTabs(dollars.renamed("Prices (€)"), tab(7, "Old", "more->https://b.example/"));
    assertRows(sync(), 1);
    assertThat(column("t", "word")).containsExactly("more");
  }

  @ParameterizedTest
  @CsvSource({
    "/export?format=csv,''",
    "/pub?output=csv,''",
    "/edit,--text-only",
    "/gviz/tq?tqx=out:csv,''",
    "/gviz/tq?sheet=Mine,''",
    "/gviz/tq?sheet=Mine&tq=select+A%2CB,''",
    "/gviz/tq?sheet=Mine,private",
    "/edit#gid=7,--tab mine",
    "/edit,--tab Mine private"
  })
  void aTabIsFollowedThroughMovesAndRenamesAndNeverReplaced(String link, String options)
      throws GeneralSecurityException {
    google.setTabs(tab(5, "Mine", "mine"), EUROS);
    assertRows(add(google.link(link), options(options)), 1);

    google.setTabs(EUROS.renamed("Mine"), tab(5, "Renamed", "edited"));
    assertRows(sync(), 1);
    assertThat(column("t", "word")).containsExactly("edited");

    google.setTabs(EUROS.renamed("Mine"));
    assertFailed(sync(), ErrorCode.STREAM_GONE, "id 5");
  }

  @Test
  void withoutIdsAnotherFirstTabFails() {
    withoutTabList();
    assertRows(add(google.link("/export?format=csv"), ""), 1);
    assertRows(sync(), 1);

    google.setTabs(EUROS, DOLLARS);
    assertFailed(sync(), ErrorCode.STREAM_GONE, "was 'Prices ($)' and is now 'Prices (€)'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aQueryLinkThatOnlyNamesATabGetsAllOfIt(boolean listed) {
    google.setTabs(DOLLARS, MockTab.of(8, "Stock", "id,count", "1,5", "~2,6", "3,7", "4,none"));
    if (!listed) {
      withoutTabList();
    }
    assertFailed(
        add(google.link("/gviz/tq?sheet=Stocks"), ""), ErrorCode.STREAM_GONE, "Prices ($), Stock");

    add(google.link("/gviz/tq?sheet=Stock"), "");
    assertThat(column("t", "count")).containsExactly("5", "6", "7", "none");
  }

  @Test
  void aRealQuerySaysWhatItRisksAndIsRefusedForAServiceAccount() throws GeneralSecurityException {
    String link = google.link("/gviz/tq?gid=7&tq=select+A");
    CliRunner.Result refused = run(link, options("private"));
    assertThat(refused.out() + refused.err()).contains("cannot be read with a service account");

    assertThat(add(link, "").path("warnings").toString()).contains("sheet-query", "filter");
    assertThat(cli.ok("rows", "t", "--format", "csv").out()).doesNotContain("word");
  }

  @Test
  void anExcelFilesLinkKeepsItsTab() {
    answer(request -> request.parameter("format").equals("csv"), 400);

    assertThat(run(google.link("/edit?rtpof=true#gid=7"), "").json().path("streams")).hasSize(1);
    assertThat(column("t", "word")).containsExactly("euros");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "private", "--all-tabs --text-only"})
  void everyGridKeepsItsOwnStream(String options) throws GeneralSecurityException {
    MockTab first = tab(1, LONG + "2023", "first");
    MockTab second = tab(2, LONG + "2024", "second");
    MockTab query = MockTab.of(4, "BigQuery").as(Kind.DATA_SOURCE);
    google.setTabs(
        first,
        query,
        second,
        DOLLARS,
        EUROS,
        tab(9, "A/B", "slash"),
        MockTab.of(6, "Chart").as(Kind.OBJECT));
    JsonNode run = run(google.link("/edit"), options(options)).json();
    assertThat(run.path("streams"))
        .map(stream -> stream.path("stream").asText())
        .containsExactlyInAnyOrder(LONG + "2023", LONG + "2024", "Prices ($)", "Prices (€)", "A/B");
    assertThat(run.findValuesAsText("table")).doesNotHaveDuplicates();

    google.setTabs(
        second,
        first,
        EUROS.renamed("Prices ($)"),
        DOLLARS.renamed("Old").as(Kind.HIDDEN_GRID),
        tab(10, "A/B", "made again"));
    cli.ok("sync", "t");
    assertThat(column("t/" + LONG + "2024", "word")).containsExactly("second");
    assertThat(column("t/Prices (€)", "word")).containsExactly("euros");
    assertThat(column("t/Prices ($)", "word")).containsExactly("dollars");
    assertThat(column("t/A/B", "word")).containsExactly("made again");
  }

  @Test
  void aStreamWithTheExportsNameKeepsItOnceTitlesAreKnown() {
    MockTab first = tab(1, LONG + "2023", "first");
    google.setTabs(first, tab(2, LONG + "2024", "second"));
    withoutTabList();
    JsonNode before = run(google.link("/edit"), "").json();

    google.override(request -> Optional.empty());
    cli.ok("sync", "t");
    google.setTabs(tab(2, LONG + "2024", "second"), first);
    JsonNode after = cli.ok("sync", "t", "--json").json();

    assertThat(after.findValuesAsText("table")).hasSameElementsAs(before.findValuesAsText("table"));
    assertThat(after.findValuesAsText("outcome")).containsExactly("unchanged", "unchanged");
  }

  @Test
  void longNamesThatOnlyTheirPlacesTellApartNeverSwapTables() {
    MockTab first = tab(1, LONG + "2023", "first");
    MockTab second = tab(2, LONG + "2024", "second");
    google.setTabs(first, second);
    run(google.link("/edit"), "");
    google.setTabs(first.as(Kind.HIDDEN_GRID), second);
    assertThat(cli.run("sync", "t", "--json").json().findValuesAsText("outcome"))
        .containsExactly("failed", "failed");

    withoutTabList();
    cli.ok("add", "u", google.link("/edit"), "--key", "id");
    google.setTabs(second, first);
    assertThat(cli.run("sync", "u", "--json").json().findValuesAsText("outcome"))
        .containsExactly("held", "held");
  }

  @Test
  void aTableOfALookAlikeTabThatWasNeverPinnedFails() {
    withoutTabList();
    cli.ok("add", "t", google.link("/edit#gid=7"), "--tab", "Prices ($)");
    google.override(request -> Optional.empty());

    assertFailed(sync(), ErrorCode.STREAM_GONE, "points at the tab 'Prices (€)'");
  }

  @Test
  void aLinkThatNamesTwoTabsFails() {
    assertFailed(
        add(google.link("/gviz/tq?sheet=Prices+($)#gid=7"), ""), ErrorCode.STREAM_GONE, "another");
  }

  @Test
  void aLongNameFindsItsTab() {
    google.setTabs(tab(1, LONG + "2023", "first"), tab(2, LONG + "2024", "second"));

    cli.ok("add", "t", google.link("/edit"), "--tab", LONG + "2024");

    assertThat(column("t/" + LONG + "2024", "word")).containsExactly("second");
  }

  @Test
  void namingTheLinkedTabLaterKeepsItsTable() {
    add(google.link("/edit#gid=7"), "");
    google.setTabs(DOLLARS, tab(7, "Prices (€)", "euros->https://b.example/"));

    cli.ok("edit", "t", "--tab", "Prices (€)");
    cli.ok("sync", "t");
    google.setTabs(DOLLARS, tab(7, "Renamed", "euros->https://c.example/"));
    cli.ok("sync", "t");

    assertThat(column("t/data", "word link")).containsExactly("https://c.example/");
  }

  @ParameterizedTest
  @CsvSource({"/edit#gid=7,500,1", "/edit,500,2", "/edit,503,2"})
  void aFailingWorkbookLeavesTheCsv(String link, int status, int streams) {
    answer(request -> request.parameter("format").equals("xlsx"), status);

    assertThat(run(google.link(link), "").json().path("streams"))
        .hasSize(streams)
        .allSatisfy(stream -> assertRows(stream, 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--all-tabs", "private"})
  void aRunOf503sIsWaitedOut(String options) throws GeneralSecurityException {
    add(google.link("/edit#gid=7"), options(options));
    AtomicInteger left = new AtomicInteger(6);
    answer(
        request -> !request.path().matches(".*/(htmlview|token)") && left.getAndDecrement() > 0,
        503);

    assertRows(sync(), 1);
    assertThat(left).hasValueLessThan(0);
  }
}
