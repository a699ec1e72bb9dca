package dev.rowkeep.connectors.external;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Durations;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@code singer:COMMAND} or {@code airbyte:COMMAND}: any such program, as a child process. */
final class ProgramConnector implements Connector {
  static final Duration USUAL_SILENCE = Duration.ofMinutes(30);
  static final List<Setting> SETTINGS =
      List.of(
          Setting.of(
              ExternalConnectors.CONFIG,
              Setting.Kind.SECRET_FILE,
              "The JSON config of a Singer tap or an Airbyte source."),
          Setting.of(
              ExternalConnectors.ROTATED,
              Setting.Kind.SECRET_FILE,
              "The credentials that such a connector has replaced. Rowkeep keeps this up to date."),
          Setting.of(
              "silence-limit",
              Setting.Kind.TEXT,
              "How long such a connector may send no record or state. Default: 30m."),
          Setting.of(
              "properties-option",
              Setting.Kind.FLAG,
              "Give an older Singer tap its catalog as its properties."));

  private final Protocol protocol;

  ProgramConnector(Protocol protocol) {
    this.protocol = protocol;
  }

  @Override
  public String kind() {
    return protocol.name();
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return protocol.isNamedBy(config.address());
  }

  @Override
  public List<Setting> settings() {
    return SETTINGS;
  }

  @Override
  public SourceConfig anchor(SourceConfig config, Path workingFolder) {
    return new SourceConfig(Program.anchor(config.address(), workingFolder), config.settings());
  }

  @Override
  public SourceConfig connect(SourceConfig config, SourceContext context) {
    protocol.check(launcher(config.address(), config, context));
    return config;
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    return new ProgramSource(launcher(config.address(), config, context));
  }

  static Launcher launcher(String address, SourceConfig config, SourceContext context) {
    return new Launcher(
        Program.at(address),
        new ProgramConfig(
            config.get(ExternalConnectors.CONFIG).orElse("{}"),
            config.get(ExternalConnectors.ROTATED).orElse(""),
            context::hide,
            rotated -> context.replaceSetting(ExternalConnectors.ROTATED, rotated)),
        config.get("silence-limit").map(ProgramConnector::duration).orElse(USUAL_SILENCE),
        config.isOn("properties-option") ? "properties" : "catalog",
        context::newSpoolFile,
        context::log,
        context.progress());
  }

  private static Duration duration(String text) {
    return Durations.parse(text)
        .filter(limit -> limit.toSeconds() >= 1 && limit.toDays() <= 30)
        .orElseThrow(
            () ->
                new RowkeepException(
                        ErrorCode.INVALID_SETTING,
                        "The silence limit cannot be '%s'.".formatted(text),
                        "Give a time from 1s to 30d, such as 2h.")
                    .with(Remedy.set("silence-limit", "2h")));
  }
}
