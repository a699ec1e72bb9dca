package dev.rowkeep.connectors.sheets;

import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Setting.Kind;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A Google Sheet: one tab as CSV, the workbook as xlsx, or a private one through the API. */
public final class SheetsConnector implements Connector {
  private static final String ALL_TABS = "all-tabs";
  private static final String TAB = "tab";
  private static final String TEXT_ONLY = "text-only";
  private static final String SERVICE_ACCOUNT = "service-account";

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
        Setting.of(TEXT_ONLY, Kind.FLAG, "Read one tab as CSV, without looking for links."),
        Setting.of(SERVICE_ACCOUNT, Kind.SECRET_FILE, "The JSON key file for a private sheet."));
  }

  /** Looks in the workbook for what CSV would drop: other tabs, links and images. */
  @Override
  public SourceConfig connect(SourceConfig config, SourceContext context) {
    SheetLink link = link(config);
    if (link.query() != null
        || settings().stream().anyMatch(s -> config.get(s.name()).isPresent())) {
      return config;
    }
    SharedSheet sheet = new SharedSheet(link, context);
    Optional<WorkbookTabs> tabs = sheet.tabs();
    if (tabs.isEmpty()) {
      return config;
    }
    List<String> names = tabs.get().names();
    boolean wholeBook = link.gid() == null && !link.asksForText();
    if (link.isExcelFile() || (wholeBook && names.size() > 1)) {
      return config.with(ALL_TABS, "true");
    }
    Set<String> withLinks = tabs.get().withLinks();
    if (withLinks.isEmpty()) {
      return config;
    }
    Optional<String> tab = link.gid() == null ? Optional.of(names.get(0)) : sheet.linkedTab(names);
    return tab.filter(withLinks::contains).map(name -> config.with(TAB, name)).orElse(config);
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
    Optional<String> tab = config.get(TAB).filter(name -> !config.isOn(ALL_TABS));
    if (key.isPresent()) {
      String gid = config.isOn(ALL_TABS) || tab.isPresent() ? null : link.gid();
      Source book = new PrivateSheet(link, gid, new ServiceAccount(key.get(), context), context);
      return tab.isPresent() ? new OneTab(book, tab.get()) : book;
    }
    SharedSheet sheet = new SharedSheet(link, context);
    if (tab.isPresent() && !config.isOn(TEXT_ONLY)) {
      return new OneTab(sheet.workbook(), tab.get());
    }
    return config.isOn(ALL_TABS) ? sheet.workbook() : sheet.csv();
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
