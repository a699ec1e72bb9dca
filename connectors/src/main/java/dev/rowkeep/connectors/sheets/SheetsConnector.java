package dev.rowkeep.connectors.sheets;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;

/** A Google Sheet. */
public final class SheetsConnector implements Connector {
  @Override
  public String kind() {
    return "sheet";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return SheetLink.parse(config.address()).isPresent();
  }

  @Override
  public List<Setting> settings() {
    return List.of(Setting.of("all-tabs", Setting.Kind.FLAG, "Read every tab of a Google Sheet."));
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    SharedSheet sheet = new SharedSheet(SheetLink.parse(config.address()).orElseThrow(), context);
    return config.isOn("all-tabs") ? sheet.workbook() : sheet.csv();
  }
}
