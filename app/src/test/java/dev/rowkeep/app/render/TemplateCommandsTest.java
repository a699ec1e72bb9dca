package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.CliRunner;
import dev.rowkeep.spi.SignedWebhooks;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.MockJson2Video;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplateCommandsTest {
  @TempDir Path folder;
  private CliRunner cli;

  @BeforeEach
  void addShop() {
    cli = new CliRunner(folder);
    cli.write(
        "shop.csv", "sku,Title,Unit price\n../a,<b>Lamp</b>,\"1,200.50\"\nB,Desk,007\nb,Sofa,\n");
    cli.ok("add", "shop", "shop.csv", "--key", "sku");
    cli.write("card.html.hbs", "<h1>{{title}}</h1>{{unitPrice}} `${HOME}`");
  }

  private String render(String... more) {
    return cli.run(
            Stream.concat(Stream.of("render", "cards", "--json"), Stream.of(more))
                .toArray(String[]::new))
        .out()
        .strip();
  }

  @Test
  void rendersFilesAndOnlyTheChangedOnesAgain() throws IOException {
    cli.ok("template", "add", "cards", "shop", "--file", "card.html.hbs");
    assertThat(cli.ok("render", "cards", "--preview", "--row", "B").out())
        .startsWith("<h1>Desk</h1>007");
    assertThat(render()).isEqualTo("{\"rendered\":3,\"reused\":0,\"failed\":0,\"blocked\":0}");
    assertThat(Path.of(cli.ok("renders", "cards", "--json").json().at("/0/output").asText()))
        .hasContent("<h1>&lt;b&gt;Lamp&lt;/b&gt;</h1>1,200.50 `${HOME}`");

    cli.write(
        "shop.csv", "sku,Title,Unit price\n../a,<b>Lamp</b>,\"1,200.50\"\nB,Table,007\nb,Sofa,\n");
    assertThat(cli.ok("sync", "shop", "--json").stream().get("toRender").asInt()).isOne();
    assertThat(cli.ok("renders", "cards", "--format", "csv").out())
        .startsWith("key,state,link,reason\n../a,done,")
        .contains("\nB,not-checked,");
    assertThat(render()).contains("\"rendered\":1");

    cli.write("card.html.hbs", "{{#if title}}");
    assertThat(cli.run("render", "cards").err()).contains("card.html.hbs has changed", "line 1");
    assertThat(cli.ok("renders", "cards").out()).contains("done");
    cli.write("card.html.hbs", "{{title}}");
    assertThat(render()).contains("\"rendered\":3");
    assertThat(
            cli.ok("usage", "--json").json().findValues("renders").stream()
                .mapToInt(count -> count.asInt())
                .sum())
        .isEqualTo(7);
    cli.ok("renders", "cards", "--zip", "cards.zip");
    try (ZipFile zip = new ZipFile(folder.resolve("cards.zip").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .containsExactly("_._a.html", "B.html", "b-3.html");
    }
    assertThat(cli.ok("usage", "--json").json().at("/months/0/renders").asInt()).isEqualTo(7);
    assertThat(cli.run("template", "remove", "cards").err()).contains("7 outputs");
    cli.ok("template", "remove", "cards", "--yes");
    assertThat(cli.home().resolve("outputs")).isEmptyDirectory();
  }

  @Test
  void reportsInvalidRowsAndABlockedTemplate() {
    cli.ok("template", "add", "cards", "shop", "--file", "card.html.hbs", "--require", "unitPrice");
    cli.ok("template", "edit", "cards", "--leave-out", "B");
    assertThat(render()).isEqualTo("{\"rendered\":1,\"reused\":0,\"failed\":0,\"blocked\":1}");

    cli.write("shop.csv", "sku,Title\n../a,Lamp\nB,Desk\nb,Sofa\n");
    assertThat(cli.ok("sync", "shop").err())
        .contains("'Unit price', which fills its variable 'unitPrice'");
    assertThat(render()).isEqualTo("{\"rendered\":0,\"reused\":0,\"failed\":0,\"blocked\":2}");
    assertThat(cli.run("render", "cards").exit()).isOne();
    assertThat(cli.run("template", "add", "more", "shop").err()).contains("none was chosen");
  }

  @Test
  void aWebhookGetsEveryColumnAfterEachSync() {
    try (LoopbackOrigin receiver = new LoopbackOrigin()) {
      receiver.serve(Answer.status(204));
      String secret =
          cli.ok(
                  "template",
                  "add",
                  "cards",
                  "shop",
                  "--webhook",
                  receiver.url("in"),
                  "--where",
                  "Title = desk",
                  "--auto",
                  "--json")
              .json()
              .at("/secrets/secret")
              .asText();
      assertThat(secret).startsWith("whsec_");
      assertThat(cli.ok("template", "show", "cards", "--json").out()).doesNotContain(secret);

      assertThat(cli.ok("sync", "shop").err()).contains("cards: 1 rendered.");
      assertThat(receiver.requests())
          .singleElement()
          .extracting(LoopbackOrigin.Seen::body)
          .asString()
          .contains("\"values\":{\"sku\":\"B\",\"Title\":\"Desk\",\"Unit price\":\"007\"}");
    }
  }

  @Test
  void automaticRendersFollowAnApprovalAndAnUndoAsTheyDoASync() {
    cli.ok("template", "add", "cards", "shop", "--file", "card.html.hbs", "--auto");
    render();
    cli.ok("policy", "shop", "--approve-all", "on");
    cli.write(
        "shop.csv", "sku,Title,Unit price\n../a,<b>Lamp</b>,\"1,200.50\"\nB,Table,007\nb,Sofa,\n");
    assertThat(cli.run("sync", "shop").exit()).isEqualTo(3);

    assertThat(cli.ok("approve", "shop").err()).contains("cards: 1 rendered.");
    assertThat(cli.ok("undo", "shop").err()).contains("cards: ");
    assertThat(render()).startsWith("{\"rendered\":0,\"reused\":0,");
  }

  @Test
  void aConfigurationFileCarriesTemplatesWithoutTheirSecrets(@TempDir Path elsewhere) {
    cli.ok(
        "template",
        "add",
        "cards",
        "shop",
        "--file",
        "card.html.hbs",
        "--constant",
        "title=Sale",
        "--where",
        "sku = b",
        "--keep",
        "7d");
    String secret = SignedWebhooks.newSecret();
    cli.ok(
        "template",
        "add",
        "hook",
        "shop",
        "--webhook",
        "http://127.0.0.1/in",
        "--secret",
        secret,
        "--map",
        "id=sku");
    String yaml = cli.ok("config", "export").out();
    assertThat(yaml).contains("${TEMPLATE_HOOK_SECRET}").doesNotContain(secret);
    cli.write("all.yaml", yaml);
    assertThat(cli.ok("config", "apply", "all.yaml").out()).contains("Nothing needs changing");

    CliRunner other = new CliRunner(elsewhere);
    other.environment().put("TEMPLATE_HOOK_SECRET", secret);
    other.write("all.yaml", yaml);
    other.ok("config", "apply", "all.yaml");
    assertThat(other.ok("config", "export").out()).isEqualTo(yaml);
    other.write("all.yaml", yaml.replace("Sale", "Offer"));
    assertThat(other.ok("config", "apply", "all.yaml").out())
        .contains("Change the template cards")
        .doesNotContain("hook");
    assertThat(other.ok("render", "cards", "--preview").out()).startsWith("<h1>Offer</h1>007");
    other.write("all.yaml", yaml.replace("${TEMPLATE_HOOK_SECRET}", secret));
    assertThat(other.run("config", "apply", "all.yaml").err()).contains("by reference only");
  }

  @Test
  void aPaidBatchNeedsYesAndPausesWhenTheCreditIsSpent() {
    try (MockJson2Video service = new MockJson2Video()) {
      cli.environment().put("KEY", MockJson2Video.KEY);
      cli.ok(
          "template",
          "add",
          "cards",
          "shop",
          "--json2video",
          "Promo",
          "--api-key",
          "${KEY}",
          "--api-address",
          service.address(),
          "--wait",
          "1ms");
      assertThat(cli.run("render", "cards").err()).contains("billed for 3 renders", "--yes");

      service.setCredits(1);
      assertThat(cli.run("render", "cards", "--yes").err())
          .contains("Insufficient credits", "resumes the batch");
      service.setCredits(9);
      assertThat(render()).isEqualTo("{\"rendered\":3,\"reused\":0,\"failed\":0,\"blocked\":0}");
      assertThat(service.submissions()).hasSize(3);
    }
  }
}
