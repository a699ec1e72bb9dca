package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.args.AxeRunOptions;
import com.deque.html.axecore.playwright.AxeBuilder;
import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.Cookie;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.engine.manage.user.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * One person in a browser. A console error fails the test, and so does a serious axe finding on any
 * page that {@link #open} or {@link #press} leads to. With {@code -Dscreenshots=FOLDER}, each
 * {@link #look} also saves the page in light, in dark and on a phone.
 */
public final class Visit implements AutoCloseable {
  private static final int WIDTH = 1280;
  private static final int HEIGHT = 800;

  /** A refusal that the page shows is no fault, though Chromium logs it. */
  private static final Pattern REFUSAL =
      Pattern.compile("Failed to load resource: .* status of (400|401|403|409|413|422|429) .*");

  private final String base;
  private final BrowserContext context;
  private final Page page;

  /** An audit is slow, so each address of a server gets one unasked, whichever test comes first. */
  private static final Set<String> AUDITED = ConcurrentHashMap.newKeySet();

  private final List<String> errors = new ArrayList<>();
  private boolean isLeaving;

  private Visit(String base) {
    this.base = base;
    context =
        Chromium.shared()
            .newContext(new Browser.NewContextOptions().setViewportSize(WIDTH, HEIGHT));
    context.setDefaultTimeout(Chromium.PATIENCE_MILLIS);
    page = context.newPage();
    page.onConsoleMessage(this::note);
    page.onPageError(errors::add);
    page.onResponse(response -> isLeaving |= response.headers().containsKey("hx-redirect"));
    page.onLoad(loaded -> isLeaving = false);
  }

  public static Visit anonymous(TestServer server) {
    return anonymous(server.url());
  }

  public static Visit anonymous(String serversUrl) {
    return new Visit(serversUrl);
  }

  public static Visit as(Role role, TestServer server) {
    Visit visit = anonymous(server);
    visit.context.addCookies(
        List.of(new Cookie(Visitor.SESSION_COOKIE, server.newSession(role)).setUrl(server.url())));
    return visit;
  }

  /** Playwright's page, for whatever the methods here do not cover. */
  public Page page() {
    return page;
  }

  /** Delays each answer from now on, as a distant server does. */
  public Visit withLatency(int millis) {
    JsonObject conditions = new JsonObject();
    conditions.addProperty("offline", false);
    conditions.addProperty("latency", millis);
    conditions.addProperty("downloadThroughput", -1);
    conditions.addProperty("uploadThroughput", -1);
    CDPSession devTools = context.newCDPSession(page);
    devTools.send("Network.enable");
    devTools.send("Network.emulateNetworkConditions", conditions);
    return this;
  }

  /** Opens the menu of exactly this name. */
  public Visit menu(String name) {
    page.locator("summary[aria-label='%1$s'], summary:text-is('%1$s')".formatted(name)).click();
    return this;
  }

  /** Takes a path on the server, or a whole address. */
  public Visit open(String address) {
    page.navigate(address.startsWith("/") ? base + address : address);
    return arrive();
  }

  /** The button or link of exactly this name; in the open dialog, if there is one. */
  public Locator control(String name) {
    Locator.GetByRoleOptions named = new Locator.GetByRoleOptions().setName(name).setExact(true);
    Locator scope = scope();
    return scope.getByRole(AriaRole.BUTTON, named).or(scope.getByRole(AriaRole.LINK, named));
  }

  /** Clicks the first such {@link #control}, and waits for the answer. */
  public Visit press(String name) {
    control(name).first().click();
    return arrive();
  }

  /** The field of exactly this label; in the open dialog, if there is one. */
  public Locator field(String label) {
    return scope().getByLabel(label, new Locator.GetByLabelOptions().setExact(true));
  }

  public Visit fill(String label, String text) {
    field(label).fill(text);
    return this;
  }

  /** Picks an option by its value or its label. */
  public Visit choose(String label, String option) {
    field(label).selectOption(option);
    return settle();
  }

  /** Waits until this text is in view. */
  public Visit sees(String text) {
    PlaywrightAssertions.assertThat(inView(text).first()).isVisible();
    return this;
  }

  /** Waits until this text is out of view. */
  public Visit doesNotSee(String text) {
    PlaywrightAssertions.assertThat(inView(text)).hasCount(0);
    return this;
  }

  /** Audits the page as it is now, such as with a dialog open, and names its screenshots. */
  public Visit look(String name) {
    settle().audit();
    String folder = System.getProperty("screenshots");
    if (folder != null) {
      shoot(Path.of(folder, name + "-light.png"));
      page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
      shoot(Path.of(folder, name + "-dark.png"));
      audit();
      page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
      page.setViewportSize(390, HEIGHT);
      shoot(Path.of(folder, name + "-phone.png"));
      page.setViewportSize(WIDTH, HEIGHT);
    }
    return this;
  }

  /** Waits until no request of htmx is under way and any page it leads to has loaded. */
  public Visit settle() {
    PlaywrightAssertions.assertThat(page.locator(".htmx-request")).hasCount(0);
    page.waitForCondition(() -> !isLeaving);
    page.waitForLoadState();
    return this;
  }

  @Override
  public void close() {
    context.close();
    assertThat(errors).as("errors in the browser's console").isEmpty();
  }

  private Visit arrive() {
    settle();
    if (!AUDITED.contains(path())) {
      audit();
    }
    return this;
  }

  private void audit() {
    AUDITED.add(path());
    AxeRunOptions faultsOnly = new AxeRunOptions();
    faultsOnly.setResultTypes(List.of("violations"));
    List<String> findings =
        new AxeBuilder(page)
            .options(faultsOnly).setLegacyMode(true).analyze().getViolations().stream()
                .filter(rule -> Set.of("serious", "critical").contains(rule.getImpact()))
                .map(rule -> rule.getHelp() + ": " + rule.getNodes().get(0).getHtml())
                .toList();
    assertThat(findings).as("axe findings on %s", page.url()).isEmpty();
  }

  private String path() {
    return page.url().replaceFirst("[?#].*", "");
  }

  private Locator scope() {
    return page.locator("body:not(:has(dialog[open])), dialog[open]");
  }

  private Locator inView(String text) {
    return page.getByText(text).filter(new Locator.FilterOptions().setVisible(true));
  }

  private void shoot(Path file) {
    boolean hasDialog = page.locator("dialog[open]").count() > 0;
    page.screenshot(new Page.ScreenshotOptions().setPath(file).setFullPage(!hasDialog));
  }

  private void note(ConsoleMessage message) {
    boolean isMissingPage =
        message.text().contains("status of 404") && message.location().startsWith(page.url());
    if (message.type().equals("error")
        && !isMissingPage
        && !REFUSAL.matcher(message.text()).matches()
        && !message.text().startsWith("Response Status Error Code 4")) {
      errors.add(message.text() + " (" + message.location() + ")");
    }
  }
}
