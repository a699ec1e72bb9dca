package dev.rowkeep.connectors.sheets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rowkeep.connectors.web.AccessTokens;
import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.PatientClient;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A sheet read through the Sheets API, a range of rows at a time. */
final class PrivateSheet implements Book {
  /** Google advises replies of about 2 MB. */
  private static final int CELLS_PER_PAGE = 50_000;

  /** Doubling from here outlasts the minute after which Google refills its quota. */
  private static final Duration FIRST_WAIT = Duration.ofSeconds(2);

  private static final String PAGE_FIELDS =
      "properties.locale,sheets(properties(sheetId,gridProperties.rowCount),merges,"
          + "data.rowData.values(formattedValue,effectiveValue,effectiveFormat.numberFormat.type,"
          + "hyperlink,userEnteredValue.formulaValue))";

  private final SheetLink link;
  private final String email;
  private final SourceContext context;
  private final PatientClient client;

  /** The tabs that are grids, with their numbers of columns. */
  private @Nullable Map<SheetTab, Integer> grids;

  PrivateSheet(SheetLink link, ServiceAccount account, SourceContext context) {
    if (link.query() != null) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A link with a query or a range (tq= or range=) cannot be read with a service account.",
          "Use the tab's own link, and choose rows and columns in a view.");
    }
    if (link.hasPublishedId()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A 'publish to the web' link cannot be read with a service account.",
          "Use the link in the browser's address bar while you edit the sheet.");
    }
    this.link = link;
    this.email = account.email();
    this.context = context;
    Credentials credentials =
        Credentials.of(link.api(), new AccessTokens(account, context.clock()));
    this.client = new PatientClient(credentials, context, Duration.ZERO, FIRST_WAIT, List.of());
  }

  private Map<SheetTab, Integer> grids() {
    if (grids == null) {
      Map<SheetTab, Integer> found = new LinkedHashMap<>();
      for (JsonNode sheet : get(Map.of("fields", "sheets.properties")).path("sheets")) {
        JsonNode properties = sheet.path("properties");
        int columns = properties.at("/gridProperties/columnCount").asInt();
        // A chart has no columns. A tab connected to BigQuery has some, but no cells to read.
        if (columns > 0 && properties.path("sheetType").asText("GRID").equals("GRID")) {
          found.put(
              new SheetTab(
                  properties.path("sheetId").asText("0"), properties.path("title").asText()),
              columns);
        }
      }
      grids = found;
    }
    return grids;
  }

  @Override
  public List<SheetTab> tabs(Collection<String> knownIds) {
    return List.copyOf(grids().keySet());
  }

  @Override
  public Optional<SheetTab> withId(String id) {
    return grids().keySet().stream().filter(tab -> id.equals(tab.id())).findFirst();
  }

  @Override
  public Optional<SheetTab> named(String name) {
    return Book.named(grids().keySet(), name);
  }

  @Override
  public SheetTab first() {
    return grids().keySet().stream()
        .findFirst()
        .orElseThrow(() -> SheetTab.notFound("The sheet has no tab of cells."));
  }

  @Override
  public void read(SheetTab tab, ReadRequest request, Sink sink) {
    Path file = context.newSpoolFile();
    try (TabWriter writer = new TabWriter(file, request.stream())) {
      copy(tab, writer, sink);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    sink.file(new SpooledFile(file, tab.title() + ".xlsx", null, true));
  }

  /** Goes on to the grid's end, since empty rows may have more data below them. */
  private void copy(SheetTab tab, TabWriter writer, Sink sink) throws IOException {
    int step = Math.max(1, CELLS_PER_PAGE / grids().getOrDefault(tab, 1));
    ApiCells values = new ApiCells(sink);
    JsonNode seam = MissingNode.getInstance();
    for (int first = 1; ; first += step) {
      String range = "'%s'!%s:%s".formatted(tab.title().replace("'", "''"), first, first + step);
      JsonNode page =
          get(Map.of("ranges", range, "includeGridData", "true", "fields", PAGE_FIELDS));
      JsonNode sheet = page.at("/sheets/0");
      // A range goes by name, which may have passed to another tab since they were listed.
      JsonNode id = sheet.at("/properties/sheetId");
      boolean otherTab = !id.isMissingNode() && !id.asText().equals(tab.id());
      JsonNode rows = sheet.at("/data/0/rowData");
      // Pages share one row; if it differs, rows have moved and one may have been missed.
      if (otherTab || (first > 1 && !shown(rows.path(0)).equals(shown(seam)))) {
        throw new RowkeepException(
            ErrorCode.CUT_SHORT,
            "Rows of the tab '%s' moved while it was being read.".formatted(tab.title()),
            "Sync again.");
      }
      values.setLocale(page.at("/properties/locale").asText());
      sheet.path("merges").forEach(writer::merge);
      for (int i = first == 1 ? 0 : 1; i < rows.size(); i++) {
        writer.row(first + i, rows.get(i).path("values"), values);
      }
      seam = rows.path(step);
      if (first + step >= sheet.requiredAt("/properties/gridProperties/rowCount").asInt()) {
        values.finish();
        return;
      }
    }
  }

  /** What people typed in a row; formulas such as NOW() change by themselves. */
  private static String shown(JsonNode row) {
    StringJoiner typed = new StringJoiner("\t");
    for (JsonNode cell : row.path("values")) {
      typed.add(
          cell.at("/userEnteredValue/formulaValue").isTextual()
              ? ""
              : cell.path("formattedValue").asText());
    }
    return typed.toString().stripTrailing();
  }

  private JsonNode get(Map<String, String> parameters) {
    Reply reply = client.send(Request.get(Urls.withParameters(link.api(), parameters)).asPatient());
    JsonNode body = Replies.json(reply);
    if (reply.status() == 200 && body.path("sheets").isArray()) {
      return body;
    }
    String said = Replies.explanation(reply, client.secrets());
    if (reply.status() == 403 || reply.status() == 404) {
      throw new RowkeepException(
          ErrorCode.NOT_SHARED,
          "The service account cannot open this Google Sheet (HTTP %d).%s"
              .formatted(reply.status(), said),
          "Share the sheet with %s as a viewer, and enable the Sheets API in its project."
              .formatted(email));
    }
    if (said.contains("not supported for this document")) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "This is an Excel file kept in Drive, which the Sheets API cannot read.",
          "Open it and choose File > Save as Google Sheets, then use the new link.");
    }
    throw Replies.failure(reply, client.secrets());
  }
}
