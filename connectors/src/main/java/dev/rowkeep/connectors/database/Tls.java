package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How far a connection to a database server is protected. */
enum Tls {
  DISABLE,
  PREFER,
  REQUIRE,
  VERIFY_CA,
  VERIFY_FULL;

  /** MySQL's and MariaDB's words for the same. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "disabled", "disable",
          "allow", "prefer",
          "preferred", "prefer",
          "required", "require",
          "trust", "require",
          "verify-identity", "verify-full");

  /** Giving an authority always turns verification on; anything else would ignore it unseen. */
  static Tls of(@Nullable String sslmode, SourceConfig config) {
    String word = Objects.toString(sslmode, "prefer").toLowerCase(Locale.ROOT).replace('_', '-');
    Tls asked = Slugs.parse(Tls.class, SYNONYMS.getOrDefault(word, word), "sslmode");
    Optional<String> authority = authority(config);
    if (authority.isEmpty()) {
      return asked;
    }
    if (!authority.get().startsWith("-----BEGIN CERTIFICATE-----")) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "The CA file holds no certificate.",
              "Give a PEM file: text with a line that reads -----BEGIN CERTIFICATE-----.")
          .with(Remedy.set("ca-file"));
    }
    return asked == VERIFY_CA ? VERIFY_CA : VERIFY_FULL;
  }

  /** The PEM text from its first certificate on. */
  static Optional<String> authority(SourceConfig config) {
    return config
        .get(DatabaseSettings.CA_FILE.name())
        .map(pem -> pem.substring(Math.max(0, pem.indexOf("-----BEGIN CERTIFICATE-----"))));
  }

  boolean verifies() {
    return this == VERIFY_CA || this == VERIFY_FULL;
  }
}
