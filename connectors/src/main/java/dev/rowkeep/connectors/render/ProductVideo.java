package dev.rowkeep.connectors.render;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Job;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Four seconds of a slow zoom into the picture, above the title and the price. */
record ProductVideo(Http http, String program, int colour, Duration limit) implements Maker {
  private static final int LINE_LENGTH = 30;
  private static final int TITLE_LINES = 2;
  private static final long MOST_PICTURE_BYTES = 50 << 20;

  /** A playlist posing as a picture would have ffmpeg fetch addresses and read files. */
  private static final String PICTURE =
      "-protocol_whitelist file -format_whitelist png_pipe,jpeg_pipe,webp_pipe,gif,gif_pipe,bmp_pipe -max_pixels 50000000 -i picture";

  private static final String SCENE =
      "[0:v]trim=end_frame=1,scale=1360:960:force_original_aspect_ratio=decrease,format=rgba[picture];"
          + "color=white:1440x1040:d=0.04[card];[card][picture]overlay=(W-w)/2:(H-h)/2,"
          + "zoompan=z=1+on/1800:x=iw/2-iw/zoom/2:y=ih/2-ih/zoom/2:d=100:s=720x520:fps=25,"
          + "pad=720:720:0:0:0x%06x,setsar=1";

  @Override
  public Output make(Job job) {
    return encode(
        job, "mp4", "-c:v libx264 -preset veryfast -pix_fmt yuv420p -movflags +faststart");
  }

  /** The first frame. */
  @Override
  public Output preview(Job job) {
    return encode(job, "png", "-frames:v 1");
  }

  private Output encode(Job job, String extension, String encoding) {
    try {
      download(job);
      StringBuilder scene = new StringBuilder(SCENE.formatted(colour));
      List<String> title = wrap(value(job, "title"), TITLE_LINES);
      int top = title.size() == 1 ? 565 : 542;
      for (int i = 0; i < title.size(); i++) {
        scene.append(text(job, "title" + i, title.get(i), 34, top + 44 * i));
      }
      for (String price : wrap(value(job, "price"), 1)) {
        scene.append(text(job, "price", price, 52, 644));
      }
      String file = "output." + extension;
      List<String> words = new ArrayList<>(List.of(program));
      Collections.addAll(
          words,
          "-nostdin -y -v error %s -filter_complex %s %s %s"
              .formatted(PICTURE, scene, encoding, file)
              .split(" "));
      Programs.Exit exit =
          Programs.run(
              new ProcessBuilder(words).directory(job.folder().toFile()),
              Map.of(),
              limit,
              job,
              "Install ffmpeg, for example with 'apt install ffmpeg', then render again.");
      if (exit.status() != 0) {
        throw new RowkeepException(
            ErrorCode.RENDER_FAILED,
            "ffmpeg could not make a video of the picture (%s).".formatted(exit.lastWords()),
            "Link straight to a PNG, JPEG, WebP, GIF or BMP file, not to a page that shows it.");
      }
      return Output.file(extension, job.folder().resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void download(Job job) {
    String address = value(job, "picture").strip();
    if (!address.matches("(?is)https?://.+")) {
      throw new RowkeepException(
          ErrorCode.RENDER_FAILED,
          "The picture is not a web address.",
          "Give a link that starts with https://.");
    }
    Http.Reply reply =
        http.download(Http.Request.get(address), job.folder().resolve("picture"), capped(job));
    if (!reply.isSuccess()) {
      throw new RowkeepException(
          ErrorCode.HTTP_STATUS,
          "The picture's address answered HTTP %d.".formatted(reply.status()),
          "Check that the link opens without signing in.");
    }
  }

  private static Progress capped(Job job) {
    return new Progress() {
      @Override
      public void bytes(long done, long total) {
        checkCancelled();
        if (Math.max(done, total) > MOST_PICTURE_BYTES) {
          throw new RowkeepException(
              ErrorCode.TOO_LARGE, "The picture is over 50 MB.", "Link to a smaller one.");
        }
      }

      @Override
      public void rows(long more) {
        job.progress().checkCancelled();
      }
    };
  }

  /** The text goes by file and is not expanded, so nothing in a cell is read as a filter. */
  private String text(Job job, String file, String line, int size, int top) throws IOException {
    Files.writeString(job.folder().resolve(file), line);
    int light = 299 * (colour >> 16) + 587 * ((colour >> 8) & 0xff) + 114 * (colour & 0xff);
    return ",drawtext=textfile=%s:expansion=none:fontcolor=%s:fontsize=%s:x=(w-text_w)/2:y=%s-ascent"
        .formatted(
            file,
            light > 150_000 ? "black" : "white",
            Math.min(size, 1000 / Math.max(1, width(line))),
            top + size * 3 / 4);
  }

  /** In characters, of which those of East Asian scripts count double. */
  private static int width(String line) {
    return line.codePoints().map(c -> c >= 0x2E80 ? 2 : 1).sum();
  }

  /** Breaks at spaces where it can, and ends in an ellipsis if the lines run out. */
  static List<String> wrap(String text, int mostLines) {
    List<String> lines = new ArrayList<>();
    String rest = text.replaceAll("[\\s\\p{Cc}\\p{Cs}]+", " ").strip();
    while (!rest.isEmpty() && lines.size() < mostLines) {
      int end = rest.length();
      if (rest.codePointCount(0, end) > LINE_LENGTH) {
        end = rest.offsetByCodePoints(0, LINE_LENGTH);
        int space = rest.lastIndexOf(' ', end);
        end = space > 0 ? space : end;
      }
      boolean cut = end < rest.length() && lines.size() + 1 == mostLines;
      lines.add(rest.substring(0, end) + (cut ? "…" : ""));
      rest = rest.substring(end).strip();
    }
    return lines;
  }

  private static String value(Job job, String variable) {
    return job.values().getOrDefault(variable, "");
  }
}
