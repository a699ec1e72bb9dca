package dev.rowkeep.engine.base.secret;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source as it is stored.
 *
 * @param address safe to show: its secret parts are hidden
 * @param settings safe to show: secret values are hidden
 * @param ciphertext the whole config, encrypted; null when nothing had to be hidden
 */
public record SealedSource(
    String address, Map<String, String> settings, @Nullable String ciphertext) {}
