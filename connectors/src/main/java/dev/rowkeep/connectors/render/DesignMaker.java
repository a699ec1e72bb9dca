package dev.rowkeep.connectors.render;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import dev.rowkeep.connectors.render.design.Artwork;
import dev.rowkeep.connectors.render.design.Scene;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.render.Job;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import net.coobird.thumbnailator.Thumbnails;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.graphics.image.JPEGFactory;
import org.apache.pdfbox.util.Matrix;

/** Paints a row's scene into a picture, a page or a video. */
record DesignMaker(Artwork artwork, Form form, Film film, Http http) implements Maker {
  private static final float JPEG_QUALITY = 0.9f;

  /** 300 pixels to the inch. */
  private static final float POINTS_A_PIXEL = 72f / 300;

  /** What is made. */
  enum Form {
    PNG,
    JPG,
    PDF,
    MP4
  }

  @Override
  public Output make(Job job) {
    Scene scene = artwork.scene(job, http, form == Form.MP4);
    return switch (form) {
      case PNG -> png(scene);
      case JPG ->
          new Output(
              Slugs.of(form),
              out ->
                  Thumbnails.of(scene.still())
                      .scale(1)
                      .outputFormat("jpg")
                      .outputQuality(JPEG_QUALITY)
                      .toOutputStream(out));
      case PDF -> new Output(Slugs.of(form), out -> Pdf.write(scene, out));
      case MP4 -> film.of(scene, job);
    };
  }

  /** A still picture, whatever the form. */
  @Override
  public Output preview(Job job) {
    return png(artwork.scene(job, http, false));
  }

  private static Output png(Scene scene) {
    return new Output(
        "png",
        out -> {
          try (ImageOutputStream buffered = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(scene.still(), "png", buffered);
          }
        });
  }

  /** Apart, so that only a PDF loads its library. Letters and codes stay sharp at any size. */
  private static final class Pdf {
    private Pdf() {}

    static void write(Scene scene, OutputStream out) throws IOException {
      int width = scene.size().width();
      int height = scene.size().height();
      try (PDDocument document = new PDDocument()) {
        PdfBoxGraphics2D graphics = new PdfBoxGraphics2D(document, width, height);
        graphics.setImageEncoder(
            (same, stream, image, env) -> {
              try {
                return JPEGFactory.createFromImage(document, (BufferedImage) image, JPEG_QUALITY);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
        scene.paintStill(graphics);
        graphics.dispose();
        PDPage page = new PDPage(new PDRectangle(width * POINTS_A_PIXEL, height * POINTS_A_PIXEL));
        document.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(document, page)) {
          content.transform(Matrix.getScaleInstance(POINTS_A_PIXEL, POINTS_A_PIXEL));
          content.drawForm(graphics.getXFormObject());
        }
        document.save(out);
      }
    }
  }
}
