package dev.rowkeep.connectors.web;

import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A source that is one download, made once in a run however many streams it holds. */
public final class DownloadSource implements Source {
  private static final Pattern ENCODED_NAME =
      Pattern.compile("(?i)filename\\*=UTF-8'[^']*'([^;]+)");
  private static final Pattern PLAIN_NAME = Pattern.compile("(?i)filename=\"?([^\";]+)");
  private static final String ETAG = "If-None-Match";
  private static final String DATE = "If-Modified-Since";

  private record Download(SpooledFile file, @Nullable String version) {}

  private final Request request;
  private final Credentials credentials;
  private final SourceContext context;
  private final BiConsumer<Reply, Path> check;
  private @Nullable Download download;
  private List<StreamInfo> offered = List.of(StreamInfo.sheet(StreamInfo.LONE));

  /** {@code check} throws for a reply that is not the file. */
  public DownloadSource(
      String address,
      Credentials credentials,
      SourceContext context,
      BiConsumer<Reply, Path> check) {
    this(Request.get(address.strip()), credentials, context, check);
  }

  public DownloadSource(
      Request request,
      Credentials credentials,
      SourceContext context,
      BiConsumer<Reply, Path> check) {
    this.request = request;
    this.credentials = credentials;
    this.context = context;
    this.check = check;
  }

  @Override
  public List<StreamInfo> discover() {
    offered = context.streamsIn(file());
    return offered;
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    request.requireAmong(offered);
    sink.file(file());
    return new ReadResult(null, false, downloaded().version());
  }

  /** A version is the conditional header that asks for anything newer. */
  @Override
  public boolean isStillAt(String version) {
    String[] header = version.split(": ", 2);
    if (download == null && header.length == 2 && List.of(ETAG, DATE).contains(header[0])) {
      Path target = context.newSpoolFile();
      Reply reply = fetch(Map.of(header[0], header[1]), target);
      if (reply.status() == 304) {
        return true;
      }
      download = keep(reply, target);
    }
    return false;
  }

  public SpooledFile file() {
    return downloaded().file();
  }

  private Download downloaded() {
    if (download == null) {
      Path target = context.newSpoolFile();
      download = keep(fetch(Map.of(), target), target);
    }
    return download;
  }

  private Reply fetch(Map<String, String> headers, Path target) {
    return credentials.send(
        request.withHeaders(headers),
        signed -> context.http().download(signed, target, context.progress()));
  }

  private Download keep(Reply reply, Path target) {
    check.accept(reply, target);
    String contentType = reply.header("content-type").orElse(null);
    return new Download(new SpooledFile(target, name(reply), contentType, true), version(reply));
  }

  private static @Nullable String version(Reply reply) {
    // A file changed in the very second that it was sent may change again under the same date.
    Optional<String> date =
        reply.header("last-modified").filter(at -> !at.equals(reply.header("date").orElse("")));
    return reply
        .header("etag")
        .map(tag -> ETAG + ": " + tag)
        .or(() -> date.map(at -> DATE + ": " + at))
        .orElse(null);
  }

  private String name(Reply reply) {
    String disposition = reply.header("content-disposition").orElse("");
    Matcher encoded = ENCODED_NAME.matcher(disposition);
    Matcher plain = PLAIN_NAME.matcher(disposition);
    String path = Urls.path(request.address());
    String name = Urls.decode(path.substring(path.lastIndexOf('/') + 1));
    if (encoded.find()) {
      name = Urls.decode(encoded.group(1));
    } else if (plain.find()) {
      name = plain.group(1);
    }
    return name.isBlank() ? Urls.host(request.address()) : name.replaceAll("\\p{Cc}", " ").strip();
  }
}
