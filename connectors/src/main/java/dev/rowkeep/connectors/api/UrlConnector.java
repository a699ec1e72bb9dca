package dev.rowkeep.connectors.api;

import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.ShareLink;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A web address: a file in any format, or a JSON API of one or many pages. */
public final class UrlConnector implements Connector {
  private static final List<Setting> OF_API =
      Stream.concat(ApiSettings.OF_STREAM.stream(), ApiSettings.OF_RATE.stream()).toList();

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
    return Stream.concat(Credentials.SETTINGS.stream(), OF_API.stream()).toList();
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
  public Source open(SourceConfig given, SourceContext context) {
    Optional<ShareLink> share = ShareLink.parse(given.address());
    SourceConfig config =
        share.map(link -> new SourceConfig(link.download(), given.settings())).orElse(given);
    boolean asksLikeAnApi =
        ApiSettings.names(OF_API)
            .anyMatch(
                name ->
                    config
                        .get(name)
                        .filter(value -> !(name.equals("paging") && value.equals("none")))
                        .isPresent());
    return asksLikeAnApi
        ? new ApiSource(Description.of(config, Map.of()), false, context)
        : new PagedDownload(config, share, context);
  }
}
