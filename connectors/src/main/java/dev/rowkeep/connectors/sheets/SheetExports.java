package dev.rowkeep.connectors.sheets;

import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.DownloadSource;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.WorkbookView;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The downloads of a sheet that is shared by link or published. A run makes each at most once. */
final class SheetExports {
  /** The xlsx export. */
  record Workbook(SpooledFile file, WorkbookView view, List<String> sheets) {}

  private final SheetLink link;
  private final SourceContext context;
  private final Map<String, Optional<SpooledFile>> csvs = new HashMap<>();
  private @Nullable List<SheetTab> listed;
  private @Nullable Workbook workbook;
  private boolean probed;

  SheetExports(SheetLink link, SourceContext context) {
    this.link = link;
    this.context = context;
  }

  /** The visible tabs in order. Empty if Google does not list them, which it never promised. */
  List<SheetTab> listed() {
    if (listed == null) {
      listed = unlessFailing(this::list).orElse(List.of());
    }
    return listed;
  }

  private List<SheetTab> list() {
    Reply page = context.http().send(Request.get(link.webView()), context.progress());
    return page.isSuccess() ? TabList.of(page.body().text()) : List.of();
  }

  /** A tab's CSV, or without an id the first tab's. Empty if there is no such tab to export. */
  Optional<SpooledFile> csv(@Nullable String id) {
    return csvs.computeIfAbsent(link.csv(id), this::download);
  }

  /** Empty if Google answers that the request is wrong. */
  Optional<SpooledFile> download(String address) {
    try {
      return Optional.of(fetch(Request.get(address).asPatient()));
    } catch (RowkeepException e) {
      if (e.problem().code() != ErrorCode.BAD_FORMAT) {
        throw e;
      }
      return Optional.empty();
    }
  }

  Workbook workbook() {
    // A 500 or 504 that stays comes of the sheet's size, and a long wait does not help.
    AtomicInteger faults = new AtomicInteger();
    return workbook(
        Request.get(link.xlsx())
            .asPatient()
            .finalWhen(
                reply ->
                    Set.of(500, 504).contains(reply.status()) && faults.incrementAndGet() > 3));
  }

  /** The workbook, if Google gives it without a long wait. */
  Optional<Workbook> probe() {
    if (workbook == null && !probed) {
      probed = true;
      return unlessFailing(() -> workbook(Request.get(link.xlsx())));
    }
    return Optional.ofNullable(workbook);
  }

  private Workbook workbook(Request request) {
    if (workbook == null) {
      SpooledFile file = fetch(request);
      WorkbookView view = context.workbook(file);
      workbook = new Workbook(file, view, view.sheets());
    }
    return workbook;
  }

  /** For a download that the read can do without. */
  <T> Optional<T> unlessFailing(Supplier<T> attempt) {
    try {
      return Optional.of(attempt.get());
    } catch (RowkeepException e) {
      context.progress().checkCancelled();
      if (e.problem().code() == ErrorCode.CANCELLED) {
        throw e;
      }
      context.log("Went on without one of the sheet's downloads: " + e.problem().message());
      return Optional.empty();
    }
  }

  private SpooledFile fetch(Request request) {
    Credentials none = Credentials.of(new SourceConfig(request.address(), Map.of()), context);
    return new DownloadSource(request, none, context, (reply, file) -> check(reply)).file();
  }

  private void check(Reply reply) {
    int status = reply.status();
    // A redirect to the sign-in page ends in a web page too.
    if (Set.of(401, 403, 404).contains(status) || (reply.isSuccess() && Replies.isWebPage(reply))) {
      RowkeepException refusal =
          new RowkeepException(
              ErrorCode.NOT_SHARED,
              "This Google Sheet is not %s%s (HTTP %d)."
                  .formatted(
                      link.published() ? "published" : "shared",
                      status == 404 ? ", or does not exist" : ": Google asks to sign in",
                      status),
              link.published()
                  ? "In the sheet, choose File > Share > Publish to web, and use the link it gives."
                  : "In the sheet, choose Share and set General access to 'Anyone with the link'."
                      + " To keep it private, share it with a service account and give its key.");
      throw link.published() ? refusal : refusal.with(Remedy.set(SheetsConnector.SERVICE_ACCOUNT));
    }
    if (status == 400) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "Google refuses this download (HTTP 400).",
          "Check that the sheet's owner allows downloads.");
    }
    if (!Replies.isComplete(reply)) {
      throw Replies.failure(reply, List.of());
    }
  }
}
