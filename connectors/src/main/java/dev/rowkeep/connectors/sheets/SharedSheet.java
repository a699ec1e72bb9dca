package dev.rowkeep.connectors.sheets;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A sheet that is shared by link or published. Its web view ties titles to ids, a CSV is asked for
 * by id, and the workbook knows only names.
 */
final class SharedSheet implements Book {
  /** How tabs are fetched. */
  enum Via {
    /** As CSV, unless that proves to lose something. */
    CSV_IF_ENOUGH,
    CSV,
    WORKBOOK,
    QUERY
  }

  private static final String READ_FROM = "read from";
  private static final String BOOK_AND_TAB = " - ";
  private static final Notice EXPORTED =
      Notice.newRule("sheet-by-export", "a tab that a query link only names is read whole");

  private final SheetLink link;
  private final SourceContext context;
  private final SheetExports exports;
  private Via via;
  private @Nullable Map<String, String> listedSheets;

  SharedSheet(SheetLink link, Via via, SheetExports exports, SourceContext context) {
    this.link = link;
    this.context = context;
    this.exports = exports;
    this.via =
        via == Via.CSV_IF_ENOUGH && context.settled(READ_FROM).isPresent() ? Via.WORKBOOK : via;
  }

  /** From now on: the two spell numbers and dates differently, so a table must keep to one. */
  void preferWorkbook() {
    via = Via.WORKBOOK;
    context.settle(READ_FROM, "the workbook");
  }

  @Override
  public List<SheetTab> tabs(Collection<String> knownIds) {
    List<SheetTab> tabs = new ArrayList<>(exports.listed());
    knownIds.stream()
        .distinct()
        .filter(id -> listed(id).isEmpty())
        .forEach(id -> exported(id).ifPresent(tabs::add));
    if (via == Via.CSV) {
      if (tabs.isEmpty()) {
        throw SheetTab.notFound(
            "Google does not list this sheet's tabs, so they cannot be read as CSV.");
      }
      tabs.removeIf(
          tab -> exports.csv(tab.id()).filter(csv -> csv.path().toFile().length() > 0).isEmpty());
      return tabs;
    }
    List<SheetTab> others = new ArrayList<>(unlisted());
    ExportNames names = new ExportNames(workbook().sheets());
    for (SheetTab tab : List.copyOf(tabs)) {
      Optional<String> sheet = sheetOf(tab);
      others.removeIf(other -> sheet.equals(Optional.of(other.title())));
      // A tab whose sheet is in doubt stays, so that its stream fails and says why.
      if (!sheet.map(workbook().view()::hasCells).orElseGet(() -> names.hasAnyFor(tab.title()))) {
        tabs.remove(tab);
      }
    }
    others.stream().filter(tab -> workbook().view().hasCells(tab.title())).forEach(tabs::add);
    return tabs;
  }

  @Override
  public Optional<SheetTab> withId(String id) {
    // A plain CSV proves by itself that its tab is there, which spares the list.
    return via == Via.WORKBOOK || via == Via.QUERY
        ? listed(id).or(() -> exported(id))
        : exported(id).or(() -> listed(id));
  }

  private Optional<SheetTab> exported(String id) {
    return exports.csv(id).map(csv -> new SheetTab(id, afterBook(nameOf(csv))));
  }

  @Override
  public Optional<SheetTab> named(String name) {
    Optional<SheetTab> listed = Book.named(exports.listed(), name);
    if (listed.isPresent() || via == Via.CSV) {
      return listed;
    }
    // It may be hidden, or go by the workbook's name for it.
    Optional<SheetTab> exported =
        exports.listed().stream().filter(tab -> sheetOf(tab).equals(Optional.of(name))).findFirst();
    if (exported.isPresent()) {
      return exported;
    }
    return Book.named(unlisted(), name)
        .map(SheetTab::title)
        .or(() -> unlistedSheetOf(name))
        .map(sheet -> linkedAs(sheet).orElse(new SheetTab(null, sheet)));
  }

  /** The link's own tab, if it is this sheet of the workbook. */
  private Optional<SheetTab> linkedAs(String sheet) {
    return Optional.ofNullable(link.gid())
        .flatMap(this::exported)
        .filter(tab -> sheetOf(tab).equals(Optional.of(sheet)));
  }

  /** The one that Google exports when none is named; only the file's name tells which that is. */
  @Override
  public SheetTab first() {
    String file = nameOf(exports.csv(null).orElseThrow(this::noCsv));
    List<SheetTab> listed = exports.listed();
    return listed.stream()
        .filter(
            tab ->
                !file.contains(BOOK_AND_TAB)
                    || inFileName(file).endsWith(inFileName(BOOK_AND_TAB + tab.title())))
        .findFirst()
        .orElseGet(
            () ->
                new SheetTab(
                    null, via == Via.WORKBOOK ? workbook().sheets().get(0) : afterBook(file)));
  }

  @Override
  public String exportName(SheetTab tab) {
    return via == Via.WORKBOOK ? sheetOf(tab).orElse(tab.title()) : tab.title();
  }

  @Override
  public void read(SheetTab tab, ReadRequest request, Sink sink) {
    if (via != Via.QUERY && link.sheet() != null) {
      sink.notice(EXPORTED);
    }
    // Without its id, only the first tab can be had as CSV.
    if (via == Via.CSV_IF_ENOUGH && tab.id() == null && link.sheet() != null) {
      preferWorkbook();
    }
    if (via != Via.WORKBOOK) {
      SpooledFile csv =
          via == Via.QUERY ? query(tab, sink) : exports.csv(tab.id()).orElseThrow(this::noCsv);
      ShownCsv shown = new ShownCsv(csv, context);
      // A query's cells are not in their places in the workbook.
      ShownCsv.Behind behind = () -> via == Via.QUERY ? Optional.empty() : probe(tab);
      if (via != Via.CSV_IF_ENOUGH || !shown.lacksCells(behind, request)) {
        shown.settleMarks(behind, request.stream(), sink);
        sink.file(shown.uncut(behind, request, sink));
        return;
      }
      preferWorkbook();
      sink.notice(
          Notice.hold(
              "the tab has pictures or merged cells, so from now on it is read from the workbook,"
                  + " where numbers and dates are spelled in the standard way"));
    }
    String sheet =
        sheetOf(tab)
            .orElseThrow(
                () ->
                    new RowkeepException(
                            ErrorCode.STREAM_GONE,
                            "Google's workbook has no sheet that is clearly the tab '%s'."
                                .formatted(tab.title()),
                            "Give the tab a shorter name that no other has, or read it as text only.")
                        .with(Remedy.set(SheetsConnector.TEXT_ONLY, "true")));
    if (tab.id() == null && new ExportNames(workbook().sheets()).mayTradePlaces(sheet)) {
      sink.notice(
          Notice.hold(
              "Google gives no id for this tab, and only its place tells it from another whose"
                  + " long name starts alike"));
    }
    sink.file(workbook().file().withSheet(sheet));
  }

  private SpooledFile query(SheetTab tab, Sink sink) {
    if (link.isVisualization()) {
      sink.warn(
          new Warning(
              "sheet-query",
              "This link is a query. Google leaves out the rows that anyone's filter hides, and"
                  + " blanks the cells that are not of their column's usual type. For every row"
                  + " and cell, use the tab's own link."));
    }
    return exports
        .download(link.queryAsCsv(tab.id()))
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.BAD_FORMAT,
                    "Google refuses the link's query or range (HTTP 400).",
                    "Correct it, or use the tab's own link."));
  }

  /** The tab's sheet in the workbook, if Google gives that and there is no doubt which it is. */
  Optional<ShownCsv.Sheet> probe(SheetTab tab) {
    return exports
        .probe()
        .flatMap(
            book ->
                (book.sheets().size() == 1 && !link.published()
                        ? Optional.of(book.sheets().get(0))
                        : sheetOf(tab))
                    .map(sheet -> new ShownCsv.Sheet(book.view(), sheet)));
  }

  private Optional<String> sheetOf(SheetTab tab) {
    Optional<SheetTab> listed = listed(tab.id());
    if (listed.isPresent()) {
      return Optional.ofNullable(listedSheets().get(listed.get().title()));
    }
    if (tab.id() == null && workbook().sheets().contains(tab.title())) {
      return Optional.of(tab.title());
    }
    // This title is from a file's name, and may start with the end of the book's.
    List<String> parts = List.of(tab.title().split(BOOK_AND_TAB, -1));
    List<String> sheets =
        IntStream.range(0, parts.size())
            .mapToObj(from -> String.join(BOOK_AND_TAB, parts.subList(from, parts.size())))
            .flatMap(title -> unlistedSheetOf(title).stream())
            .toList();
    return sheets.size() == 1 ? Optional.of(sheets.get(0)) : Optional.empty();
  }

  private Map<String, String> listedSheets() {
    if (listedSheets == null) {
      listedSheets = new ExportNames(workbook().sheets()).sheetsOf(titles(exports.listed()));
    }
    return listedSheets;
  }

  private Optional<String> unlistedSheetOf(String title) {
    return Optional.ofNullable(
        new ExportNames(titles(unlisted())).sheetsOf(List.of(title)).get(title));
  }

  /** The workbook's sheets that no listed tab is or may be. */
  private List<SheetTab> unlisted() {
    ExportNames names = new ExportNames(workbook().sheets());
    List<String> inDoubt =
        titles(exports.listed()).stream()
            .filter(title -> !listedSheets().containsKey(title))
            .toList();
    return workbook().sheets().stream()
        .filter(sheet -> !listedSheets().containsValue(sheet))
        .filter(sheet -> inDoubt.stream().noneMatch(title -> names.fits(title, sheet)))
        .map(sheet -> new SheetTab(null, sheet))
        .toList();
  }

  private SheetExports.Workbook workbook() {
    try {
      return exports.workbook();
    } catch (RowkeepException e) {
      if (e.problem().code() == ErrorCode.CANCELLED || exports.listed().isEmpty()) {
        throw e;
      }
      throw new RowkeepException(
              e.problem()
                  .withMessage("Google did not export the workbook: " + e.problem().message())
                  .withFix(
                      "Sync again later. If the sheet has grown too large, read it as text only."),
              e)
          .with(Remedy.set(SheetsConnector.TEXT_ONLY, "true"));
    }
  }

  private Optional<SheetTab> listed(@Nullable String id) {
    return exports.listed().stream().filter(tab -> id != null && id.equals(tab.id())).findFirst();
  }

  private static String nameOf(SpooledFile csv) {
    return csv.name().replaceFirst("\\.csv$", "");
  }

  /** A CSV is called "Book - Tab.csv". */
  private static String afterBook(String file) {
    int dash = file.indexOf(BOOK_AND_TAB);
    return dash < 0 ? file : file.substring(dash + BOOK_AND_TAB.length());
  }

  private static String inFileName(String name) {
    return name.replaceAll("[\\\\/:*?\"<>|_\\s]", "");
  }

  private static List<String> titles(List<SheetTab> tabs) {
    return tabs.stream().map(SheetTab::title).toList();
  }

  private RowkeepException noCsv() {
    return new RowkeepException(
            ErrorCode.BAD_FORMAT,
            "Google cannot export this tab as CSV (HTTP 400): it is a chart, or in an Excel file.",
            "Use the link of a tab with cells. For an Excel file, read all tabs.")
        .with(Remedy.set(SheetsConnector.ALL_TABS, "true"));
  }
}
