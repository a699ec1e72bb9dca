package dev.rowkeep.engine.output.print;

import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.multipdf.LayerUtility;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;
import org.jspecify.annotations.Nullable;

/** Lays pictures and the pages of PDFs out on sheets with cut marks, holding one at a time. */
public final class LabelSheets {
  private static final double MARK_GAP = 4;
  private static final double MARK_END = 18;

  private final SheetLayout layout;
  private final PdfStream pdf;
  private final List<Integer> onPage = new ArrayList<>();
  private final StringBuilder drawing = new StringBuilder();

  /** Made for the first label's shape. Others are fitted into it. */
  private SheetLayout.@Nullable Cells cells;

  public LabelSheets(SheetLayout layout, OutputStream out) throws IOException {
    this.layout = layout;
    this.pdf = new PdfStream(out);
  }

  /** Gives false if the bytes are no PDF or picture that can be read. */
  public boolean add(byte[] file, boolean isPdf) throws IOException {
    try (PDDocument scratch = new PDDocument()) {
      List<Label> labels;
      try {
        labels = isPdf ? pages(file, scratch) : List.of(picture(file, scratch));
      } catch (IOException | IllegalArgumentException unreadable) {
        return false;
      }
      for (Label label : labels) {
        place(label);
      }
      return !labels.isEmpty();
    }
  }

  public void finish() throws IOException {
    if (cells != null && !onPage.isEmpty()) {
      endPage(cells);
    }
    pdf.finish();
  }

  /** {@code box} is what it covers when drawn as it is, and {@code shape} its width to height. */
  private record Label(COSStream content, Rectangle2D box, double shape) {}

  private static Label picture(byte[] file, PDDocument scratch) throws IOException {
    PDImageXObject image = PDImageXObject.createFromByteArray(scratch, file, "output");
    return new Label(
        image.getCOSObject(),
        new Rectangle2D.Double(0, 0, 1, 1),
        (double) image.getWidth() / image.getHeight());
  }

  private static List<Label> pages(byte[] file, PDDocument scratch) throws IOException {
    List<Label> labels = new ArrayList<>();
    try (PDDocument source = Loader.loadPDF(file)) {
      LayerUtility layers = new LayerUtility(scratch);
      for (PDPage page : source.getPages()) {
        PDFormXObject form = layers.importPageAsForm(source, page);
        double shape = page.getCropBox().getWidth() / page.getCropBox().getHeight();
        if (!(shape > 0 && Double.isFinite(shape))) {
          throw new IOException("A page has no size");
        }
        labels.add(
            new Label(
                form.getCOSObject(),
                form.getBBox().transform(form.getMatrix()).getBounds2D(),
                page.getRotation() % 180 == 0 ? shape : 1 / shape));
      }
    }
    return labels;
  }

  private void place(Label label) throws IOException {
    SheetLayout.Cells grid = cells == null ? layout.cellsFor(label.shape()) : cells;
    cells = grid;
    double width = Math.min(grid.width(), grid.height() * label.shape());
    double height = width / label.shape();
    double left = grid.x(onPage.size() % grid.across()) + (grid.width() - width) / 2;
    double bottom = grid.y(onPage.size() / grid.across() + 1) + (grid.height() - height) / 2;
    double wider = width / label.box().getWidth();
    double higher = height / label.box().getHeight();
    int number = pdf.add(label.content());
    drawing.append(
        String.format(
            Locale.ROOT,
            "q %.5f 0 0 %.5f %.3f %.3f cm /X%d Do Q\n",
            wider,
            higher,
            left - label.box().getX() * wider,
            bottom - label.box().getY() * higher,
            number));
    onPage.add(number);
    if (onPage.size() == layout.perPage()) {
      endPage(grid);
    }
  }

  private void endPage(SheetLayout.Cells grid) throws IOException {
    drawing.append("0.4 w\n");
    double top = grid.y(0);
    double bottom = grid.y(grid.down());
    for (int column = 0; column <= grid.across(); column++) {
      double x = grid.x(column);
      line(x, top + MARK_GAP, x, top + MARK_END);
      line(x, bottom - MARK_GAP, x, bottom - MARK_END);
    }
    double left = grid.x(0);
    double right = grid.x(grid.across());
    for (int row = 0; row <= grid.down(); row++) {
      double y = grid.y(row);
      line(left - MARK_GAP, y, left - MARK_END, y);
      line(right + MARK_GAP, y, right + MARK_END, y);
    }
    pdf.addPage(grid.pageWidth(), grid.pageHeight(), onPage, drawing.toString());
    onPage.clear();
    drawing.setLength(0);
  }

  private void line(double fromX, double fromY, double toX, double toY) {
    drawing.append(
        String.format(Locale.ROOT, "%.3f %.3f m %.3f %.3f l S\n", fromX, fromY, toX, toY));
  }
}
