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
 * @param sheet the tab that a gviz link names
 * @param query the original address, if it asks for less than a whole tab
 * @param asksForText whether the link itself asks for CSV or TSV
 * @param isExcelFile whether it is an Excel file kept in Drive, which may have no CSV export
 */
record SheetLink(
    String base,
    String id,
    boolean published,
    @Nullable String gid,
    @Nullable String sheet,
    @Nullable String query,
    boolean asksForText,
    boolean isExcelFile) {
  private static final String GOOGLE = "https://docs.google.com";
  private static final Pattern PATH =
      Pattern.compile(
          "(?:/a/[^/]+)?(?:/u/\\d+)?/spreadsheets(?:/u/\\d+)?/d/(e/)?+(?!e$)([\\w-]+)(/.*)?");

  /** A link that was copied from a sentence may end in its full stop or bracket. */
  private static final Pattern TAB = Pattern.compile("[?&#]gid=(\\d+)");

  private static final Pattern TAB_AND_RANGE = Pattern.compile("(?:'(.+)'|(.+))!([^!]+)");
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
                      root + key, key, old.group(1).equals("pub"), gid, null, null, text, false));
    }
    Matcher path = PATH.matcher(Urls.path(address));
    if (!path.matches()) {
      return Optional.empty();
    }
    String prefix = Objects.toString(path.group(1), "");
    String action = Objects.toString(path.group(3), "");
    boolean gviz = action.startsWith("/gviz");
    Optional<String> range = Urls.parameter(address, "range").filter(cells -> !cells.isBlank());
    boolean isQuery =
        (gviz && !Urls.parameter(address, "tq").orElse("").matches("(?i)\\s*(select\\s*\\*)?\\s*"))
            || (range.isPresent()
                && (gviz || action.startsWith("/export") || action.equals("/pub")));
    Optional<String> sheet =
        range
            .map(TAB_AND_RANGE::matcher)
            .filter(Matcher::matches)
            .map(tab -> tab.group(1) == null ? tab.group(2) : tab.group(1).replace("''", "'"))
            .or(() -> Urls.parameter(address, "sheet"))
            .filter(name -> gviz && !name.isEmpty());
    return Optional.of(
        new SheetLink(
            root + prefix + path.group(2),
            path.group(2),
            !prefix.isEmpty() || action.startsWith("/pub"),
            gid,
            sheet.orElse(null),
            isQuery ? address : null,
            text,
            address.contains("rtpof=true")));
  }

  /** The CSV of the tab with this id, or of the first. */
  String csv(@Nullable String tab) {
    if (published) {
      return base + (tab == null ? "/pub?" : "/pub?gid=" + tab + "&single=true&") + "output=csv";
    }
    return base + "/export?format=csv" + (tab == null ? "" : "&gid=" + tab);
  }

  boolean namesTab() {
    return gid != null || sheet != null;
  }

  boolean isVisualization() {
    return query != null && Urls.path(query).contains("/gviz");
  }

  /** The link's query, put to the tab with this id in place of any that it names. */
  String queryAsCsv(@Nullable String tab) {
    String address = Objects.requireNonNull(query);
    Map<String, String> parameters = new LinkedHashMap<>();
    if (isVisualization()) {
      parameters.put("tqx", "out:csv");
      // Left to guess, gviz may merge several rows into the header.
      parameters.put("headers", Urls.parameter(address, "headers").orElse("1"));
    } else {
      parameters.put(published ? "output" : "format", "csv");
    }
    if (tab != null) {
      parameters.put("gid", tab);
      Urls.parameter(address, "range")
          .filter(range -> sheet != null)
          .ifPresent(range -> parameters.put("range", range.substring(range.lastIndexOf('!') + 1)));
      address = address.replaceAll("(?<=[?&])sheet=[^&#]*", "");
    }
    return Urls.withParameters(
        Urls.origin(base) + address.replaceFirst("^[^/]*//[^/]*", ""), parameters);
  }

  String webView() {
    return base + (published ? "/pubhtml" : "/htmlview");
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
