package dev.rowkeep.connectors.api;

import dev.rowkeep.connectors.file.FileConnector;
import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Prompt;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A JSON API that a YAML file describes. It also opens what format 7 stored under this kind with
 * flags alone, which is now a {@link UrlConnector}'s.
 */
public final class ApiConnector implements Connector {
  private static final List<Setting> OWN =
      Stream.of(ApiSettings.OF_STREAM, ApiSettings.OF_RATE, ApiSettings.OF_FILE)
          .flatMap(List::stream)
          .toList();

  @Override
  public String kind() {
    return "api";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    boolean described = config.get(ApiSettings.DESCRIPTION).isPresent();
    return isDescriptionFile(config.address()) || (described && Urls.isWeb(config.address()));
  }

  @Override
  public String example() {
    return "https://api.example.com/v1/orders";
  }

  @Override
  public Set<String> usualSettings() {
    return Set.of("bearer", "paging", "records");
  }

  @Override
  public List<Setting> settings() {
    return Stream.concat(OWN.stream(), Credentials.SETTINGS.stream()).toList();
  }

  /** A description is copied into the config, so that syncs do not depend on the file. */
  @Override
  public SourceConfig anchor(SourceConfig config, Path workingFolder) {
    if (!isDescriptionFile(config.address())) {
      return Description.liftSignIn(config);
    }
    Path file = FileConnector.locate(config.address(), workingFolder);
    try {
      SourceConfig unplaced = new SourceConfig("", config.settings());
      return Description.liftSignIn(unplaced.with(ApiSettings.DESCRIPTION, Files.readString(file)));
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE,
          file + " does not exist or cannot be read as UTF-8 text.",
          "Check the path of the API's description.",
          e);
    }
  }

  @Override
  public Map<String, Prompt> prompts() {
    return Map.of(
        Prompt.ADDRESS,
        new Prompt("Address", "The address that lists the records.", example()),
        "bearer",
        new Prompt(
            "API key or token",
            "It is sent as a bearer token. Advanced settings has other ways to sign in.",
            ""));
  }

  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return isDescriptionFile(config.address());
  }

  @Override
  public List<String> destination(SourceConfig config) {
    // A description names addresses of its own.
    return Stream.concat(
            Credentials.destination(config).stream(), config.get(ApiSettings.DESCRIPTION).stream())
        .toList();
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    return new ApiSource(Description.of(Description.liftSignIn(config), Map.of()), false, context);
  }

  private static boolean isDescriptionFile(String address) {
    return address.matches("(?i)(?![\\w+.-]{2,}:).*\\.ya?ml");
  }
}
