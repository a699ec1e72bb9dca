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
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A sheet read through the Sheets API, a range of rows at a time. */
final class PrivateSheet implements Source {
  /** Google advises replies of about 2 MB. */
  private static final int CELLS_PER_PAGE = 50_000;

  /** Doubling from here outlasts the minute after which Google refills its quota. */
  private static final Duration FIRST_WAIT = Duration.ofSeconds(2);

  private static final String PAGE_FIELDS =
      "sheets(properties.gridProperties.rowCount,"
          + "data.rowData.values(formattedValue,hyperlink,userEnteredValue.formulaValue))";

  private record Tab(String title, int columns) {}

  private final SheetLink link;
  private final @Nullable String gid;
  private final String email;
  private final SourceContext context;
  private final PatientClient client;
  private final Map<String, Tab> tabs = new LinkedHashMap<>();

  /**
   * With a {@code gid} that tab is the lone stream, whatever it is called; else each tab is one.
   */
  PrivateSheet(
      SheetLink link, @Nullable String gid, ServiceAccount account, SourceContext context) {
    if (link.hasPublishedId()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A 'publish to the web' link cannot be read with a service account.",
          "Use the link in the browser's address bar while you edit the sheet.");
    }
    this.link = link;
    this.gid = gid;
    this.email = account.email();
    this.context = context;
    Credentials credentials =
        Credentials.of(link.api(), new AccessTokens(account, context.clock()));
    this.client = new PatientClient(credentials, context, Duration.ZERO, FIRST_WAIT, List.of());
  }

  @Override
  public List<StreamInfo> discover() {
    tabs.clear();
    for (JsonNode sheet : get(Map.of("fields", "sheets.properties"))) {
      JsonNode properties = sheet.path("properties");
      Tab tab =
          new Tab(
              properties.path("title").asText(),
              properties.at("/gridProperties/columnCount").asInt());
      // A tab that is only a chart has no columns.
      if (tab.columns() > 0
          && (gid == null || gid.equals(properties.path("sheetId").asText("0")))) {
        tabs.put(gid == null ? tab.title() : StreamInfo.LONE, tab);
      }
    }
    if (tabs.isEmpty()) {
      throw gone();
    }
    return tabs.keySet().stream().map(StreamInfo::sheet).toList();
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    Tab tab = tabs.get(request.stream());
    if (tab == null) {
      throw gone();
    }
    Path file = context.newSpoolFile();
    try (TabWriter writer = new TabWriter(file, request.stream())) {
      copy(tab, writer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    sink.file(new SpooledFile(file, tab.title() + ".xlsx", null, true));
    return ReadResult.DONE;
  }

  /** Goes on to the grid's end, since empty rows may have more data below them. */
  private void copy(Tab tab, TabWriter writer) throws IOException {
    int step = Math.max(1, CELLS_PER_PAGE / tab.columns());
    JsonNode seam = MissingNode.getInstance();
    for (int first = 1; ; first += step) {
      String range = "'%s'!%s:%s".formatted(tab.title().replace("'", "''"), first, first + step);
      JsonNode sheet =
          get(Map.of("ranges", range, "includeGridData", "true", "fields", PAGE_FIELDS)).path(0);
      JsonNode rows = sheet.at("/data/0/rowData");
      // Pages share one row; if it differs, rows have moved and one may have been missed.
      if (first > 1 && !shown(rows.path(0)).equals(shown(seam))) {
        throw new RowkeepException(
            ErrorCode.CUT_SHORT,
            "Rows of the tab '%s' moved while it was being read.".formatted(tab.title()),
            "Sync again.");
      }
      for (int i = first == 1 ? 0 : 1; i < rows.size(); i++) {
        writer.row(first + i, rows.get(i).path("values"));
      }
      seam = rows.path(step);
      if (first + step >= sheet.requiredAt("/properties/gridProperties/rowCount").asInt()) {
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
    Reply reply = client.send(Request.get(Urls.withParameters(link.api(), parameters)));
    JsonNode sheets = Replies.json(reply).path("sheets");
    if (reply.status() == 200 && sheets.isArray()) {
      return sheets;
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

  private static RowkeepException gone() {
    return new RowkeepException(
        ErrorCode.STREAM_GONE,
        "The sheet no longer has this tab.",
        "Open the tab that you want and copy its link again.");
  }
}
