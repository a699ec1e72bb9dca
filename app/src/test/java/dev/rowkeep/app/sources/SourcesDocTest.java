package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.MockApi;
import dev.rowkeep.testkit.MockGoogle;
import dev.rowkeep.testkit.MockTab;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/sources.md, with loopback servers in place of their hosts. */
class SourcesDocTest extends WebSourceTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(sh|yaml)\n(.*?)```");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");
  private static final String PRODUCTS = "sku,price\nA,1\nB,2\n";

  @Test
  void everyExampleWorks() throws Exception {
    MockApi api = new MockApi();
    origin.answer(
        request -> request.path().endsWith(".csv") ? Answer.csv(PRODUCTS) : api.apply(request));
    try (MockGoogle google =
        new MockGoogle(
            MockTab.of(0, "Team", "name,age", "ann,31", "bob,45"),
            MockTab.of(
                7,
                "Gallery",
                "name,site",
                "a,Home->https://a.example/",
                "b,Shop->https://b.example/"))) {
      cli.write("products.csv", PRODUCTS);
      Files.createDirectories(folder.resolve("drop"));
      cli.write("drop/sales_1.csv", PRODUCTS);
      cli.write("key.json", google.newKeyFile());
      String doc =
          Files.readString(Path.of("../docs/sources.md"))
              .replace("https://docs.google.com/spreadsheets/d/SHEET_ID", google.link(""))
              .replaceAll("https://\\w+\\.example\\.com/", origin.url(""));
      List<MatchResult> blocks = BLOCK.matcher(doc).results().toList();

      assertThat(blocks)
          .isNotEmpty()
          .allSatisfy(block -> assertThat(block.group(2)).doesNotContain("https://"));
      for (MatchResult block : blocks) {
        String text = block.group(2);
        if (block.group(1).equals("yaml")) {
          cli.write(text.substring("# ".length(), text.indexOf('\n')), text);
        } else {
          text.replace("\\\n", "").lines().forEach(this::runExample);
        }
      }
    }
  }

  private void runExample(String line) {
    List<String> words =
        new ArrayList<>(
            WORD.matcher(line)
                .results()
                .skip(1)
                .map(word -> Objects.requireNonNullElse(word.group(1), word.group()))
                .toList());
    cli.ok(words.toArray(String[]::new));

    JsonNode streams = cli.ok("sync", words.get(1), "--json").json().path("streams");
    int rows = line.contains("/v1/") || line.contains(".yaml") ? MockApi.RECORDS : 2;
    assertThat(streams).as(line).isNotEmpty().allSatisfy(stream -> assertRows(stream, rows));
  }
}
