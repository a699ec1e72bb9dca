package dev.rowkeep.connectors.api;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.DownloadSource;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.connectors.web.ShareLink;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Http.Body;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.json.PageFacts;
import dev.rowkeep.spi.json.PageFacts.Fact;
import dev.rowkeep.spi.json.PageFacts.Role;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A download in any format which, if it proves to be JSON's first page, goes on to the others. */
final class PagedDownload implements Source {
  private static final long LARGEST_PAGE = 64 << 20;
  private static final long LARGEST_BARE_LIST = 8 << 20;
  private static final Pattern JSON_START =
      Pattern.compile("[\\s\\x00\\xef\\xbb\\xbf\\xfe\\xff]*([{\\[])");

  private final SourceConfig config;
  private final Optional<ShareLink> share;
  private final SourceContext context;
  private final Credentials credentials;
  private final DownloadSource download;
  private @Nullable Reply reply;

  PagedDownload(SourceConfig config, Optional<ShareLink> share, SourceContext context) {
    this.share = share;
    this.config = config;
    this.context = context;
    this.credentials = Credentials.of(config, context);
    this.download = new DownloadSource(config.address(), credentials, context, this::keep);
  }

  private void keep(Reply answer, Path file) {
    share.ifPresent(link -> link.check(answer, file));
    if (!Replies.isComplete(answer)) {
      throw Replies.failure(answer, credentials.secrets());
    }
    reply = answer;
  }

  @Override
  public List<StreamInfo> discover() {
    return download.discover();
  }

  @Override
  public boolean isStillAt(String version) {
    return download.isStillAt(version);
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    Pager.Memory memory = Pager.Memory.of(StreamInfo.LONE, context);
    if (config.get("paging").isPresent()) {
      memory.keep().accept("");
      return download.read(request, sink);
    }
    Path file = download.file().path();
    Reply head = requireNonNull(reply);
    PageFacts inHeaders = PageFacts.of(head.headers());
    boolean isHinted =
        !inHeaders.all().isEmpty()
            || !memory.recalled().isEmpty()
            || Urls.parameters(config.address()).stream().anyMatch(Guesses::isPosition);
    Optional<ApiPage> page = asPage(head, file, isHinted);
    if (page.isEmpty()) {
      boolean isCounted =
          inHeaders.get(Role.TOTAL).isPresent()
              && head.header("content-type")
                  .orElse("")
                  .matches("(?i).*(csv|tab-sep|ndjson|jsonl).*");
      Optional<Fact> sign = inHeaders.signOfMore(isCounted ? lines(file) : Long.MAX_VALUE);
      if (sign.isPresent()) {
        throw PageFacts.onlyOnePage(sign.get().describe());
      }
      return download.read(request, sink);
    }
    ApiPage first = page.get();
    if (isHinted || !first.facts().all().isEmpty()) {
      ApiClient client = new ApiClient(config, credentials, context);
      Pager pager = new Pager(new PageRequests(new Endpoint(config), client, Map.of()), memory);
      pager.startAfter(first);
      List<ApiPage> pages = new ArrayList<>(List.of(first));
      pager.next().ifPresent(pages::add);
      if (pages.size() > 1 || first.facts().signOfMore(first.size()).isPresent()) {
        ReadAhead.copy(pages, pager, sink, each -> {});
        return ReadResult.DONE;
      }
    }
    ReadResult read = download.read(request, sink);
    return mayGrowUnseen(first, isHinted) ? ReadResult.DONE : read;
  }

  /** A full page stays the same when a second one appears, so its validator proves nothing. */
  private static boolean mayGrowUnseen(ApiPage page, boolean isHinted) {
    PageFacts facts = page.facts();
    boolean countsAll =
        facts.all().stream()
            .anyMatch(f -> !f.isHeader() && (f.role() == Role.TOTAL || f.role() == Role.MORE));
    boolean isFullApiPage =
        page.size() % 5 == 0 && page.reply().header("x-ratelimit-limit").isPresent();
    boolean isFirstPage =
        Stream.of(Role.PAGE, Role.OFFSET)
            .flatMap(role -> facts.get(role).stream())
            .anyMatch(position -> position.number() <= 1);
    return !countsAll && (isHinted || isFullApiPage || isFirstPage);
  }

  /** Empty for anything but JSON with a list of records. The engine reads or refuses the rest. */
  private Optional<ApiPage> asPage(Reply head, Path file, boolean isHinted) {
    try {
      String opening = opening(file);
      // A large list with nothing around it has no room for a word on other pages.
      long largest = opening.equals("{") || isHinted ? LARGEST_PAGE : LARGEST_BARE_LIST;
      if (opening.isEmpty()
          || Files.size(file) > largest
          || !config.get("format").orElse("json").equals("json")) {
        return Optional.empty();
      }
      Reply whole =
          new Reply(
              head.status(), head.address(), head.headers(), new Body(Files.readAllBytes(file)));
      return Optional.of(ApiPage.of(whole, ApiPage.Layout.of(config), null, credentials.secrets()));
    } catch (RowkeepException notAPage) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Text has no more records than lines. */
  private static long lines(Path file) {
    try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
      return lines.count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String opening(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      var start = JSON_START.matcher(new String(in.readNBytes(256), StandardCharsets.ISO_8859_1));
      return start.lookingAt() ? start.group(1) : "";
    }
  }
}
