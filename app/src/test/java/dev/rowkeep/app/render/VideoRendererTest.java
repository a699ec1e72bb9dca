package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.rowkeep.connectors.render.VideoRenderer;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.FakeJob;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
      run("ffprobe -version", Path.of("."), "");
    } catch (IOException e) {
      abort("Skipped: ffmpeg is missing. Install the Debian package ffmpeg.");
    }
  }

  @BeforeEach
  void servePicture() throws IOException {
    pictures.serve(picture("png"), "image/png");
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

  @Override
  protected String awkwardTitle() {
    return DesignRendererTest.DRAWABLE;
  }

  /** Which of the contract's titles the video shows, once it has proved to be one. */
  @Override
  protected String titleIn(Output output, FakeJob job) throws IOException {
    Path file = Files.write(job.folder().resolve("seen.mp4"), output.bytes());
    assertThat(
            run(
                "ffprobe -v error -show_entries stream=codec_name,width,pix_fmt,duration -of csv",
                file,
                ""))
        .asString()
        .startsWith("stream,h264,720,yuv420p,4.0");
    BufferedImage seen = frameAt(file, 2);
    return Stream.of("Lamp", "Desk", awkwardTitle())
        .min(Comparator.comparingLong(title -> difference(seen, still(title))))
        .orElseThrow();
  }

  @Test
  void theTextComesInAndAnEndCardFollows() throws IOException {
    Path file =
        Files.write(folder().resolve("seen.mp4"), maker(settings()).make(job("Lamp")).bytes());
    BufferedImage still = still("Lamp");

    assertThat(difference(frameAt(file, 0), still))
        .isGreaterThan(3 * difference(frameAt(file, 2), still));
    assertThat(new Color(frameAt(file, 0).getRGB(360, 260)).getRed()).isBetween(195, 213);
    assertThat(new Color(frameAt(file, 3.9).getRGB(5, 715)).getBlue()).isGreaterThan(245);
  }

  @Test
  void storedTemplatesKeepTheirDesignAndVariables() {
    assertThat(inspect(settings()).design()).isEqualTo("" + 0x14213d);
    assertThat(inspect(settings()).variables())
        .extracting(Blueprint.Variable::name)
        .containsExactly("picture", "title", "price");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mjpeg", "gif", "bmp", "libwebp"})
  void showsPicturesOfEachKind(String codec) throws IOException {
    Path png = Files.write(folder().resolve("given.png"), picture("png"));
    pictures.serve(
        run("ffmpeg -v error -i", png, "-c:v " + codec + " -f image2pipe -"),
        "application/octet-stream");

    Color middle = new Color(still("Lamp").getRGB(360, 260));

    assertThat(middle.getRed()).isGreaterThan(170);
    assertThat(middle.getGreen()).isLessThan(40);
  }

  @Test
  void onlyAPictureFromTheWebIsRead() throws IOException {
    Maker maker = maker(settings());
    pictures.serve(
        Answer.html(
            "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n"
                + pictures.url("inner.ts")
                + "\n#EXT-X-ENDLIST\n"));
    fails(() -> maker.make(job("a")), ErrorCode.RENDER_FAILED, "cannot be read");
    assertThat(pictures.requests()).hasSize(1);

    pictures.serve(Answer.status(404));
    fails(() -> maker.make(job("a")), ErrorCode.HTTP_STATUS, "HTTP 404");
    String file = Files.createFile(folder().resolve("own.png")).toUri().toString();
    fails(
        () -> maker.make(new FakeJob(folder(), Map.of("picture", file))),
        ErrorCode.RENDER_FAILED,
        "not a web address");
  }

  private BufferedImage still(String title) {
    return DesignRendererTest.image(maker(settings()).preview(job(title)).bytes());
  }

  private static BufferedImage frameAt(Path video, double seconds) throws IOException {
    return DesignRendererTest.image(
        run(
            "ffmpeg -v error -ss " + seconds + " -i",
            video,
            "-frames:v 1 -c:v bmp -f image2pipe -"));
  }

  private static long difference(BufferedImage one, BufferedImage other) {
    return IntStream.range(0, 720 * 720)
        .filter(
            i ->
                Math.abs(
                        (one.getRGB(i % 720, i / 720) & 0xff00)
                            - (other.getRGB(i % 720, i / 720) & 0xff00))
                    > 0x5000)
        .count();
  }

  static byte[] picture(String format) throws IOException {
    BufferedImage picture = new BufferedImage(33, 21, BufferedImage.TYPE_INT_RGB);
    IntStream.range(0, 33 * 21).forEach(i -> picture.setRGB(i % 33, i / 33, RED));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(picture, format, bytes);
    return bytes.toByteArray();
  }

  private static byte[] run(String before, Path file, String after) throws IOException {
    List<String> words = new ArrayList<>(List.of(before.split(" ")));
    words.add(file.toString());
    words.addAll(after.isEmpty() ? List.of() : List.of(after.split(" ")));
    return new ProcessBuilder(words)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start()
        .getInputStream()
        .readAllBytes();
  }
}
