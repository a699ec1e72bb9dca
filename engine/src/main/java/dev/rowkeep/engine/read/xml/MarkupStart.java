package dev.rowkeep.engine.read.xml;

import dev.rowkeep.engine.read.sheet.SheetFile;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells from the first text of a file whether it is XML, a web page, or neither. */
public record MarkupStart(String text) {
  private static final Pattern ENCODING =
      Pattern.compile("\\s*<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)");
  private static final Pattern PROLOG =
      Pattern.compile(
          "(?is)(?:\\s++|<\\?.*?\\?>|<!--.*?-->|<!doctype[^\\[>]*+(?:\\[.*?]\\s*)?>)*+");
  private static final Pattern TAG = Pattern.compile("<[\\p{L}_][^<>]*+>");

  /** A table, link or the like is a web page only with what HTML puts inside it. */
  private static final Pattern HTML =
      Pattern.compile(
          "(?i)<(html|head|body|meta|script|style|div|h[1-6]|p|br|hr|b|pre|span|center|font|title"
              + "|iframe|img|svg)[\\s/>]|<(a|link)\\s[^>]*href|<form\\s[^>]*(action|method)"
              + "|<table[^>]*>\\s*(<(tr|thead|tbody|caption|col|colgroup)[\\s/>]|$)");

  private static final Pattern DECLARED_HTML = Pattern.compile("(?i)<!doctype\\s+html|<\\?php");

  /** A first header that was copied with its markup, such as {@code <b>Name</b>,Price}. */
  private static final Pattern MARKED_HEADER =
      Pattern.compile("<(\\w+)[^<>]*+>[^<>\\r\\n]*+</\\1>[^<>\\s:]*?[,;|\\t]");

  public Optional<String> declaredEncoding() {
    Matcher declaration = ENCODING.matcher(text);
    return declaration.lookingAt() ? Optional.of(declaration.group(1)) : Optional.empty();
  }

  private int rootAt() {
    Matcher prolog = PROLOG.matcher(text);
    return prolog.lookingAt() ? prolog.end() : 0;
  }

  public boolean isWebPage() {
    if (MARKED_HEADER.matcher(text).lookingAt()) {
      return false;
    }
    int root = rootAt();
    return HTML.matcher(text).region(root, text.length()).lookingAt()
        || (DECLARED_HTML.matcher(text).region(0, Math.min(text.length(), root + 20)).find()
            && text.stripLeading().startsWith("<"));
  }

  /** Whether it says outright that it is markup. */
  public boolean isDeclared() {
    return text.stripLeading().matches("(?is)<(\\?xml|!doctype|!--).*");
  }

  /** A header such as {@code <DATE>,<OPEN>} is not. */
  public boolean isXml(boolean isNamedSo) {
    Matcher root = TAG.matcher(text).region(rootAt(), text.length());
    if (isDeclared() || (isNamedSo && text.stripLeading().startsWith("<"))) {
      return true;
    }
    if (!root.lookingAt() || MARKED_HEADER.matcher(text).lookingAt()) {
      return false;
    }
    String rest = text.substring(root.end());
    return rest.matches("(?s)([ \\t]*[\\r\\n]\\s*)?<.*")
        || ((text.contains("</") || text.contains("/>")) && !rest.matches("(?s)[,;|].*"));
  }

  /** Their elements are rows and cells, which would make a table of nonsense. */
  public void refuseIfWorkbook() {
    Matcher tag = TAG.matcher(text).region(rootAt(), text.length());
    String root = tag.lookingAt() ? tag.group() : "";
    if (root.matches("(?s)<(\\w+:)?Workbook\\s.*schemas-microsoft-com:office:spreadsheet.*")) {
      throw SheetFile.notRead("an Excel 2003 XML spreadsheet");
    }
    if (root.matches("(?s)<office:document\\s.*")) {
      throw SheetFile.notRead("a flat OpenDocument file (.fods)");
    }
  }
}
