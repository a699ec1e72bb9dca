package dev.rowkeep.spi.render;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a renderer makes of a template's settings.
 *
 * @param design text that changes exactly when the same values would give another output
 * @param added settings to keep that the user did not give
 */
public record Blueprint(String design, List<Variable> variables, Map<String, String> added) {
  /**
   * A slot in the template.
   *
   * @param required whether a row is invalid without a value, until the user says otherwise
   * @param hasDefault whether the template has a value of its own, so that it may stay unmapped
   * @param aliases other column names that mean the same, to pre-fill the mapping
   * @param type null for one that takes text
   */
  public record Variable(
      String name,
      boolean required,
      boolean hasDefault,
      List<String> aliases,
      @Nullable Type type) {
    public Variable(String name, boolean required, boolean hasDefault, List<String> aliases) {
      this(name, required, hasDefault, aliases, null);
    }
  }

  /** The kinds of JSON value besides text. A row whose cell is of another kind is invalid. */
  public enum Type {
    NUMBER,
    BOOLEAN,
    ARRAY,
    OBJECT
  }

  /** Leaves out the settings, which may hold a secret. */
  @Override
  public String toString() {
    return "Blueprint" + variables;
  }
}
