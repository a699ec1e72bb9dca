package dev.rowkeep.app.demo;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Pictures of the made-up shop's goods. They have no text, and so need no font libraries. */
final class DemoPictures {
  private static final int SIDE = 600;
  private static final Color BACKDROP = new Color(0xf4efe6);
  private static final Color PALE = new Color(0xfffdf7);

  /** In the order of the shop's finishes. */
  private static final int[] FINISHES = {0xc69c64, 0xc9a227, 0x8793a0, 0x6b4630, 0xb8693d};

  static {
    // Else Java opens a display, or an icon in the dock.
    System.setProperty("java.awt.headless", "true");
  }

  private DemoPictures() {}

  static byte[] png(int item) {
    BufferedImage image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = image.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.scale(SIDE / 100.0, SIDE / 100.0);
    pen.setColor(BACKDROP);
    pen.fillRect(0, 0, 100, 100);
    draw(pen, DemoShop.good(item), new Color(FINISHES[item % FINISHES.length]));
    pen.dispose();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static void draw(Graphics2D pen, String good, Color finish) {
    Color shade = finish.darker();
    switch (good) {
      case "desk lamp" -> {
        boxes(pen, shade, 48, 44, 4, 34, 36, 76, 28, 5);
        shape(pen, finish, 40, 20, 60, 20, 71, 47, 29, 47);
      }
      case "serving tray" -> {
        boxes(pen, shade, 18, 32, 64, 38);
        boxes(pen, finish, 22, 36, 56, 30);
        boxes(pen, BACKDROP, 24, 44, 3, 14, 73, 44, 3, 14);
      }
      case "stool" -> {
        shape(pen, shade, 36, 30, 41, 30, 34, 80, 30, 80);
        shape(pen, shade, 59, 30, 64, 30, 70, 80, 66, 80);
        boxes(pen, finish, 29, 24, 42, 8, 34, 58, 32, 3);
      }
      case "wall clock" -> {
        pen.setColor(finish);
        pen.fillOval(21, 21, 58, 58);
        pen.setColor(PALE);
        pen.fillOval(26, 26, 48, 48);
        boxes(pen, shade, 49, 32, 2, 19, 49, 49, 14, 2);
      }
      case "pepper mill" -> {
        shape(pen, finish, 41, 38, 59, 38, 56, 54, 62, 78, 38, 78, 44, 54);
        boxes(pen, finish, 41, 23, 18, 12);
        boxes(pen, shade, 48, 19, 4, 5, 40, 34, 20, 4, 37, 76, 26, 5);
      }
      case "bookshelf" -> {
        boxes(pen, finish, 28, 20, 44, 61);
        boxes(pen, shade, 31, 23, 38, 16, 31, 42, 38, 16, 31, 61, 38, 17);
        boxes(pen, PALE, 33, 27, 4, 12, 38, 29, 4, 10, 57, 47, 4, 11, 62, 45, 5, 13, 35, 73, 16, 5);
      }
      default -> {
        boxes(pen, finish, 27, 21, 46, 58);
        boxes(pen, PALE, 32, 26, 36, 48);
        shape(pen, shade, 36, 68, 46, 46, 53, 59, 57, 53, 64, 68);
      }
    }
  }

  /** Each box is its left, top, width and height. */
  private static void boxes(Graphics2D pen, Color colour, int... boxes) {
    pen.setColor(colour);
    for (int i = 0; i < boxes.length; i += 4) {
      pen.fillRoundRect(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3], 3, 3);
    }
  }

  /** Each corner is its x and y. */
  private static void shape(Graphics2D pen, Color colour, int... corners) {
    int count = corners.length / 2;
    pen.setColor(colour);
    pen.fillPolygon(
        IntStream.range(0, count).map(i -> corners[2 * i]).toArray(),
        IntStream.range(0, count).map(i -> corners[2 * i + 1]).toArray(),
        count);
  }
}
