package dev.rowkeep.connectors.file;

import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.DownloadSource;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;

/** A file at a web address. */
public final class UrlConnector implements Connector {
  @Override
  public String kind() {
    return "url";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return Urls.isWeb(config.address());
  }

  @Override
  public List<Setting> settings() {
    return Credentials.SETTINGS;
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    Credentials credentials = Credentials.of(config, context);
    return new DownloadSource(
        config.address(),
        credentials,
        context,
        reply -> {
          if (!Replies.isComplete(reply)) {
            throw Replies.failure(reply, credentials.secrets());
          }
        });
  }
}
