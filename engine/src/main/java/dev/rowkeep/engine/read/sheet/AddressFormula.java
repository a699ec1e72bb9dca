package dev.rowkeep.engine.read.sheet;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An IMAGE or HYPERLINK formula, whose address a workbook does not store with the cell.
 *
 * @param home the cell that it was written for; cells filled from that one share it
 * @param arguments the text after the opening bracket
 */
public record AddressFormula(boolean isImage, CellRef home, String arguments) {
  private static final int LONGEST_ADDRESS = 1 << 20;
  private static final Pattern START =
      Pattern.compile("(?i)\\s*(?:IFERROR\\()?(?:_xlfn\\.)?(IMAGE|HYPERLINK)\\(");
  private static final Pattern TERM =
      Pattern.compile(
          "\\G\\s*(?:\"((?:[^\"]++|\"\")*+)\"|((\\$?)[A-Z]{1,3}(\\$?)\\d{1,7}))\\s*([&,)])");

  public static @Nullable AddressFormula parse(String formula, CellRef home) {
    Matcher start = START.matcher(formula);
    if (!start.lookingAt()) {
      return null;
    }
    boolean isImage = start.group(1).equalsIgnoreCase("IMAGE");
    return new AddressFormula(isImage, home, formula.substring(start.end()));
  }

  /** Joins its texts and cells. Null when it does more than that, or a cell is out of reach. */
  @Nullable String address(CellRef at, Function<CellRef, @Nullable String> cells) {
    StringBuilder address = new StringBuilder();
    Matcher term = TERM.matcher(arguments);
    while (term.find()) {
      String text =
          term.group(1) != null
              ? term.group(1).replace("\"\"", "\"")
              : cells.apply(moved(term, at));
      if (text == null || address.length() + text.length() > LONGEST_ADDRESS) {
        return null;
      }
      address.append(text);
      if (!term.group(5).equals("&")) {
        return address.toString();
      }
    }
    return null;
  }

  private CellRef moved(Matcher term, CellRef at) {
    CellRef written = CellRef.parse(term.group(2));
    return new CellRef(
        written.column() + (term.group(3).isEmpty() ? at.column() - home.column() : 0),
        written.row() + (term.group(4).isEmpty() ? at.row() - home.row() : 0));
  }
}
