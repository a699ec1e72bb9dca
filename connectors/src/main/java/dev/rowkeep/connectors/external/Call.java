package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * What one start of a program is given.
 *
 * @param files each becomes an option of its name, such as {@code --state FILE}
 */
record Call(List<String> arguments, boolean takesConfig, Map<String, JsonNode> files) {
  static Call bare(String... arguments) {
    return new Call(List.of(arguments), false, Map.of());
  }

  static Call configured(String... arguments) {
    return new Call(List.of(arguments), true, Map.of());
  }
}
