package dev.rowkeep.app.publish;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.rowkeep.app.Chromium;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishedBrowserTest {
  private static final String HOSTILE =
      "</td><script>window.hit=1</script><img src=x onerror=window.hit=1>";
  private static final List<String> THINGS =
      List.of("Oak lamp", "Linen throw", "Steel kettle", "Walnut tray", "Wool rug");

  private static TestServer server;
  private static LoopbackOrigin site;
  private static String embed;

  @BeforeAll
  static void publishAShop(@TempDir Path folder) {
    server = TestServer.start(folder);
    site = new LoopbackOrigin();
    site.answer(
        request ->
            request.parameter("hue").isEmpty()
                ? Answer.html(
                    "<!doctype html><html lang=en><title>A shop</title><link rel=icon href=data:,><h1>Our shop</h1>"
                        + embed
                        + "<p>The end</p>")
                : Answer.of(
                    "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='80'><rect width='80' height='80' fill='hsl(%s 35%% 75%%)'/><circle cx='40' cy='40' r='20' fill='#fff'/></svg>"
                        .formatted(request.parameter("hue"))
                        .getBytes(StandardCharsets.UTF_8),
                    "image/svg+xml"));
    String rows =
        IntStream.range(0, 56)
            .mapToObj(
                i ->
                    "%s?hue=%d,%s %d,%s,%d,%s,2025-%02d-14,Made by hand in a small workshop and sent within %d days,https://example.com/%d,cost-%d\n"
                        .formatted(
                            site.url("picture.svg"),
                            i * 47,
                            THINGS.get(i % 5),
                            i,
                            List.of("Light", "Textile", "Kitchen", "Kitchen", "Textile").get(i % 5),
                            i * 7 % 23,
                            i == 3 ? "POA" : "$" + (5 + i * 37 % 200) + ".50",
                            1 + i % 12,
                            2 + i % 7,
                            i,
                            i))
            .collect(joining());
    server.syncCsv("shop", "Photo,Name,Kind,Left,Price,Added,About,Page,Cost\n" + rows, "Name");
    Map<String, Object> view =
        Map.of(
            "columns", List.of("Photo", "Name", "Kind", "Left", "Price", "Added", "About", "Page"),
            "facets", List.of("Kind"),
            "buttons", Map.of("Page", "Buy"),
            "highlights", List.of("Left < 5: Few left", "Left = 0: red"),
            "descriptions", Map.of("Price", "With tax"));
    embed = publish("shop", Map.of("slug", "shop", "title", "Spring price list", "view", view));
    publish(
        "shop",
        Map.of(
            "slug",
            "cards",
            "title",
            "Spring in the shop",
            "view",
            view,
            "layout",
            "cards",
            "pageSize",
            8,
            "accent",
            "#f80",
            "logo",
            site.url("logo.svg") + "?hue=20"));
  }

  @AfterAll
  static void stop() {
    site.close();
    server.close();
  }

  @Test
  void thePageSearchesSortsFiltersAndPagesWithoutJavaScript() {
    try (Visit visit = Visit.anonymous(server)) {
      visit.open("/p/shop?q=lamp&f.Price=%3E50&sort=-Price").look("published-filtered");
      visit.open("/p/shop?size=6").sees("56 rows · updated").look("published");
      visit.page().waitForFunction("document.images[0].naturalWidth > 0");
      visit.open("/p/nothing").sees("Nothing is published").look("published-missing");
    }
    try (BrowserContext context =
        Chromium.shared().newContext(new Browser.NewContextOptions().setJavaScriptEnabled(false))) {
      context.setDefaultTimeout(Chromium.PATIENCE_MILLIS);
      Page page = context.newPage();
      page.navigate(server.url() + "/p/shop");
      Locator prices = page.locator("td[data-label=Price]");
      page.locator("th a:text-is('Price')").click();
      PlaywrightAssertions.assertThat(page.locator("th[aria-sort=ascending]"))
          .containsText("Price");
      page.locator("footer").getByText("Next").click();
      PlaywrightAssertions.assertThat(prices.last()).hasText("POA");
      page.locator("[name=q]").fill("kettle");
      page.locator("summary").click();
      page.getByLabel("Price to").fill("70");
      page.getByText("Apply").click();
      PlaywrightAssertions.assertThat(prices)
          .hasText(new String[] {"$19.50", "$34.50", "$49.50", "$64.50"});
      page.getByText("Price: up to 70").click();
      PlaywrightAssertions.assertThat(prices).hasCount(11);
      page.locator("[name=q]").fill("");
      page.locator("[name=q]").press("Enter");
      page.locator(".facet a", new Page.LocatorOptions().setHasText("Light 12")).click();
      PlaywrightAssertions.assertThat(prices).hasCount(12);
    }
  }

  @Test
  void cardsFollowWhatIsTypedAndBackUndoesIt() {
    try (Visit visit = Visit.anonymous(server)) {
      Page page =
          visit
              .open("/p/cards")
              .sees("Page 1 of 7")
              .sees("Few left")
              .look("published-cards")
              .page();
      assertThat(page.locator("meta[property='og:description']").getAttribute("content"))
          .isEqualTo("56 rows: Oak lamp 0, Linen throw 1, Steel kettle 2 and more");
      PlaywrightAssertions.assertThat(page.locator("tr.bad [data-part=headline]"))
          .hasText("Oak lamp 0");

      page.locator("[name=q]").pressSequentially("kettle steel");
      visit.sees("11 matching rows").sees("Kitchen 11").doesNotSee("Textile");
      assertThat(page.url()).endsWith("/p/cards?q=kettle+steel");
      page.goBack();
      visit.sees("56 rows");
      PlaywrightAssertions.assertThat(page.locator("[name=q]")).hasValue("");
    }
  }

  @Test
  void hostileTextStaysText() {
    String header = "<b>x</b>'";
    server.syncCsv(
        "hostile",
        "%s,link,picture\n%s,javascript:window.hit=1,data:image/svg+xml;x\nb,\"https://example.com/\"\"onfocus=\"\"window.hit=1\",javascript:1\nc,mailto:a@example.com,mailto:a@example.com\n"
            .formatted(header, HOSTILE));
    String code =
        publish(
            "hostile",
            Map.of(
                "slug",
                "hostile",
                "title",
                "\">" + HOSTILE,
                "view",
                Map.of(
                    "types",
                    Map.of("link", "link", "picture", "image"),
                    "descriptions",
                    Map.of("link", HOSTILE))));
    assertThat(code).doesNotContain("<script>", "<img");
    try (Visit visit = Visit.anonymous(server)) {
      Page page = visit.open("/p/hostile?sort=" + Responses.escape(header)).page();
      PlaywrightAssertions.assertThat(page.locator("tbody td").first()).hasText(HOSTILE);
      assertThat(page.locator("script:not([src]), img, b, [onfocus]").count()).isZero();
      assertThat(page.locator("td a").all())
          .extracting(link -> link.getAttribute("href"))
          .containsExactly("https://example.com/\"onfocus=\"window.hit=1", "mailto:a@example.com");
      visit.open("/p/hostile?q=" + Responses.escape("\">" + HOSTILE)).sees("No rows match");
      assertThat(page.locator("script:not([src]), img").count()).isZero();
    }
  }

  @Test
  void theEmbedWorksOnAnotherOriginAndFitsItsRows() {
    try (Visit visit = Visit.anonymous(server)) {
      Page page = visit.open(site.url("index.html")).page();
      FrameLocator frame = page.frameLocator("iframe");
      page.waitForFunction("document.querySelector('iframe').offsetHeight > 2000");
      frame.locator("[name=q]").fill("\"Wool rug 4\"");
      frame.locator("[name=q]").press("Enter");
      PlaywrightAssertions.assertThat(frame.locator("tbody tr")).hasCount(3);
      page.waitForFunction("document.querySelector('iframe').offsetHeight < 600");
      visit.look("published-embed");

      page.setViewportSize(390, 800);
      frame.locator("[name=q]").fill("");
      PlaywrightAssertions.assertThat(frame.locator("tbody tr")).hasCount(50);
      frame.locator(".above").getByText("Next").click();
      PlaywrightAssertions.assertThat(frame.locator("tbody tr")).hasCount(6);
      frame.getByText("Textile 22").click();
      PlaywrightAssertions.assertThat(frame.locator("tbody tr")).hasCount(22);
      frame.getByLabel("Sort by").selectOption("-Price");
      PlaywrightAssertions.assertThat(frame.locator("[data-part=price]").first())
          .hasText("$203.50");
      assertThat(
              page.evaluate(
                  "url => fetch(url).then(reply => reply.json()).then(json => json.total)",
                  server.url() + "/p/shop.json"))
          .isEqualTo(56);
    }
  }

  @Test
  void theOwnerSeesAPreviewPublishesAndUnpublishes() {
    server.syncCsv(
        "stock", "sku,name,left,cost\nA,Lamp,3,cost-1\nB,Desk,0,cost-2\nC,Mat,12,cost-3\n", "sku");
    try (Visit visit = Visit.as(Role.ADMIN, server)) {
      visit
          .open(Link.toTable("stock", "stock__data"))
          .press("Publish")
          .sees("Nothing here is public");
      visit.press("Choose what to share").sees("No column is ticked yet").doesNotSee("cost-1");
      visit.field("sku").check();
      visit.field("name").check();
      visit.field("left").check();
      visit.sees("Lamp");
      visit.doesNotSee("cost-1").fill("Label of name", "Product").press("Move name up");
      visit.press("Add a rule").sees("has no value yet");
      visit
          .choose("Rule's column", "left")
          .choose("Rule's test", "is more than")
          .fill("Rule's value", "0");
      visit
          .press("Add a highlight")
          .choose("Highlight's column", "left")
          .choose("Highlight's test", "is less than")
          .fill("Highlight's value", "5")
          .fill("Highlight's badge", "Hurry: few")
          .choose("Layout", "Cards");
      visit.field("Offer the values of name").check();
      PlaywrightAssertions.assertThat(visit.page().locator("#preview .chip")).hasText("Hurry: few");
      visit.sees("2 rows").look("view-editor");
      server.anonymous().get("/p/stock").expect(404);
      visit.page().locator("button[value=publish]").click();
      visit.sees("Anyone with the link can read").look("view-list");
      assertThat(server.anonymous().get("/p/stock.csv").text())
          .isEqualTo("Product,sku,left\nLamp,A,3\nMat,C,12\n");
      visit
          .press("Edit")
          .choose("Order", "-left")
          .press("Update the public page")
          .sees("Where left > 0");
      assertThat(server.anonymous().get("/p/stock.csv").text())
          .isEqualTo("Product,sku,left\nMat,C,12\nLamp,A,3\n");
      assertThat(server.anonymous().get("/p/stock").text())
          .contains("data-layout=\"cards\"", "Hurry:", "f.Product=%3DLamp")
          .doesNotContain("accent.css");
      visit.press("Unpublish").sees("no longer works");
      server.anonymous().get("/p/stock").expect(404);
      visit.press("Remove").press("Remove view").sees("Nothing here is public");
    }
  }

  private static String publish(String connection, Map<String, Object> body) {
    return server
        .api()
        .post("/api/tables/" + connection + "/data/publish", body)
        .expect(200)
        .json()
        .get("embed")
        .asText();
  }
}
