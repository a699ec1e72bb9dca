package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.query.Filter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to set on a template; null keeps what is there. {@link Policy} explains those from
 * concurrency to cap.
 *
 * @param settings the renderer's; an empty value clears one
 * @param columns column names by variable; an empty name leaves the variable unmapped
 * @param constants fixed values by variable
 * @param required whether a row is invalid without a value, by variable
 * @param where rules such as {@code price > 10}, in place of the earlier ones
 * @param publicOutputs whether each row has an address at which anyone gets its current output
 */
public record TemplateEdit(
    @Nullable Map<String, String> settings,
    @Nullable Map<String, String> columns,
    @Nullable Map<String, String> constants,
    @Nullable Map<String, Boolean> required,
    @Nullable List<String> where,
    Filter.@Nullable Match match,
    @Nullable Integer concurrency,
    @Nullable Integer perMinute,
    @Nullable String keep,
    @Nullable Boolean auto,
    @Nullable Integer cap,
    @Nullable Boolean publicOutputs,
    @Nullable String title) {

  public static TemplateEdit ofSettings(Map<String, String> settings) {
    return titled(null, settings);
  }

  public static TemplateEdit titled(@Nullable String title, Map<String, String> settings) {
    return new TemplateEdit(
        settings, null, null, null, null, null, null, null, null, null, null, null, title);
  }

  static <V> Map<String, V> given(@Nullable Map<String, V> map) {
    return map == null ? Map.of() : map;
  }

  /** Leaves out the settings, which may hold a secret. */
  @Override
  public String toString() {
    return "TemplateEdit";
  }
}
