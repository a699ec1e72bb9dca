package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A program's config: what the user gave, and the values that the program has since replaced. Each
 * of those remembers what it replaced, and so lapses when the user changes that value, and only
 * then.
 */
final class ProgramConfig {
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([T ][\\d:.+Z-]+)?");

  private final ObjectNode given;
  private final ObjectNode current;
  private final Consumer<String> hider;
  private final Consumer<String> keeper;
  private boolean isUnsaved;

  /** {@code keeper} stores the text to be given as {@code replacements} next time. */
  ProgramConfig(String text, String replacements, Consumer<String> hider, Consumer<String> keeper) {
    // The parser's own message would quote the text, which holds secrets.
    if (!(Documents.parse(text.replaceFirst("^\\uFEFF", "")) instanceof ObjectNode object)) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "The connector's config is not a JSON object.",
              "Give a file like {\"api_key\": \"${API_KEY}\"}, and check its commas and quotes.")
          .with(Remedy.set("config"));
    }
    this.given = object;
    this.current = object.deepCopy();
    this.hider = hider;
    this.keeper = keeper;
    for (Map.Entry<String, JsonNode> replaced : Documents.parse(replacements).properties()) {
      String pointer = replaced.getKey();
      if (given.at(pointer).equals(replaced.getValue().path("was"))) {
        int last = pointer.lastIndexOf('/');
        current
            .withObject(pointer.substring(0, last), JsonNode.OverwriteMode.ALL, false)
            .set(unescape(pointer.substring(last + 1)), replaced.getValue().path("now"));
      }
    }
    hide(given);
    hide(current);
  }

  static ProgramConfig none() {
    return new ProgramConfig("{}", "", secret -> {}, replacements -> {});
  }

  synchronized JsonNode current() {
    return current.deepCopy();
  }

  /** Takes a config that the program sent or wrote back, whole or in part. */
  synchronized void update(JsonNode changed) {
    for (Map.Entry<String, JsonNode> field : changed.properties()) {
      isUnsaved |= !field.getValue().equals(current.replace(field.getKey(), field.getValue()));
    }
  }

  /** Called on the run's own thread, which alone may use the engine. */
  synchronized void save() {
    if (isUnsaved) {
      isUnsaved = false;
      hide(current);
      ObjectNode replacements = Documents.JSON.createObjectNode();
      compare("", given, current, replacements);
      keeper.accept(replacements.toString());
    }
  }

  private static void compare(String pointer, JsonNode was, JsonNode now, ObjectNode differences) {
    if (was.isObject() && now.isObject()) {
      for (Map.Entry<String, JsonNode> field : now.properties()) {
        String step = field.getKey().replace("~", "~0").replace("/", "~1");
        compare(pointer + "/" + step, was.path(field.getKey()), field.getValue(), differences);
      }
    } else if (!was.equals(now)) {
      ObjectNode difference = differences.putObject(pointer).set("now", now);
      if (!was.isMissingNode()) {
        difference.set("was", was);
      }
    }
  }

  private static String unescape(String step) {
    return step.replace("~1", "/").replace("~0", "~");
  }

  /** Most taps do not say which values are secret, so every text but a date is taken for one. */
  private void hide(JsonNode node) {
    node.forEach(this::hide);
    if (node.isTextual() && !DATE.matcher(node.asText()).matches()) {
      String escaped = node.toString();
      hider.accept(escaped.substring(1, escaped.length() - 1));
      node.asText().lines().forEach(hider);
      // Such as a service account's key file, pasted as one value.
      Documents.parse(node.asText()).forEach(this::hide);
    }
  }
}
