package dev.rowkeep.connectors.render.design;

import static java.util.Objects.requireNonNullElse;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * Gives each layer its place. One with nothing to show takes none, so that it leaves no hole, and
 * all lengths shrink together until the whole fits.
 */
final class Arrangement {
  private static final double SHRINK = 0.92;
  private static final int MOST_SHRINKS = 20;
  private static final double LARGER_WITHOUT_PICTURE = 1.6;
  private static final double USUAL_TEXT = 5;
  private static final double USUAL_HEIGHT = 20;

  /** A photograph is cropped to its box, unless that would leave less than this of it. */
  private static final double LEAST_KEPT = 0.55;

  private final Map<String, String> values;
  private final Palette palette;
  private final Function<String, Picture> pictures;
  private final Map<List<Object>, TextBlock> fitted = new HashMap<>();
  private final List<Scene.Entrance> parts = new ArrayList<>();
  private double unit;
  private int entrances;

  private record Extent(double width, double height) {}

  /** What a layer takes over from its box. */
  private record Around(Color behind, Layer.Align align) {}

  Arrangement(Map<String, String> values, Palette palette, Function<String, Picture> pictures) {
    this.values = values;
    this.palette = palette;
    this.pictures = pictures;
  }

  List<Scene.Entrance> of(Layer root, Size size) {
    boolean lacksItsPicture =
        root.withAllInner()
            .anyMatch(layer -> layer.picture() != null && layer.grow() > 0 && !shows(layer));
    unit = size.shorterSide() / 100.0 * (lacksItsPicture ? LARGER_WITHOUT_PICTURE : 1);
    for (int i = 0; i < MOST_SHRINKS && measure(root, size.width()).height() > size.height(); i++) {
      unit *= SHRINK;
    }
    Rectangle2D all = new Rectangle2D.Double(0, 0, size.width(), size.height());
    parts.add(new Scene.Entrance(new Part.Filled(all, Color.WHITE), 0));
    place(root, all, new Around(Color.WHITE, Layer.Align.START));
    return parts;
  }

  private boolean shows(Layer layer) {
    if (layer.sources().findAny().isEmpty()) {
      return layer.inner().isEmpty() || !shown(layer).isEmpty();
    }
    return !TextBlock.tidy(layer.content(values)).isEmpty();
  }

  private List<Layer> shown(Layer box) {
    return box.inner().stream().filter(this::shows).toList();
  }

  private static boolean isBox(Layer layer) {
    return layer.sources().findAny().isEmpty();
  }

  /** The least room that a layer needs, within a width. */
  private Extent measure(Layer layer, double width) {
    double sides = 2 * sidePadding(layer);
    double ends = 2 * layer.padding() * unit;
    double room = Math.max(1, width - sides);
    if (layer.text() != null) {
      TextBlock text = text(layer, room);
      return new Extent(text.width() + sides, text.height() + ends);
    }
    if (!isBox(layer)) {
      double aspect = layer.picture() == null ? 1 : pictures.apply(layer.content(values)).aspect();
      double height =
          Math.max(1, (layer.height() > 0 ? layer.height() : USUAL_HEIGHT) * unit - ends);
      double wide = Math.min(room, height * aspect);
      return new Extent(wide + sides, (layer.grow() > 0 ? height : wide / aspect) + ends);
    }
    List<Layer> inner = shown(layer);
    double gaps = gaps(layer, inner);
    boolean isAcross = layer.flow() == Layer.Flow.ACROSS;
    double[] widths = isAcross ? widths(inner, room - gaps) : new double[0];
    double wide = isAcross ? gaps : 0;
    double high = isAcross ? 0 : gaps;
    for (int i = 0; i < inner.size(); i++) {
      Extent each = measure(inner.get(i), isAcross ? widths[i] : room);
      wide = isAcross ? wide + each.width() : Math.max(wide, each.width());
      high = isAcross ? Math.max(high, each.height()) : high + each.height();
    }
    return new Extent(wide + sides, Math.max(high + ends, layer.height() * unit));
  }

  /**
   * Those that do not grow take what they need, up to most of the row; the others share the rest.
   */
  private double[] widths(List<Layer> row, double room) {
    double[] widths = new double[row.size()];
    double[] shares = shares(row);
    double left = room;
    for (int i = 0; i < row.size(); i++) {
      if (shares[i] == 0) {
        boolean isLast = i == row.size() - 1 && row.stream().allMatch(layer -> growth(layer) == 0);
        // A hair more, so that text which is fitted again does not wrap.
        widths[i] = measure(row.get(i), isLast ? left : Math.min(left, room * 0.62)).width() + 1;
        left -= widths[i];
      }
    }
    for (int i = 0; i < row.size(); i++) {
      widths[i] += Math.max(0, left) * shares[i];
    }
    return widths;
  }

  /** Each one's part of the spare room. If none grows, a last box that is alone or filled does. */
  private double[] shares(List<Layer> layers) {
    double all = layers.stream().mapToDouble(this::growth).sum();
    double[] shares =
        layers.stream().mapToDouble(each -> all == 0 ? 0 : growth(each) / all).toArray();
    int last = layers.size() - 1;
    if (all == 0
        && last >= 0
        && isBox(layers.get(last))
        && (last == 0 || layers.get(last).fill() != null)) {
      shares[last] = 1;
    }
    return shares;
  }

  /** A box stops growing when the picture that it grows for is left out. */
  private double growth(Layer layer) {
    boolean isEmptied =
        layer.inner().stream()
            .anyMatch(inner -> inner.picture() != null && inner.grow() > 0 && !shows(inner));
    return isEmptied ? 0 : layer.grow();
  }

  private void place(Layer layer, Rectangle2D room, Around outer) {
    Around around =
        new Around(
            layer.fill() == null ? outer.behind() : palette.named(layer.fill()),
            requireNonNullElse(layer.align(), outer.align()));
    boolean takesAll = isBox(layer) || (layer.picture() != null && layer.grow() > 0);
    Rectangle2D box = takesAll ? room : within(room, measure(layer, room.getWidth()), around);
    Rectangle2D inside =
        new Rectangle2D.Double(
            box.getX() + sidePadding(layer),
            box.getY() + layer.padding() * unit,
            Math.max(1, box.getWidth() - 2 * sidePadding(layer)),
            Math.max(1, box.getHeight() - 2 * layer.padding() * unit));
    int turn = takesAll || layer.picture() != null ? 0 : ++entrances;
    if (layer.fill() != null || layer.qr() != null) {
      add(
          new Part.Filled(rounded(layer, box), layer.qr() == null ? around.behind() : Color.WHITE),
          turn);
    }
    if (layer.text() != null) {
      Color colour = palette.textOn(around.behind(), layer.colour());
      add(
          new Part.Filled(
              text(layer, Math.max(1, room.getWidth() - 2 * sidePadding(layer)))
                  .outline(inside.getX(), inside.getY(), slack(around), layer.strike()),
              layer.faint() ? new Color(colour.getRGB() & 0xbfffffff, true) : colour),
          turn);
    } else if (layer.qr() != null) {
      add(Part.Filled.code(layer.content(values), inside), turn);
    } else if (layer.picture() != null) {
      placePicture(layer, inside, layer.padding() > 0 ? around : outer);
    } else {
      placeInner(layer, inside, around);
    }
  }

  private void placeInner(Layer box, Rectangle2D room, Around around) {
    List<Layer> inner = shown(box);
    double gap = box.gap() * unit;
    if (box.flow() == Layer.Flow.ACROSS) {
      double[] widths = widths(inner, room.getWidth() - gaps(box, inner));
      double spare = room.getWidth() - gaps(box, inner) - DoubleStream.of(widths).sum();
      double x = room.getX() + spare * slack(around);
      for (int i = 0; i < inner.size(); i++) {
        place(
            inner.get(i),
            new Rectangle2D.Double(x, room.getY(), widths[i], room.getHeight()),
            around);
        x += widths[i] + gap;
      }
      return;
    }
    double[] heights =
        inner.stream().mapToDouble(each -> measure(each, room.getWidth()).height()).toArray();
    double[] shares = shares(inner);
    double spare =
        Math.max(0, room.getHeight() - gaps(box, inner) - DoubleStream.of(heights).sum());
    double y = room.getY() + (DoubleStream.of(shares).sum() == 0 ? spare / 2 : 0);
    for (int i = 0; i < inner.size(); i++) {
      double height = heights[i] + spare * shares[i];
      place(inner.get(i), new Rectangle2D.Double(room.getX(), y, room.getWidth(), height), around);
      y += height + gap;
    }
  }

  private void placePicture(Layer layer, Rectangle2D box, Around around) {
    Picture picture = pictures.apply(layer.content(values));
    double ratio = picture.aspect() / (box.getWidth() / box.getHeight());
    boolean isMain = layer.grow() > 0;
    boolean covers =
        layer.fit() == null
            ? isMain && picture.backdrop().isEmpty() && Math.min(ratio, 1 / ratio) >= LEAST_KEPT
            : layer.fit() == Layer.Fit.FILL;
    double width = covers == (ratio > 1) ? box.getHeight() * picture.aspect() : box.getWidth();
    Shape frame = layer.padding() > 0 ? box : rounded(layer, box);
    picture
        .backdrop()
        .filter(any -> isMain)
        .ifPresent(colour -> add(new Part.Filled(frame, colour), 0));
    add(
        Part.Framed.of(
            picture.scaled(width, width / picture.aspect()), frame, around.behind(), isMain),
        0);
  }

  private Rectangle2D within(Rectangle2D room, Extent extent, Around around) {
    return new Rectangle2D.Double(
        room.getX() + (room.getWidth() - extent.width()) * slack(around),
        room.getCenterY() - extent.height() / 2,
        extent.width(),
        extent.height());
  }

  /** Square corners lie on whole pixels, so that no seam shows between two boxes. */
  private Shape rounded(Layer layer, Rectangle2D box) {
    double x = Math.rint(box.getX());
    double y = Math.rint(box.getY());
    double arc = Math.min(2 * layer.radius() * unit, Math.min(box.getWidth(), box.getHeight()));
    Shape rounded =
        new RoundRectangle2D.Double(
            x, y, Math.rint(box.getMaxX()) - x, Math.rint(box.getMaxY()) - y, arc, arc);
    return arc == 0 ? rounded.getBounds2D() : rounded;
  }

  private TextBlock text(Layer layer, double width) {
    double size = (layer.size() > 0 ? layer.size() : USUAL_TEXT) * unit;
    return fitted.computeIfAbsent(
        List.of(layer, size, width),
        any ->
            TextBlock.fit(
                TextBlock.tidy(layer.content(values)),
                Fonts.of(layer.bold()),
                size,
                width,
                Math.max(1, layer.lines())));
  }

  /** A label on its own fill looks best with more room at its ends. */
  private double sidePadding(Layer layer) {
    return (layer.padding() * (layer.text() == null ? 1 : 1.8) + layer.inset()) * unit;
  }

  private double gaps(Layer box, List<Layer> inner) {
    return Math.max(0, inner.size() - 1) * box.gap() * unit;
  }

  private static double slack(Around around) {
    return switch (around.align()) {
      case START -> 0;
      case CENTRE -> 0.5;
      case END -> 1;
    };
  }

  private void add(Part part, int turn) {
    parts.add(new Scene.Entrance(part, turn));
  }
}
