package dev.rowkeep.connectors.render;

import com.github.jknack.handlebars.EscapingStrategy;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a text template gives, and how a cell is written so that it stays text there. */
enum FileType {
  HTML("html"),
  SVG("svg"),
  MARKDOWN("md"),
  TEXT("txt");

  private static final Pattern NOT_IN_XML =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]");
  private static final Pattern INLINE_MARK = Pattern.compile("[\\\\`*_\\[\\]<>()&|~#!]");
  private static final Pattern BLOCK_MARK = Pattern.compile("^(\\d{1,9}(?=\\.(\\s|$))|(?=[-+=]))");
  private static final Pattern LINE_BREAK = Pattern.compile("\\R");

  private final String extension;

  FileType(String extension) {
    this.extension = extension;
  }

  /** By the name's ending, less any that says Handlebars. What says no more than that is HTML. */
  static FileType ofFile(String name) {
    String bare = name.toLowerCase(Locale.ROOT).replaceFirst("\\.(hbs|handlebars|mustache)$", "");
    return switch (bare.substring(bare.lastIndexOf('.') + 1)) {
      case "svg" -> SVG;
      case "md", "markdown" -> MARKDOWN;
      case "txt", "text" -> TEXT;
      default -> HTML;
    };
  }

  String extension() {
    return extension;
  }

  CharSequence escape(CharSequence cell) {
    return switch (this) {
      case HTML -> EscapingStrategy.HTML_ENTITY.escape(cell);
      case SVG ->
          EscapingStrategy.HTML_ENTITY.escape(NOT_IN_XML.matcher(cell).replaceAll("\uFFFD"));
      case MARKDOWN -> markdown(cell.toString());
      case TEXT -> cell;
    };
  }

  /** A line break would end a heading or a table's row, so it becomes a tag. */
  private static String markdown(String cell) {
    String inline = INLINE_MARK.matcher(cell.strip()).replaceAll("\\\\$0");
    return LINE_BREAK.matcher(BLOCK_MARK.matcher(inline).replaceFirst("$1\\\\")).replaceAll("<br>");
  }
}
