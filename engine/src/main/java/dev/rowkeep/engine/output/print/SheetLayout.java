package dev.rowkeep.engine.output.print;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.Set;

/** How many labels go on a page, and of what paper. */
public record SheetLayout(int perPage, Paper paper) {
  public static final SheetLayout USUAL = new SheetLayout(12, Paper.A4);
  public static final int MOST_PER_PAGE = 100;

  /** Half an inch, which holds the cut marks and what printers cannot reach. */
  private static final double MARGIN = 36;

  /** Sizes are in points. */
  public enum Paper {
    A4(595.28, 841.89),
    LETTER(612, 792);

    private final double shortSide;
    private final double longSide;

    Paper(double shortSide, double longSide) {
      this.shortSide = shortSide;
      this.longSide = longSide;
    }
  }

  /** Cells that touch, so that one cut parts two labels, in the middle of a page. */
  record Cells(
      double pageWidth, double pageHeight, int across, int down, double width, double height) {
    /** The left edge of a column. */
    double x(int column) {
      return (pageWidth - across * width) / 2 + column * width;
    }

    /** The upper edge of a row. */
    double y(int row) {
      return (pageHeight + down * height) / 2 - row * height;
    }
  }

  public SheetLayout {
    if (perPage < 1 || perPage > MOST_PER_PAGE) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A page cannot hold that many outputs.",
          "Choose 1 to %d to a page.".formatted(MOST_PER_PAGE));
    }
  }

  /** Whether outputs with this extension can be laid out. */
  public static boolean takes(String extension) {
    return Set.of("png", "jpg", "jpeg", "pdf").contains(extension);
  }

  /** The grid, on upright or turned paper, in which labels of this width to height are largest. */
  Cells cellsFor(double shape) {
    Cells upright = best(paper.shortSide, paper.longSide, shape);
    Cells turned = best(paper.longSide, paper.shortSide, shape);
    return turned.width() > upright.width() + 0.01 ? turned : upright;
  }

  private Cells best(double pageWidth, double pageHeight, double shape) {
    Cells best = new Cells(pageWidth, pageHeight, 1, 1, 0, 0);
    for (int across = 1; across <= perPage; across++) {
      int down = (perPage + across - 1) / across;
      double width =
          Math.min((pageWidth - 2 * MARGIN) / across, (pageHeight - 2 * MARGIN) / down * shape);
      if (width > best.width()) {
        best = new Cells(pageWidth, pageHeight, across, down, width, width / shape);
      }
    }
    return best;
  }
}
