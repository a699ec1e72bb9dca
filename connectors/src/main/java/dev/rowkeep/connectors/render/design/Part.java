package dev.rowkeep.connectors.render.design;

import com.google.zxing.EncodeHintType;
import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Map;

/** Something to paint, in its final place. */
sealed interface Part {
  /** {@code zoom} is 1 in a still picture. */
  void paint(Graphics2D graphics, double zoom);

  /** A shape in one colour: a box, letters or a QR code's squares. */
  record Filled(Shape shape, Color colour) implements Part {
    /** The blank squares that a scanner needs around a code. */
    private static final int QUIET = 3;

    static Filled code(String text, Rectangle2D box) {
      ByteMatrix matrix;
      try {
        boolean isAscii = text.chars().allMatch(c -> c < 128);
        matrix =
            Encoder.encode(
                    text,
                    ErrorCorrectionLevel.M,
                    isAscii ? Map.of() : Map.of(EncodeHintType.CHARACTER_SET, "UTF-8"))
                .getMatrix();
      } catch (WriterException e) {
        throw new RowkeepException(
            ErrorCode.RENDER_FAILED,
            "The text is too long for a QR code.",
            "Give a link of a few hundred characters at most.");
      }
      double side = box.getWidth() / (matrix.getWidth() + 2 * QUIET);
      Path2D squares = new Path2D.Float();
      for (int y = 0; y < matrix.getHeight(); y++) {
        for (int x = 0; x < matrix.getWidth(); x++) {
          if (matrix.get(x, y) == 1) {
            squares.append(
                new Rectangle2D.Double(
                    box.getX() + (x + QUIET) * side, box.getY() + (y + QUIET) * side, side, side),
                false);
          }
        }
      }
      return new Filled(squares, Color.BLACK);
    }

    @Override
    public void paint(Graphics2D graphics, double zoom) {
      graphics.setColor(colour);
      graphics.fill(shape);
    }
  }

  /** A picture at its own size around the middle of a frame, whose corners are painted over. */
  record Framed(BufferedImage image, Rectangle2D bounds, Filled corners, boolean zooms)
      implements Part {
    static Framed of(BufferedImage image, Shape frame, Color behind, boolean zooms) {
      // A clip to a curve would be jagged.
      Area corners = new Area(frame.getBounds());
      corners.subtract(new Area(frame));
      return new Framed(image, frame.getBounds2D(), new Filled(corners, behind), zooms);
    }

    @Override
    public void paint(Graphics2D graphics, double zoom) {
      double scale = zooms ? zoom : 1;
      double left = bounds.getCenterX() - scale * image.getWidth() / 2;
      double top = bounds.getCenterY() - scale * image.getHeight() / 2;
      AffineTransform place =
          scale == 1
              ? AffineTransform.getTranslateInstance(Math.rint(left), Math.rint(top))
              : new AffineTransform(scale, 0, 0, scale, left, top);
      Graphics2D clipped = (Graphics2D) graphics.create();
      clipped.clip(bounds);
      clipped.drawImage(image, place, null);
      clipped.dispose();
      corners.paint(graphics, 1);
    }
  }
}
