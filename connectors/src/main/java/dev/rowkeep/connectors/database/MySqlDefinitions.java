package dev.rowkeep.connectors.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The columns of some tables, and of all those whose foreign keys' cascades can reach them. They
 * come from SHOW CREATE TABLE, since MariaDB's catalogue hides cascades from users who only read.
 */
final class MySqlDefinitions {
  private static final String NAME = "`(?:[^`]|``)++`";
  private static final Pattern COLUMN = Pattern.compile("(?m)^  (%s) (.*)".formatted(NAME));
  private static final Pattern OWN_CHARSET = Pattern.compile("\\w+\\S* CHARACTER SET (\\w+)");
  private static final Pattern CHARSET = Pattern.compile("(?m)^\\) .*?DEFAULT CHARSET=(\\w+)");
  private static final Pattern FOREIGN_KEY =
      Pattern.compile(
          "(?m)^  CONSTRAINT %1$s FOREIGN KEY \\((?:%1$s(?:, ?)?)+\\) REFERENCES (?:(%1$s)\\.)?(%1$s) \\(((?:%1$s(?:, ?)?)+)\\)(.*)"
              .formatted(NAME));

  /** No grant on the database, no grant on the table, no such database, and no such table. */
  private static final Set<Integer> OUT_OF_SIGHT = Set.of(1044, 1142, 1049, 1146);

  record Name(String database, String table) {}

  /**
   * A foreign key by which the server changes a child's rows without logging them.
   *
   * @param columns the parent's, in lower case
   */
  record Cascade(Name child, List<String> columns, boolean onDelete, boolean onUpdate) {}

  private final boolean ignoresCase;

  /** The charset of each column, by its name in lower case and in the order of the columns. */
  private final Map<Name, Map<String, String>> columns = new HashMap<>();

  private final Map<Name, List<Cascade>> byParent = new HashMap<>();
  private final Map<Name, SourceTable> followed = new HashMap<>();
  private final Set<Name> names = new HashSet<>();

  MySqlDefinitions(
      Connection connection, String database, Collection<SourceTable> tables, boolean ignoresCase)
      throws SQLException {
    this.ignoresCase = ignoresCase;
    tables.forEach(table -> followed.put(name(database, table.name()), table));
    Deque<Name> left = new ArrayDeque<>(followed.keySet());
    while (!left.isEmpty()) {
      Name next = left.pop();
      if (names.add(next)) {
        definition(connection, next).ifPresent(text -> left.addAll(parse(next, text)));
      }
    }
  }

  private static Optional<String> definition(Connection connection, Name name) throws SQLException {
    try {
      return Optional.ofNullable(
              Statements.first(
                  connection,
                  "SHOW CREATE TABLE %s.%s"
                      .formatted(
                          Statements.quote(name.database(), "`"),
                          Statements.quote(name.table(), "`")),
                  (row, first) -> row.getString(2)))
          .filter(text -> !text.matches("(?s).*\n\\) [^\n]* WITH SYSTEM VERSIONING.*"));
    } catch (SQLException e) {
      if (OUT_OF_SIGHT.contains(e.getErrorCode())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Gives the parents that cascade into the table. */
  private List<Name> parse(Name table, String text) {
    Matcher usual = CHARSET.matcher(text);
    String charset = usual.find() ? usual.group(1) : "";
    Map<String, String> charsets = new LinkedHashMap<>();
    for (Matcher column = COLUMN.matcher(text); column.find(); ) {
      Matcher own = OWN_CHARSET.matcher(column.group(2));
      charsets.put(lower(unquote(column.group(1))), own.lookingAt() ? own.group(1) : charset);
    }
    columns.put(table, charsets);
    List<Name> parents = new ArrayList<>();
    for (Matcher key = FOREIGN_KEY.matcher(text); key.find(); ) {
      boolean onDelete = key.group(4).matches(".*ON DELETE (CASCADE|SET).*");
      boolean onUpdate = key.group(4).matches(".*ON UPDATE (CASCADE|SET).*");
      if (onDelete || onUpdate) {
        Name parent =
            name(
                key.group(1) == null ? table.database() : unquote(key.group(1)),
                unquote(key.group(2)));
        List<String> referenced =
            Pattern.compile(NAME)
                .matcher(key.group(3))
                .results()
                .map(each -> lower(unquote(each.group())))
                .toList();
        byParent
            .computeIfAbsent(parent, unused -> new ArrayList<>())
            .add(new Cascade(table, referenced, onDelete, onUpdate));
        parents.add(parent);
      }
    }
    return parents;
  }

  Name name(String database, String table) {
    return ignoresCase ? new Name(lower(database), lower(table)) : new Name(database, table);
  }

  /** All the tables whose changes matter. */
  Set<Name> names() {
    return names;
  }

  Collection<SourceTable> followed() {
    return followed.values();
  }

  Optional<SourceTable> followed(Name name) {
    return Optional.ofNullable(followed.get(name));
  }

  /** Counted from 0; -1 if it is not known. */
  int place(Name table, String column) {
    return List.copyOf(columns.getOrDefault(table, Map.of()).keySet()).indexOf(lower(column));
  }

  int width(Name table) {
    return columns.getOrDefault(table, Map.of()).size();
  }

  String charset(Name table, String column) {
    return columns.getOrDefault(table, Map.of()).getOrDefault(lower(column), "");
  }

  List<Cascade> cascadesFrom(Name parent) {
    return byParent.getOrDefault(parent, List.of());
  }

  /** The followed ones among this table and all that its cascades can reach. */
  List<SourceTable> reachedFrom(Name table) {
    Set<Name> reached = new HashSet<>();
    Deque<Name> left = new ArrayDeque<>(List.of(table));
    while (!left.isEmpty()) {
      Name next = left.pop();
      if (reached.add(next)) {
        cascadesFrom(next).forEach(cascade -> left.add(cascade.child()));
      }
    }
    return reached.stream().flatMap(name -> followed(name).stream()).toList();
  }

  /** The tables that matter and whose definitions could not be had. */
  List<Name> unseen() {
    return names.stream().filter(name -> !columns.containsKey(name)).toList();
  }

  private static String unquote(String name) {
    return name.substring(1, name.length() - 1).replace("``", "`");
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
