package dev.rowkeep.connectors.sheets;

import dev.rowkeep.connectors.web.Urls;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Google Sheets link in any form that people paste.
 *
 * @param base the address of the spreadsheet, up to and including its id
 * @param gid the tab that the link points at, if any
 * @param query the original address, if it is a gviz query that an export cannot stand in for
 * @param asksForText whether the link itself asks for CSV or TSV
 * @param isExcelFile whether it is an Excel file kept in Drive, which may have no CSV export
 */
record SheetLink(
    String base,
    String id,
    boolean published,
    @Nullable String gid,
    @Nullable String query,
    boolean asksForText,
    boolean isExcelFile) {
  private static final String GOOGLE = "https://docs.google.com";
  private static final Pattern PATH =
      Pattern.compile(
          "(?:/a/[^/]+)?(?:/u/\\d+)?/spreadsheets(?:/u/\\d+)?/d/(e/)?+(?!e$)([\\w-]+)(/.*)?");

  /** A link that was copied from a sentence may end in its full stop or bracket. */
  private static final Pattern TAB = Pattern.compile("[?&#]gid=(\\d+)");

  private static final Pattern OLD_PATH = Pattern.compile("(?:/a/[^/]+)?/spreadsheet/(ccc|pub)");

  static Optional<SheetLink> parse(String pasted) {
    // As in a browser, a link that was wrapped onto several lines is joined again.
    String stripped = pasted.strip().replaceAll("[\\t\\r\\n]", "").replace("&amp;", "&");
    String address = stripped.startsWith("docs.google.com/") ? "https://" + stripped : stripped;
    // The loopback address stands in for Google in tests; the address guard still applies to it.
    String host = Urls.host(address);
    if (!host.equals("docs.google.com") && !host.equals("127.0.0.1")) {
      return Optional.empty();
    }
    String root = (host.equals("127.0.0.1") ? Urls.origin(address) : GOOGLE) + "/spreadsheets/d/";
    String gid =
        TAB.matcher(address)
            .results()
            .map(found -> found.group(1))
            .reduce((earlier, later) -> later)
            .orElse(null);
    boolean text = address.matches(".*[?&](?:format=|output=|tqx=out(?::|%3A))[ct]sv.*");
    Matcher old = OLD_PATH.matcher(Urls.path(address));
    if (old.matches()) {
      return Urls.parameter(address, "key")
          .filter(key -> key.matches("[\\w-]+"))
          .map(
              key ->
                  new SheetLink(
                      root + key, key, old.group(1).equals("pub"), gid, null, text, false));
    }
    Matcher path = PATH.matcher(Urls.path(address));
    if (!path.matches()) {
      return Optional.empty();
    }
    String prefix = Objects.toString(path.group(1), "");
    String action = Objects.toString(path.group(3), "");
    boolean isQuery =
        action.startsWith("/gviz") && address.matches(".*[?&](?:sheet|tq|range)=[^&#].*");
    boolean isRange = action.startsWith("/export") || action.equals("/pub");
    return Optional.of(
        new SheetLink(
            root + prefix + path.group(2),
            path.group(2),
            !prefix.isEmpty() || action.startsWith("/pub"),
            gid,
            isQuery || (isRange && address.matches(".*[?&]range=[^&#].*")) ? address : null,
            text,
            address.contains("rtpof=true")));
  }

  String csv() {
    if (query != null) {
      return queryAsCsv(query);
    }
    if (published) {
      return base + (gid == null ? "/pub?" : "/pub?gid=" + gid + "&single=true&") + "output=csv";
    }
    return base + "/export?format=csv" + (gid == null ? "" : "&gid=" + gid);
  }

  private String queryAsCsv(String address) {
    Map<String, String> parameters = new LinkedHashMap<>();
    if (address.contains("/gviz")) {
      parameters.put("tqx", "out:csv");
      // Left to guess, gviz may merge several rows into the header.
      parameters.put("headers", Urls.parameter(address, "headers").orElse("1"));
    } else {
      parameters.put(published ? "output" : "format", "csv");
    }
    if (gid != null) {
      parameters.put("gid", gid);
    }
    return Urls.withParameters(
        Urls.origin(base) + address.replaceFirst("^[^/]*//[^/]*", ""), parameters);
  }

  String xlsx() {
    return base + (published ? "/pub?output=xlsx" : "/export?format=xlsx");
  }

  /** The spreadsheet in the Sheets API. */
  String api() {
    String origin = base.startsWith(GOOGLE) ? "https://sheets.googleapis.com" : Urls.origin(base);
    return origin + "/v4/spreadsheets/" + id;
  }

  /** A "publish to the web" id cannot be turned into the spreadsheet's own. */
  boolean hasPublishedId() {
    return base.contains("/d/e/");
  }
}
