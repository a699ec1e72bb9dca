package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.rowkeep.connectors.render.VideoRenderer;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.FakeJob;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VideoRendererTest extends WithGuardedHttp {
  private static final int RED = 0xffcc0000;

  private final LoopbackOrigin pictures = new LoopbackOrigin();

  @BeforeAll
  static void needsFfmpeg() {
    try {
      probe("-version");
    } catch (IOException e) {
      abort("Skipped: ffmpeg is missing. Install the Debian package ffmpeg.");
    }
  }

  @BeforeEach
  void servePicture() throws IOException {
    serve("png");
  }

  @AfterEach
  void closePictures() {
    pictures.close();
  }

  @Override
  protected Renderer renderer() {
    return new VideoRenderer();
  }

  @Override
  protected Map<String, String> settings() {
    return Map.of("video", "true");
  }

  @Override
  protected Map<String, String> redesigned() {
    return with("colour", "#ffffff");
  }

  @Override
  protected Map<String, String> values(String title) {
    return Map.of("picture", pictures.url("lamp"), "title", title, "price", "100% off: $0");
  }

  /** What ffmpeg was given to draw, once the output has proved to be a video. */
  @Override
  protected String titleIn(Output output, FakeJob job) throws IOException {
    Path file = Files.write(job.folder().resolve("seen.mp4"), output.bytes());
    assertThat(
            probe(
                "-v",
                "error",
                "-show_entries",
                "stream=codec_name,width,pix_fmt,duration",
                "-of",
                "csv",
                file.toString()))
        .startsWith("stream,h264,720,yuv420p,4.0");
    Path second = job.folder().resolve("title1");
    return Files.readString(job.folder().resolve("title0"))
        + (Files.exists(second) ? " " + Files.readString(second) : "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "gif"})
  void showsThePictureAboveTheText(String format) throws IOException {
    serve(format);
    BufferedImage lamp = frame("Lamp");
    BufferedImage desk = frame("A desk");

    assertThat((lamp.getRGB(360, 260) >> 16) & 0xff).isGreaterThan(180);
    assertThat((lamp.getRGB(360, 260) >> 8) & 0xff).isLessThan(30);
    assertThat(lamp.getRGB(0, 540, 720, 90, null, 0, 720))
        .isNotEqualTo(desk.getRGB(0, 540, 720, 90, null, 0, 720));
  }

  @Test
  void onlyAPictureFromTheWebIsRead() throws IOException {
    Maker maker = maker(settings());
    pictures.serve(
        Answer.html(
            "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n"
                + pictures.url("inner.ts")
                + "\n#EXT-X-ENDLIST\n"));
    fails(() -> maker.make(job("a")), ErrorCode.RENDER_FAILED, "could not make a video");
    assertThat(pictures.requests()).hasSize(1);

    pictures.serve(Answer.status(404));
    fails(() -> maker.make(job("a")), ErrorCode.HTTP_STATUS, "HTTP 404");
    String file = Files.createFile(folder().resolve("own.png")).toUri().toString();
    fails(
        () -> maker.make(new FakeJob(folder(), Map.of("picture", file))),
        ErrorCode.RENDER_FAILED,
        "not a web address");
  }

  private BufferedImage frame(String title) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(maker(settings()).preview(job(title)).bytes()));
  }

  private void serve(String format) throws IOException {
    pictures.serve(picture(format), "image/" + format);
  }

  static byte[] picture(String format) throws IOException {
    BufferedImage picture = new BufferedImage(33, 21, BufferedImage.TYPE_INT_RGB);
    IntStream.range(0, 33 * 21).forEach(i -> picture.setRGB(i % 33, i / 33, RED));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(picture, format, bytes);
    return bytes.toByteArray();
  }

  private static String probe(String... options) throws IOException {
    Process ffprobe =
        new ProcessBuilder(Stream.concat(Stream.of("ffprobe"), Stream.of(options)).toList())
            .redirectErrorStream(true)
            .start();
    return new String(ffprobe.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }
}
