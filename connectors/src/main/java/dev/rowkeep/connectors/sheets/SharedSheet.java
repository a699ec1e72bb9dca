package dev.rowkeep.connectors.sheets;

import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.DownloadSource;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The downloads of a sheet that is shared by link or published. */
final class SharedSheet {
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

  private DownloadSource download(String address) {
    Credentials none = Credentials.of(new SourceConfig(address, Map.of()), context);
    return new DownloadSource(address, none, context, this::check);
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
                  + " keep it private, share it with a service account and give --service-account.");
    }
    if (status == 400) {
      throw new RowkeepException(
          ErrorCode.HTTP_STATUS,
          "Google cannot export this tab (HTTP 400): it was deleted, or this is an Excel file.",
          "Open the tab and copy its link again. For an Excel file, give --all-tabs.");
    }
    if (!Replies.isComplete(reply)) {
      throw Replies.failure(reply, List.of());
    }
  }
}
