package dev.rowkeep.connectors.sheets;

import dev.rowkeep.connectors.sheets.SharedSheet.Via;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Prompt;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Setting.Kind;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.WorkbookView.Extra;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A Google Sheet: one tab as CSV, the workbook as xlsx, or a private one through the API. */
public final class SheetsConnector implements Connector {
  static final String ALL_TABS = "all-tabs";
  static final String TAB = "tab";
  static final String TEXT_ONLY = "text-only";
  static final String SERVICE_ACCOUNT = "service-account";

  @Override
  public String kind() {
    return "sheet";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return SheetLink.parse(config.address()).isPresent();
  }

  @Override
  public String example() {
    return "https://docs.google.com/spreadsheets/d/…";
  }

  @Override
  public Set<String> usualSettings() {
    return Set.of();
  }

  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.of(ALL_TABS, Kind.FLAG, "Read every tab of a Google Sheet, each as a stream."),
        Setting.of(TAB, Kind.TEXT, "Read this tab of a Google Sheet, with its links and images."),
        Setting.of(TEXT_ONLY, Kind.FLAG, "Read tabs as CSV, without links and images."),
        Setting.of(SERVICE_ACCOUNT, Kind.SECRET_FILE, "The JSON key file for a private sheet."));
  }

  /** Looks for what one CSV would drop: other tabs, links, images and merged cells. */
  @Override
  public SourceConfig connect(SourceConfig config, SourceContext context) {
    SheetLink link = link(config);
    if (link.query() != null || config.isOn(TEXT_ONLY) || config.get(SERVICE_ACCOUNT).isPresent()) {
      return config;
    }
    SheetExports exports = new SheetExports(link, context);
    boolean wholeBook = !link.namesTab() && (!link.asksForText() || link.isExcelFile());
    if (config.isOn(ALL_TABS) || config.get(TAB).isPresent() || wholeBook) {
      Optional<SheetExports.Workbook> workbook =
          exports.listed().size() > 1 ? exports.unlessFailing(exports::workbook) : exports.probe();
      int tabs = workbook.map(book -> book.sheets().size()).orElse(exports.listed().size());
      boolean chosen = config.isOn(ALL_TABS) || config.get(TAB).isPresent();
      if (chosen || tabs > 1 || link.isExcelFile()) {
        SourceConfig several = chosen ? config : config.with(ALL_TABS, "true");
        boolean onlyCsv = workbook.isEmpty() && tabs > 0 && !link.isExcelFile();
        return onlyCsv ? several.with(TEXT_ONLY, "true") : several;
      }
    }
    return exports.probe().isEmpty() ? config : withExtras(config, link, exports, context);
  }

  private static SourceConfig withExtras(
      SourceConfig config, SheetLink link, SheetExports exports, SourceContext context) {
    SharedSheet book = new SharedSheet(link, Via.WORKBOOK, exports, context);
    if (link.isExcelFile() && exports.workbook().sheets().size() == 1) {
      return config.with(ALL_TABS, "true");
    }
    SheetTab tab = link.namesTab() ? new TabPins(book, link, context).linkedTab() : book.first();
    Optional<ShownCsv.Sheet> sheet = book.probe(tab);
    Set<Extra> extras = sheet.map(ShownCsv.Sheet::extras).orElse(Set.of());
    if (link.sheet() == null && (extras.contains(Extra.LINKS) || extras.contains(Extra.PICTURES))) {
      // Only the list has a tab's true title.
      return config.with(
          TAB, exports.listed().contains(tab) ? tab.title() : sheet.orElseThrow().name());
    }
    if (!extras.isEmpty() || (link.isExcelFile() && sheet.isPresent())) {
      book.preferWorkbook();
    }
    return config;
  }

  @Override
  public Map<String, Prompt> prompts() {
    return Map.of(
        Prompt.ADDRESS,
        new Prompt(
            "Link to the sheet",
            "Share it with anyone who has the link, or give a service account below.",
            example()));
  }

  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return false;
  }

  @Override
  public List<String> destination(SourceConfig config) {
    return List.of(Urls.origin(config.address()));
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    SheetLink link = link(config);
    Optional<String> key = config.get(SERVICE_ACCOUNT);
    Book book =
        key.isPresent()
            ? new PrivateSheet(link, new ServiceAccount(key.get(), context), context)
            : new SharedSheet(link, via(config, link), new SheetExports(link, context), context);
    TabPins pins = new TabPins(book, link, context);
    Optional<String> tab = config.get(TAB);
    return new SheetSource(
        book,
        () -> {
          if (config.isOn(ALL_TABS)) {
            return pins.all();
          }
          if (tab.isPresent()) {
            return pins.named(tab.get(), config.isOn(TEXT_ONLY) && key.isEmpty());
          }
          return key.isPresent() && isWholeBook(link, context)
              ? pins.all()
              : Map.of(StreamInfo.LONE, pins.linkedTab());
        });
  }

  /** A connection that already has a stream for each tab keeps them, whatever its link names. */
  private static boolean isWholeBook(SheetLink link, SourceContext context) {
    if (link.gid() != null || link.sheet() == null) {
      return link.gid() == null;
    }
    List<String> known = context.knownStreams();
    return !known.isEmpty() && !known.contains(StreamInfo.LONE);
  }

  private static Via via(SourceConfig config, SheetLink link) {
    boolean byName = config.isOn(ALL_TABS) || config.get(TAB).isPresent();
    if (link.query() != null && !byName) {
      return Via.QUERY;
    }
    if (config.isOn(TEXT_ONLY)) {
      return Via.CSV;
    }
    return byName ? Via.WORKBOOK : Via.CSV_IF_ENOUGH;
  }

  private static SheetLink link(SourceConfig config) {
    return SheetLink.parse(config.address())
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The address is not a link to a Google Sheet.",
                    "Copy the link again from the browser's address bar."));
  }
}
