package dev.rowkeep.connectors.sheets;

import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.DownloadSource;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The downloads of a sheet that is shared by link or published. */
final class SharedSheet {
  /** The export cuts tab names here. */
  private static final int LONGEST_TAB_NAME = 31;

  private final SheetLink link;
  private final SourceContext context;

  SharedSheet(SheetLink link, SourceContext context) {
    this.link = link;
    this.context = context;
  }

  DownloadSource csv() {
    return download(link.csv());
  }

  DownloadSource workbook() {
    return download(link.xlsx());
  }

  /** Empty when the owner has turned the workbook's download off, which leaves CSV. */
  Optional<WorkbookTabs> tabs() {
    try {
      return WorkbookTabs.of(workbook().file().path());
    } catch (RowkeepException e) {
      if (!Set.of(ErrorCode.NOT_SHARED, ErrorCode.BAD_FORMAT, ErrorCode.TOO_LARGE)
          .contains(e.problem().code())) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** The workbook holds no gids, but a tab's CSV is called "Book - Tab.csv". */
  Optional<String> linkedTab(List<String> names) {
    String file = comparable(csv().file().name().replaceFirst("\\.csv$", ""));
    return names.stream()
        .filter(
            name ->
                name.length() < LONGEST_TAB_NAME
                    ? file.endsWith("-" + comparable(name))
                    : file.contains("-" + comparable(name)))
        .max(Comparator.comparingInt(String::length));
  }

  /** File names and xlsx tab names each drop different punctuation. */
  private static String comparable(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}-]", "");
  }

  private DownloadSource download(String address) {
    Credentials none = Credentials.of(new SourceConfig(address, Map.of()), context);
    return new DownloadSource(address, none, context, (reply, file) -> check(reply));
  }

  private void check(Reply reply) {
    int status = reply.status();
    // A redirect to the sign-in page ends in a web page too.
    if (Set.of(401, 403, 404).contains(status) || (reply.isSuccess() && Replies.isWebPage(reply))) {
      throw new RowkeepException(
              ErrorCode.NOT_SHARED,
              "This Google Sheet is not %s%s (HTTP %d)."
                  .formatted(
                      link.published() ? "published" : "shared",
                      status == 404 ? ", or does not exist" : ": Google asks to sign in",
                      status),
              link.published()
                  ? "In the sheet, choose File > Share > Publish to web, and use the link it gives."
                  : "In the sheet, choose Share and set General access to 'Anyone with the link'. To"
                      + " keep it private, share it with a service account and give that account's key.")
          .with(Remedy.set("service-account"));
    }
    if (status == 400) {
      throw new RowkeepException(
              ErrorCode.BAD_FORMAT,
              "Google cannot export this tab (HTTP 400): it was deleted, or this is an Excel file.",
              "Open the tab and copy its link again. For an Excel file, read all tabs.")
          .with(Remedy.set("all-tabs", "true"));
    }
    if (!Replies.isComplete(reply)) {
      throw Replies.failure(reply, List.of());
    }
  }
}
