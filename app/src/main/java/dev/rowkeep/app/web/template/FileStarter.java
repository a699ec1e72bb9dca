package dev.rowkeep.app.web.template;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;

/** What the File form offers to write a template with. */
public final class FileStarter {
  private static final int MOST_LINES = 8;
  private static final String BARE =
      "(?!(if|unless|else|eq|neq|this|true|false|null)$)[A-Za-z_]\\w*";
  private static final String PAGE =
      """
      <!doctype html>
      <meta charset="utf-8">
      <body style="font-family: sans-serif; margin: 2rem">
      <h1>%s</h1>
      %s""";

  private FileStarter() {}

  /** The names of the columns that a tag can hold. */
  public static List<String> columns(Table table) {
    return table.visible().stream()
        .filter(column -> !column.isMissing())
        .map(Column::name)
        .filter(name -> name.matches("[^\\[\\]{}\\\\\\p{Cntrl}]+"))
        .distinct()
        .toList();
  }

  public static String tag(String column) {
    return column.matches(BARE) ? "{{" + column + "}}" : "{{[" + column + "]}}";
  }

  /** A page that renders as it is. */
  public static String page(Table table) {
    List<String> columns = columns(table);
    String heading =
        columns.stream()
            .filter(name -> name.matches("(?i)name|title"))
            .findFirst()
            .or(() -> columns.stream().findFirst())
            .orElse("");
    return PAGE.formatted(
        heading.isEmpty() ? "" : tag(heading),
        columns.stream()
            .filter(name -> !name.equals(heading))
            .limit(MOST_LINES)
            .map(
                name ->
                    "<p><b>%s:</b> %s</p>\n"
                        .formatted(name.replace("&", "&amp;").replace("<", "&lt;"), tag(name)))
            .collect(joining()));
  }
}
