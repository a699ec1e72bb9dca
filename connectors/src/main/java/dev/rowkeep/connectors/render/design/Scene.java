package dev.rowkeep.connectors.render.design;

import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.List;

/** One row's layers in their places. Every output is painted from this, at some moment or still. */
public final class Scene {
  public static final double SECONDS = 4;

  private static final double FIRST_ENTRANCE = 0.1;
  private static final double ENTRANCES_TAKE = 0.7;
  private static final double ENTRANCE_TAKES = 0.45;
  private static final double END_CARD_AT = 2.8;
  private static final double FADE_TAKES = 0.3;
  private static final double ZOOM_A_SECOND = 0.022;

  private final Size size;
  private final List<Entrance> front;
  private final List<Entrance> end;

  /** A part with its turn to come in; at turn 0 it is there from the start. */
  record Entrance(Part part, int turn) {}

  Scene(Size size, List<Entrance> front, List<Entrance> end) {
    this.size = size;
    this.front = front;
    this.end = end;
  }

  public Size size() {
    return size;
  }

  public BufferedImage blankImage() {
    return new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_3BYTE_BGR);
  }

  public BufferedImage still() {
    BufferedImage image = blankImage();
    Graphics2D graphics = image.createGraphics();
    paintStill(graphics);
    graphics.dispose();
    return image;
  }

  public void paintStill(Graphics2D graphics) {
    paint(front, graphics, SECONDS, 1);
  }

  /** Whether nothing moves any more from this moment of a video on. */
  public boolean hasSettled(double seconds) {
    return !end.isEmpty() && seconds >= END_CARD_AT + FADE_TAKES;
  }

  public void paintFrame(BufferedImage frame, double seconds) {
    Graphics2D graphics = frame.createGraphics();
    paint(front, graphics, seconds, 1 + ZOOM_A_SECOND * seconds);
    if (!end.isEmpty() && seconds > END_CARD_AT) {
      graphics.setComposite(
          AlphaComposite.SrcOver.derive(eased((seconds - END_CARD_AT) / FADE_TAKES)));
      graphics.drawImage(new Scene(size, end, List.of()).still(), 0, 0, null);
    }
    graphics.dispose();
  }

  private void paint(List<Entrance> parts, Graphics2D graphics, double seconds, double zoom) {
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    int turns = parts.stream().mapToInt(Entrance::turn).max().orElse(0);
    for (Entrance each : parts) {
      float arrived =
          each.turn() == 0
              ? 1
              : eased(
                  (seconds - FIRST_ENTRANCE - ENTRANCES_TAKE * (each.turn() - 1) / turns)
                      / ENTRANCE_TAKES);
      if (arrived == 1) {
        each.part().paint(graphics, zoom);
      } else if (arrived > 0) {
        Graphics2D rising = (Graphics2D) graphics.create();
        rising.setComposite(AlphaComposite.SrcOver.derive(arrived));
        rising.translate(0, (1 - arrived) * size.shorterSide() / 25.0);
        each.part().paint(rising, zoom);
        rising.dispose();
      }
    }
  }

  private static float eased(double share) {
    return (float) (1 - Math.pow(1 - Math.max(0, Math.min(1, share)), 3));
  }
}
