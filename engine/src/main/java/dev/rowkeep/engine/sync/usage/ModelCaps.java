package dev.rowkeep.engine.sync.usage;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import org.jspecify.annotations.Nullable;

/** The operator's monthly limits on asking a model; null where there is none. */
public record ModelCaps(@Nullable Long calls, @Nullable Long tokens) {
  public static ModelCaps of(Settings settings) {
    return new ModelCaps(
        cap(settings, Option.MODEL_MONTHLY_CALLS), cap(settings, Option.MODEL_MONTHLY_TOKENS));
  }

  private static @Nullable Long cap(Settings settings, Option option) {
    return settings.text(option).isEmpty() ? null : Long.valueOf(settings.count(option));
  }
}
