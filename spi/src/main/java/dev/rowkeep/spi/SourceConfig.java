package dev.rowkeep.spi;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A source's address and settings, with secrets in the clear. */
public record SourceConfig(String address, Map<String, String> settings) {
  private static final int LONGEST_ADDRESS = 16_000;

  public SourceConfig {
    if (address.length() > LONGEST_ADDRESS) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The source's address is longer than 16,000 characters.",
          "Check what was pasted; an API takes a long query as its body.");
    }
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(settings.get(name));
  }

  public boolean isOn(String name) {
    return Boolean.parseBoolean(settings.get(name));
  }

  public SourceConfig with(String name, String value) {
    Map<String, String> changed = new LinkedHashMap<>(settings);
    changed.put(name, value);
    return new SourceConfig(address, changed);
  }

  /** Names only, so that logging one cannot leak a secret. */
  @Override
  public String toString() {
    return "SourceConfig" + settings.keySet();
  }
}
