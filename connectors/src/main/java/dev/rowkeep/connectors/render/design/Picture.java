package dev.rowkeep.connectors.render.design;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Job;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import net.coobird.thumbnailator.Thumbnails;

/** A picture, turned upright and no larger than an output can use. */
record Picture(BufferedImage image) {
  private static final long MOST_BYTES = 50 << 20;
  private static final long MOST_PIXELS = 50_000_000;
  private static final int ALIKE = 12;

  /** {@code what} names it in errors. */
  static Picture fetch(String address, String what, Size size, Http http, Job job) {
    if (!address.matches("(?is)https?://.+")) {
      throw failed(what + " is not a web address.", "Give a link that starts with https://.");
    }
    try {
      Path file = job.folder().resolve("picture");
      Files.deleteIfExists(file);
      Http.Reply reply = http.download(Http.Request.get(address), file, capped(what, job));
      if (!reply.isSuccess()) {
        throw new RowkeepException(
            ErrorCode.HTTP_STATUS,
            "%s's address answered HTTP %d.".formatted(what, reply.status()),
            "Check that the link opens without signing in.");
      }
      return read(file, what, size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Picture read(Path file, String what, Size size) {
    try (ImageInputStream in = ImageIO.createImageInputStream(file.toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      ImageReader reader = readers.next();
      reader.setInput(in);
      int width = reader.getWidth(0);
      int height = reader.getHeight(0);
      reader.dispose();
      if ((long) width * height > MOST_PIXELS) {
        throw new RowkeepException(
            ErrorCode.TOO_LARGE, what + " has over 50 million pixels.", "Link to a smaller one.");
      }
      double scale =
          Math.min(1, 1.5 * Math.max(size.width(), size.height()) / Math.max(width, height));
      return new Picture(
          Thumbnails.of(file.toFile())
              .scale(scale)
              .imageType(BufferedImage.TYPE_INT_ARGB)
              .asBufferedImage());
    } catch (RowkeepException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw failed(
          what + " cannot be read.",
          "Link straight to a PNG, JPEG, WebP, GIF or BMP file, not to a page that shows it.");
    }
  }

  double aspect() {
    return (double) image.getWidth() / image.getHeight();
  }

  /** The colour of its four corners if they agree, as those of a studio shot do. */
  Optional<Color> backdrop() {
    int right = image.getWidth() - 1;
    int bottom = image.getHeight() - 1;
    List<Color> corners = List.of(at(0, 0), at(right, 0), at(0, bottom), at(right, bottom));
    Color first = corners.get(0);
    return Optional.of(first)
        .filter(any -> corners.stream().allMatch(corner -> areAlike(first, corner)));
  }

  BufferedImage scaled(double width, double height) {
    try {
      return Thumbnails.of(image)
          .forceSize((int) Math.ceil(width), (int) Math.ceil(height))
          .asBufferedImage();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Color at(int x, int y) {
    return new Color(image.getRGB(x, y), true);
  }

  private static boolean areAlike(Color one, Color other) {
    return Math.abs(one.getRed() - other.getRed())
            + Math.abs(one.getGreen() - other.getGreen())
            + Math.abs(one.getBlue() - other.getBlue())
        < ALIKE;
  }

  private static Progress capped(String what, Job job) {
    return new Progress() {
      @Override
      public void bytes(long done, long total) {
        checkCancelled();
        if (Math.max(done, total) > MOST_BYTES) {
          throw new RowkeepException(
              ErrorCode.TOO_LARGE, what + " is over 50 MB.", "Link to a smaller one.");
        }
      }

      @Override
      public void rows(long more) {
        job.progress().checkCancelled();
      }
    };
  }

  private static RowkeepException failed(String message, String fix) {
    return new RowkeepException(ErrorCode.RENDER_FAILED, message, fix);
  }
}
