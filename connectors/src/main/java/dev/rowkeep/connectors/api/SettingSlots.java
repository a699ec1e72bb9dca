package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.connectors.web.Urls;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills the {@code {name}} slots of a setting, so that a value cannot break out of its place. */
final class SettingSlots {
  static final Pattern SLOT = Pattern.compile("\\{([\\w.-]+)}");

  private static final Pattern WHOLE_STRING_OR_SLOT =
      Pattern.compile("\"" + SLOT.pattern() + "\"|" + SLOT.pattern());

  private SettingSlots() {}

  /** Slots with no value stay, for a later filling. */
  static String fill(String setting, String text, Map<String, JsonNode> values) {
    String key = setting.substring(setting.lastIndexOf('.') + 1);
    Matcher slots = (key.equals("body") ? WHOLE_STRING_OR_SLOT : SLOT).matcher(text);
    return slots.replaceAll(
        slot -> {
          JsonNode value = values.get(slot.group(slot.group(1) == null ? 2 : 1));
          return Matcher.quoteReplacement(
              value == null ? slot.group() : spell(key, value, slot.group().startsWith("\"")));
        });
  }

  private static String spell(String key, JsonNode value, boolean isWholeString) {
    if (isWholeString) {
      return value.toString();
    }
    return switch (key) {
      case "path" -> Urls.encode(value.asText());
      case "body" -> new String(JsonStringEncoder.getInstance().quoteAsString(value.asText()));
      default -> value.asText().replaceAll("\\R", " ");
    };
  }
}
