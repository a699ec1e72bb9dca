package dev.rowkeep.app.web.connection;

import dev.rowkeep.engine.connection.StreamSettings;
import io.javalin.http.Context;
import java.util.List;
import java.util.function.Function;

/** Reads the columns that a form excludes and hashes. */
final class PrivacyForm {

  private PrivacyForm() {}

  /**
   * From the fields exclude, hash and include, each followed by {@code suffix}. A column that is
   * ticked for both is excluded.
   */
  static StreamSettings read(Context context, String suffix) {
    Function<String, List<String>> named =
        field ->
            context.formParams(field + suffix).stream().filter(name -> !name.isBlank()).toList();
    List<String> excluded = named.apply("exclude");
    return new StreamSettings(
        null,
        null,
        excluded,
        named.apply("hash").stream().filter(name -> !excluded.contains(name)).toList(),
        named.apply("include"));
  }
}
