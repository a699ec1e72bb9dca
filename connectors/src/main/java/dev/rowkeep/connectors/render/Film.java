package dev.rowkeep.connectors.render;

import dev.rowkeep.connectors.render.design.Scene;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Job;
import dev.rowkeep.spi.render.Output;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Has ffmpeg encode a scene's frames. It gets only pixels, so no cell can steer it. */
record Film(String program, Duration limit) {
  private static final int FRAMES_A_SECOND = 25;
  private static final int FRAMES = (int) (Scene.SECONDS * FRAMES_A_SECOND);
  private static final String FILE = "output.mp4";

  /** The last frame that is sent is held to the end. Players take HD video to be BT.709. */
  private static final String OPTIONS =
      "-y -v error -f rawvideo -pix_fmt bgr24 -s %dx%d -r %d -i pipe:0"
          + " -vf scale=out_color_matrix=bt709,format=yuv420p,tpad=stop=-1:stop_mode=clone -frames:v %d"
          + " -colorspace bt709 -color_primaries bt709 -color_trc bt709"
          + " -c:v libx264 -preset veryfast -movflags +faststart "
          + FILE;

  Output of(Scene scene, Job job) {
    List<String> words = new ArrayList<>(List.of(program));
    Collections.addAll(
        words,
        OPTIONS
            .formatted(scene.size().width(), scene.size().height(), FRAMES_A_SECOND, FRAMES)
            .split(" "));
    try {
      Programs.Exit exit =
          Programs.run(
              new ProcessBuilder(words).directory(job.folder().toFile()),
              Map.of(),
              out -> send(scene, out),
              limit,
              job,
              "Install ffmpeg, for example with 'apt install ffmpeg', then render again.");
      if (exit.status() != 0) {
        throw new RowkeepException(
            ErrorCode.RENDER_FAILED,
            "ffmpeg could not make the video (%s).".formatted(exit.lastWords()),
            "Check that it was built with libx264, as Debian's is.");
      }
      return Output.file("mp4", job.folder().resolve(FILE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void send(Scene scene, OutputStream out) throws IOException {
    BufferedImage frame = scene.blankImage();
    byte[] pixels = ((DataBufferByte) frame.getRaster().getDataBuffer()).getData();
    boolean moves = true;
    for (int i = 0; i < FRAMES && moves; i++) {
      double seconds = (double) i / FRAMES_A_SECOND;
      scene.paintFrame(frame, seconds);
      out.write(pixels);
      moves = !scene.hasSettled(seconds);
    }
  }
}
