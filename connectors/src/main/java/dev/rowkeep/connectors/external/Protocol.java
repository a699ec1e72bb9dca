package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** What differs between Singer taps and Airbyte sources. */
interface Protocol {
  String name();

  default boolean isNamedBy(String address) {
    return address.regionMatches(true, 0, name() + ":", 0, name().length() + 1);
  }

  /** Whether a record's stream and data lie inside the message's "record", and not beside it. */
  boolean nestsRecords();

  /** The JSON Schema of the program's config; a missing node if it does not tell. */
  JsonNode configSchema(Launcher launcher);

  /** Fails if the program says that it cannot work with its config. */
  default void check(Launcher launcher) {}

  List<OfferedStream> discover(Launcher launcher);

  /** Whether a state speaks for every stream of a read, so that two cannot be combined. */
  boolean isShared(JsonNode state);

  Call readCall(List<OfferedStream> offered, List<Capture> wanted, Launcher launcher);

  /** Acts on a message that is no record, and says whether it shows the work advancing. */
  boolean interpret(String type, JsonNode message, Transcript transcript);
}
