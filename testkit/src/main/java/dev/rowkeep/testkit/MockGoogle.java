package dev.rowkeep.testkit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One Google Sheet on loopback: its exports, the Sheets API and the token endpoint. */
public final class MockGoogle implements AutoCloseable {
  public static final String ID = "1Sheet-Id_0123456789abcdefXYZ";
  public static final String EMAIL = "reader@project.example";
  public static final String ACCESS_TOKEN = "mock-google-access-token";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern RANGE = Pattern.compile("'(.*)'!(\\d+):(\\d+)");

  /** Who may export the sheet, and how a stranger is turned away. */
  public enum Sharing {
    ANYONE,
    PRIVATE_BY_STATUS,
    PRIVATE_BY_REDIRECT,
    PRIVATE_BY_PAGE
  }

  private final LoopbackOrigin docs = new LoopbackOrigin();
  private final LoopbackOrigin content = new LoopbackOrigin();
  private final List<MockTab> tabs = new CopyOnWriteArrayList<>();
  private final AtomicReference<KeyPair> keys = new AtomicReference<>();
  private volatile Sharing sharing = Sharing.ANYONE;
  private volatile Function<Seen, Optional<Answer>> override = request -> Optional.empty();

  public MockGoogle(MockTab... initial) {
    setTabs(initial);
    docs.answer(request -> override.apply(request).orElseGet(() -> route(request)));
  }

  public void setTabs(MockTab... now) {
    tabs.clear();
    Collections.addAll(tabs, now);
  }

  public void setSharing(Sharing now) {
    sharing = now;
  }

  /** Lets a test answer some requests in Google's place. */
  public void override(Function<Seen, Optional<Answer>> handler) {
    override = handler;
  }

  /** {@code rest} follows the id, such as {@code /edit#gid=0}. */
  public String link(String rest) {
    return docs.url("spreadsheets/d/" + ID + rest);
  }

  public List<Seen> requests() {
    return docs.requests();
  }

  /** A new service account key, which replaces any earlier one. */
  public String newKeyFile() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    KeyPair pair = generator.generateKeyPair();
    keys.set(pair);
    String key = Base64.getMimeEncoder().encodeToString(pair.getPrivate().getEncoded());
    return JSON.createObjectNode()
        .put("type", "service_account")
        .put("client_email", EMAIL)
        .put("private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n")
        .put("token_uri", docs.url("token"))
        .toPrettyString();
  }

  public static Answer error(int status, String message) {
    ObjectNode body = JSON.createObjectNode();
    body.putObject("error").put("code", status).put("message", message);
    return Answer.json(body.toString()).withStatus(status);
  }

  private Answer route(Seen request) {
    if (request.path().equals("/token")) {
      return isSigned(request.form().getOrDefault("assertion", ""))
          ? Answer.json("{\"access_token\": \"" + ACCESS_TOKEN + "\", \"expires_in\": 3599}")
          : Answer.json("{\"error\": \"invalid_grant\"}").withStatus(400);
    }
    if (request.path().startsWith("/v4/")) {
      return api(request);
    }
    Answer signIn = Answer.html("<!DOCTYPE html><html><title>Sign in</title></html>");
    return switch (sharing) {
      case ANYONE -> shared(request);
      case PRIVATE_BY_STATUS -> signIn.withStatus(401);
      case PRIVATE_BY_REDIRECT -> elsewhere(302, signIn);
      case PRIVATE_BY_PAGE -> signIn;
    };
  }

  private Answer shared(Seen request) {
    if (request.path().endsWith("/htmlview") || request.path().endsWith("/pubhtml")) {
      return webView();
    }
    return request.path().endsWith("/gviz/tq") ? query(request) : elsewhere(307, export(request));
  }

  private Answer webView() {
    StringBuilder page = new StringBuilder("<html><script>var items = [];");
    for (MockTab tab : tabs) {
      if (tab.kind() != MockTab.Kind.HIDDEN_GRID) {
        String name =
            TextNode.valueOf(tab.title()).toString().replace("/", "\\/").replace("'", "\\x27");
        page.append(
            "items.push({name: %s, pageUrl: \"sheet?headers\\x3dtrue&gid=%2$d\", gid: \"%2$d\",initialSheet: false});"
                .formatted(name, tab.gid()));
      }
    }
    return Answer.html(page + "</script></html>");
  }

  /** Knows the query "select A" only. An unknown tab, or none, is answered with the first. */
  private Answer query(Seen request) {
    MockTab tab =
        tabs.stream()
            .filter(
                each ->
                    request.parameter("sheet").equals(each.title())
                        || request.parameter("gid").equals(String.valueOf(each.gid())))
            .findFirst()
            .orElse(tabs.get(0));
    return Answer.csv(tab.queried(request.parameter("tq").equals("select A") ? 1 : 26));
  }

  private Answer elsewhere(int status, Answer answer) {
    content.serve(answer);
    return Answer.redirect(status, content.url("export/signed/*/a@b"));
  }

  private Answer export(Seen request) {
    if ((request.parameter("format") + request.parameter("output")).equals("xlsx")) {
      return Answer.of(
              MockTab.workbook(tabs),
              "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
          .chunked();
    }
    String gid = request.parameter("gid");
    for (MockTab tab : tabs) {
      if (tab.isGrid() && (gid.isEmpty() || gid.equals(String.valueOf(tab.gid())))) {
        String name =
            URLEncoder.encode(
                "Book - " + tab.title().replaceAll("[/:]", "_") + ".csv", StandardCharsets.UTF_8);
        return Answer.csv(tab.csv())
            .chunked()
            .header(
                "Content-Disposition", "attachment; filename*=UTF-8''" + name.replace("+", "%20"));
      }
    }
    return Answer.html("<html>Bad request</html>").withStatus(400);
  }

  private boolean isSigned(String assertion) {
    String[] parts = assertion.split("\\.");
    try {
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initVerify(requireNonNull(keys.get()).getPublic());
      signature.update((parts[0] + "." + parts[1]).getBytes(StandardCharsets.UTF_8));
      JsonNode claims = JSON.readTree(Base64.getUrlDecoder().decode(parts[1]));
      return signature.verify(Base64.getUrlDecoder().decode(parts[2]))
          && claims.path("iss").asText().equals(EMAIL)
          && claims.path("aud").asText().equals("https://oauth2.googleapis.com/token")
          && claims.path("scope").asText().endsWith("/auth/spreadsheets.readonly")
          && claims.path("exp").asLong() - claims.path("iat").asLong() <= 3600;
    } catch (GeneralSecurityException | IOException e) {
      return false;
    }
  }

  private Answer api(Seen request) {
    if (!request.header("authorization").equals("Bearer " + ACCESS_TOKEN)) {
      return error(401, "Request had invalid authentication credentials.");
    }
    Matcher range = RANGE.matcher(request.parameter("ranges"));
    boolean withCells = range.matches();
    ObjectNode body = JSON.createObjectNode();
    ArrayNode sheets = body.putArray("sheets");
    for (MockTab tab : tabs) {
      if (withCells && !tab.title().replace("'", "''").equals(range.group(1))) {
        continue;
      }
      ObjectNode sheet = sheets.addObject();
      int rowCount = Math.max(1000, tab.rows().size());
      sheet
          .putObject("properties")
          .put("sheetId", tab.gid())
          .put("title", tab.title())
          .put("sheetType", tab.isGrid() ? "GRID" : tab.kind().name())
          .putObject("gridProperties")
          .put("rowCount", rowCount)
          .put("columnCount", 26);
      if (withCells && Integer.parseInt(range.group(2)) > rowCount) {
        return error(400, "Range exceeds grid limits.");
      }
      if (withCells && !tab.isGrid()) {
        return error(400, "This operation is not supported for this kind of sheet.");
      }
      if (withCells) {
        tab.addMerges(sheet);
        tab.addGridData(
            sheet.putArray("data").addObject(),
            Integer.parseInt(range.group(2)),
            Integer.parseInt(range.group(3)));
      }
    }
    return sheets.isEmpty() ? error(400, "Unable to parse range") : Answer.json(body.toString());
  }

  @Override
  public void close() {
    docs.close();
    content.close();
  }
}
