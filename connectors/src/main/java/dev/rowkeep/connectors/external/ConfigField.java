package dev.rowkeep.connectors.external;

import java.util.List;

/**
 * One part of a connector's config, as a form asks for it.
 *
 * @param id unique in the form, and safe as an HTML name
 * @param name its name in the config; empty for a variant, or for a config that has no schema
 * @param value what the form starts with; for {@link Kind#ONE_OF}, the id of a variant
 * @param parts a group's fields, or the variants, which are groups
 */
public record ConfigField(
    String id,
    String name,
    String label,
    String help,
    Kind kind,
    boolean secret,
    boolean required,
    List<String> choices,
    String value,
    List<ConfigField> parts) {

  /** How a value is asked for. */
  public enum Kind {
    TEXT,
    LONG_TEXT,
    INTEGER,
    NUMBER,
    BOOLEAN,
    CHOICE,
    /** Texts, one to a line. */
    LIST,
    JSON,
    GROUP,
    ONE_OF
  }
}
