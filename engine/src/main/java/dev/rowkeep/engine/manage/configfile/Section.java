package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.connection.Caller;
import java.util.List;
import java.util.Map;

/**
 * One top-level part of a configuration file: things of one kind, by name. A feature adds its own
 * to the list in {@code Engine.configuration}, after those that it depends on.
 *
 * @param <T> a record whose components are the entry's fields; any that may be left out is nullable
 */
public interface Section<T> {
  /** Such as "connections". */
  String key();

  Class<T> entryType();

  /** What {@link #export} calls the thing that a file calls this. */
  default String exportedName(String name) {
    return name;
  }

  /** What exists now. No secret may be in it: see {@link Placeholders}. */
  Map<String, T> export();

  /**
   * Checks an entry and says what would make it so, changing nothing itself. What an earlier
   * section adds does not exist yet, so a step looks that up when it runs.
   */
  List<Step> plan(String name, T wanted, Caller caller);

  /** The tables and views that an entry is made from, by their names in SQL. */
  default List<String> needs(T entry, Caller caller) {
    return List.of();
  }

  /** Whether a table or view of this name in SQL would come from the entry so named. */
  default boolean gives(String name, String table) {
    return false;
  }

  /** What the user must know of an entry that has just been added or changed. */
  default List<String> warnings(String name) {
    return List.of();
  }

  /** One change, such as "Add the connection shop". */
  record Step(String description, Runnable action) {}
}
