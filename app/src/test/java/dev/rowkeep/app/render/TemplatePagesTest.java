package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.render.Selection;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.MockGoogle;
import dev.rowkeep.testkit.MockJson2Video;
import dev.rowkeep.testkit.MockTab;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Templates as someone in a browser meets them. */
class TemplatePagesTest extends SharedServer {
  private static final String HEADER = "SKU,Title,Price,Stock";

  @Test
  void afterASheetIsEditedExactlyTheChangedRowsRenderAgain() {
    try (MockGoogle google =
            new MockGoogle(
                MockTab.of(
                    0, "Shop", HEADER, "A,Lamp,10,1", "B,Desk,20,2", "C,Sofa,30,3", "D,Rug,,4"));
        Visit visit = Visit.as(Role.ADMIN, server)) {
      server
          .api()
          .post(
              "/api/connections?wait=true",
              Map.of(
                  "name",
                  "shop",
                  "source",
                  google.link("/edit#gid=0"),
                  "schedule",
                  "manual",
                  "streams",
                  Map.of("key", List.of("SKU"))));
      visit
          .open("/")
          .press("shop")
          .press("Templates")
          .sees("No templates yet")
          .look("templates-none")
          .press("File")
          .press("Stock");
      assertThat(visit.field("Template").inputValue())
          .contains("<h1>{{Title}}</h1>", "{{Price}}")
          .endsWith("</p>\n{{Stock}}");
      visit
          .fill("Name", "cards")
          .fill("Template", "<h1>{{title}}</h1><p>{{cost}}</p>")
          .look("template-new")
          .press("Add template");
      visit.sees("No column is mapped to its variable 'cost'").choose("Source of cost", "Price");
      visit.field("Require cost").check();
      visit
          .look("template-edit")
          .press("Save")
          .press("Render 4")
          .sees("3 rendered and 1 invalid.")
          .sees("'Price' is empty");

      google.setTabs(
          MockTab.of(
              0, "Shop", HEADER, "C,Sofa,30,3", "A,Brass lamp,10,1", "B,Desk,20,9", "D,Rug,,4"));
      visit.press("Rows").press("Sync now").sees("2 are ready to render again.");
      visit
          .press("Templates")
          .press("cards")
          .look("template-rows")
          .press("Not checked 2")
          .sees("Brass lamp")
          .doesNotSee("Sofa");
      visit.press("Preview");
      PlaywrightAssertions.assertThat(heading(visit)).hasText("Brass lamp");
      visit.press("Close").press("Open").sees("This is its earlier output.");
      PlaywrightAssertions.assertThat(heading(visit)).hasText("Lamp");
      visit
          .look("template-row")
          .press("Close")
          .press("Render 2 (1 reused)")
          .sees("1 rendered, 1 reused and 1 invalid.");
      visit.press("Done 3").press("Open").press("Leave it out").sees("Left out 1");
      visit.open("/").sees("1 rendered, 1 reused").look("connections-with-batch");
    }
    Renders renders = server.engine().rendering().renders();
    assertThat(
            Stream.of("A", "B", "C", "D")
                .map(key -> renders.history("cards", renders.rowWithKey("cards", key)).size()))
        .containsExactly(2, 1, 1, 0);
  }

  @Test
  void aPaidBatchAsksFirstAndResumesAfterAPause() {
    server.syncCsv("promo", "sku,title\nA,Lamp\nB,Desk\n", "sku");
    try (MockJson2Video service = new MockJson2Video();
        Visit visit = Visit.as(Role.ADMIN, server)) {
      Map<String, String> settings =
          Map.of(
              "json2video",
              "Promo",
              "api-key",
              MockJson2Video.KEY,
              "api-address",
              service.address(),
              "wait",
              "1ms");
      server
          .engine()
          .rendering()
          .templates()
          .add("clips", "promo", TemplateEdit.ofSettings(settings), null, server.operator());
      service.setCredits(1);
      visit.open("/connections/promo/tables/promo__data/templates/clips/edit");
      assertThat(visit.page().content()).doesNotContain(MockJson2Video.KEY);
      visit
          .press("Save")
          .press("Render 2 (2 billed, 0 reused)")
          .sees("Pay for 2 renders?")
          .look("template-approve");
      assertThat(service.submissions()).isEmpty();

      visit.press("Pay and render").sees("Insufficient credits").look("template-paused");
      service.setCredits(2);
      visit.press("Resume").sees(": 2 rendered.");
      assertThat(service.submissions()).hasSize(2);
    }
  }

  @Test
  void aProductVideoIsChosenRenderedAndPlayed() throws IOException {
    VideoRendererTest.needsFfmpeg();
    try (LoopbackOrigin pictures = new LoopbackOrigin();
        Visit visit = Visit.as(Role.ADMIN, server)) {
      pictures.serve(VideoRendererTest.picture("png"), "image/png");
      server.syncCsv(
          "lamps",
          "sku,name,price,photo\nL-1,Brass lamp,$49.00," + pictures.url("lamp.png") + "\n",
          "sku");
      visit.open("/connections/lamps/tables/lamps__data/new-template/video").fill("Name", "films");
      visit.press("Add template").press("Save").press("Preview");
      PlaywrightAssertions.assertThat(visit.page().locator("dialog[open] img"))
          .hasJSProperty("naturalWidth", 720);
      visit.press("Close").press("Render 1").sees(": 1 rendered.").press("Open");
      PlaywrightAssertions.assertThat(visit.page().locator("dialog[open] video"))
          .hasJSProperty("videoWidth", 720);
    }
  }

  @Test
  void aDesignIsChosenFromTheGalleryAndItsOutputsMakeAWall() throws IOException {
    try (LoopbackOrigin pictures = new LoopbackOrigin();
        Visit visit = Visit.as(Role.ADMIN, server)) {
      pictures.serve(VideoRendererTest.picture("png"), "image/png");
      server.syncCsv(
          "chairs",
          "sku,name,cost,photo\nC-1,Oak chair,$120.00,chair.png\nC-2,Brass lamp,$49.00,"
              + pictures.url("lamp.png")
              + "\n",
          "sku");
      visit
          .open("/connections/chairs/tables/chairs__data/new-template/design")
          .sees("drawn without the row's picture");
      PlaywrightAssertions.assertThat(visit.page().locator(".gallery img")).hasCount(4);
      visit
          .fill("Colour", "teal")
          .sees("not six hexadecimal digits")
          .fill("Pick the colour", "#0c6e5a");
      visit.field("Sale").check();
      visit
          .fill("Name", "posts")
          .fill("Call to action", "Shop now")
          .choose("Size", "story")
          .sees("The row gives no 'price'");
      PlaywrightAssertions.assertThat(visit.page().locator("#sketch img"))
          .hasJSProperty("naturalHeight", 1920);
      visit
          .look("design-new")
          .press("Add template")
          .choose("Source of price", "cost")
          .look("design-edit");
      visit
          .press("Save")
          .press("Render 2")
          .sees("1 rendered and 1 failed")
          .sees("Give a link that starts with https://.")
          .look("design-wall");
      PlaywrightAssertions.assertThat(visit.page().locator(".wall img"))
          .hasJSProperty("naturalHeight", 1920);
      assertThat(
              visit
                  .page()
                  .waitForDownload(() -> visit.control("Download").click())
                  .suggestedFilename())
          .endsWith(".png");
      visit.press("List").sees("Oak chair").look("design-list");
    }
    assertThat(server.engine().rendering().templates().get("posts").settings())
        .containsEntry("design", "sale")
        .containsEntry("colour", "#0c6e5a")
        .containsEntry("action", "Shop now")
        .doesNotContainKey("accent");
  }

  @Test
  void aLargeSvgIsScaledToItsBox() {
    server.syncCsv("posters", "title\nLamp\n");
    String svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='1000' height='2000'><text y='1990'>{{title}}</text></svg>";
    server
        .engine()
        .rendering()
        .templates()
        .add(
            "tall",
            "posters",
            TemplateEdit.ofSettings(Map.of("file", svg, "type", "svg")),
            null,
            server.operator());
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit.open("/connections/posters/tables/posters__data/templates/tall").press("Preview");
      Locator frame = visit.page().locator("dialog[open] iframe");
      PlaywrightAssertions.assertThat(frame).hasJSProperty("clientHeight", 2000);
      assertThat(frame.boundingBox().height)
          .isBetween(200.0, visit.page().locator("div.output").boundingBox().height);
    }
  }

  @Test
  void anOutputCannotRunAScript() {
    server.syncCsv("own", "title\nLamp\n");
    String text =
        "<h1>{{title}}</h1><script>document.querySelector('h1').textContent = 'ran'</script>";
    Rendering rendering = server.engine().rendering();
    rendering
        .templates()
        .add(
            "scripted",
            "own",
            TemplateEdit.ofSettings(Map.of("file", text)),
            null,
            server.operator());
    rendering.batches().render("scripted", Selection.DUE, 0, Map.of(), batch -> {});
    Visit visit = Visit.as(Role.ADMIN, server);
    visit
        .open("/connections/own/tables/own__data/templates/scripted")
        .press("Open")
        .sees("this table has no key");
    PlaywrightAssertions.assertThat(heading(visit)).hasText("Lamp");

    visit.page().navigate(server.url() + "/api/templates/scripted/outputs/1");
    PlaywrightAssertions.assertThat(visit.page().locator("h1")).hasText("Lamp");
    assertThatThrownBy(visit::close).hasMessageContaining("Blocked script execution");
  }

  private static Locator heading(Visit visit) {
    return visit.page().frameLocator("dialog[open] iframe").locator("h1");
  }
}
