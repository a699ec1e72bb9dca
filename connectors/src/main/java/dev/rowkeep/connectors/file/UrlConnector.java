package dev.rowkeep.connectors.file;

import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.DownloadSource;
import dev.rowkeep.connectors.web.JsonOutline;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A file at a web address. */
public final class UrlConnector implements Connector {
  /** Anything larger is taken for a whole file, and spared a second parse. */
  private static final long LARGEST_PAGE = 8 << 20;

  @Override
  public String kind() {
    return "url";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return Urls.isWeb(config.address());
  }

  @Override
  public String example() {
    return "https://example.com/products.csv";
  }

  @Override
  public Set<String> usualSettings() {
    return Set.of();
  }

  @Override
  public List<Setting> settings() {
    return Credentials.SETTINGS;
  }

  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return false;
  }

  @Override
  public List<String> destination(SourceConfig config) {
    return Credentials.destination(config);
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    Credentials credentials = Credentials.of(config, context);
    return new DownloadSource(
        config.address(),
        credentials,
        context,
        (reply, file) -> {
          if (!Replies.isComplete(reply)) {
            throw Replies.failure(reply, credentials.secrets());
          }
          refuseOnePageOfMany(reply, file);
        });
  }

  private static void refuseOnePageOfMany(Http.Reply reply, Path file) {
    if (Replies.nextLink(reply).isPresent()) {
      throw Replies.onlyOnePage("its Link header");
    }
    try {
      if (reply.header("content-type").orElse("").contains("json")
          && Files.size(file) <= LARGEST_PAGE) {
        Optional<String> sign =
            JsonOutline.of(Files.readAllBytes(file))
                .filter(JsonOutline::holdsRecords)
                .flatMap(JsonOutline::signOfMorePages);
        if (sign.isPresent()) {
          throw Replies.onlyOnePage("its field '" + sign.get() + "'");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
