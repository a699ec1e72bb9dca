package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.ReaderException;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.connectors.render.DesignRenderer;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import dev.rowkeep.testkit.FakeJob;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Test;

class DesignRendererTest extends WithGuardedHttp {
  static final String DRAWABLE = "Zoë 007 \"a\" <i>&amp; $(id) %{pts} \\ {title} $1";

  /** No font has a character that Unicode has left unassigned. */
  private static final String UNDRAWABLE = "\u0378";

  @Override
  protected Renderer renderer() {
    return new DesignRenderer();
  }

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "design",
        "front: {layers: [{text: '{title}'}, {qr: '{title}', height: 80}]}",
        "size",
        "400x400");
  }

  @Override
  protected Map<String, String> redesigned() {
    return with("as", "jpg");
  }

  @Override
  protected String awkwardTitle() {
    return DRAWABLE;
  }

  @Override
  protected String titleIn(Output output, FakeJob job) {
    return scan(image(output.bytes()));
  }

  @Test
  void aBadgeScansInEachFormAndSize() throws IOException {
    Map<String, String> row = Map.of("name", "Zoë", "qr", "https://example.com/é");
    BufferedImage story = image(make(Map.of("design", "badge", "as", "jpg", "size", "story"), row));
    assertThat(List.of(story.getWidth(), story.getHeight())).containsExactly(1080, 1920);
    assertThat(scan(story)).isEqualTo(row.get("qr"));

    try (PDDocument pdf =
        Loader.loadPDF(make(Map.of("design", "badge", "as", "pdf", "size", "wide"), row))) {
      assertThat(scan(new PDFRenderer(pdf).renderImageWithDPI(0, 150))).isEqualTo(row.get("qr"));
    }
  }

  @Test
  void textOfAnyLengthStaysInItsBoxAndAnEmptyLayerLeavesNoHole() {
    String design =
        "front: {padding: 10, layers: [{text: 'Was {old}', size: 30}, {text: '{title}', size: 20, lines: 2}]}";
    for (String title : List.of("Mug", "W".repeat(90), "a long name ".repeat(500))) {
      Rectangle ink =
          ink(image(make(Map.of("design", design, "size", "200x200"), Map.of("title", title))));
      assertThat(new Rectangle(19, 19, 162, 162).contains(ink)).as(ink.toString()).isTrue();
      assertThat(ink.getCenterY()).isBetween(92.0, 108.0);
    }
  }

  @Test
  void aWrongDesignOrSettingIsRefusedWithItsPlace() {
    Map.of(
            "pricetag", "has no 'front'",
            "front: {layers: [{txet: a}]}", "front > layers > 1 > txet",
            "front: {layers: [{text: a, qr: b}]}", "more than one of",
            "front: {gap: -1}", "from 0 to 400",
            "front: {fill: teal}", "'teal'",
            "front:\n  layers: [", "near line 2")
        .forEach(
            (design, cause) ->
                fails(() -> inspect(Map.of("design", design)), ErrorCode.INVALID_ARGUMENT, cause));
    fails(() -> inspect(with("size", "9000x10")), ErrorCode.INVALID_ARGUMENT, "not a size");
    fails(
        () -> inspect(with("logo", "/etc/logo.png")),
        ErrorCode.INVALID_ARGUMENT,
        "not a web address");
    fails(
        () -> inspect(Map.of("design", "sale", "action", UNDRAWABLE)),
        ErrorCode.INVALID_ARGUMENT,
        "cannot be drawn");
  }

  @Test
  void aCopiedDesignIsFollowedAndARowThatNoFontCanDrawIsInvalid() throws IOException {
    CliRunner cli = new CliRunner(folder());
    cli.write(
        "s.csv",
        "sku,name,price,url\nA,Café,$5.00,https://example.com/%1$s\nB,Odd %1$s,$6.00,\n"
            .formatted(UNDRAWABLE));
    Files.write(folder().resolve("logo.png"), VideoRendererTest.picture("png"));
    cli.ok("add", "s", "s.csv", "--key=sku");
    String design = cli.ok("template", "design", "price-tag").out();
    cli.write("mine.yaml", design);
    cli.ok(
        "template",
        "add",
        "tags",
        "s",
        "--design=mine.yaml",
        "--size=300x300",
        "--logo-file=logo.png");

    assertThat(cli.ok("render", "tags", "--json").json().toString())
        .contains("\"rendered\":1", "\"blocked\":1");
    assertThat(cli.ok("renders", "tags", "--json").out()).contains("U+0378", "apt install");
    assertThat(cli.ok("render", "tags", "--json").json().get("rendered").asInt()).isZero();
    cli.write("mine.yaml", design.replace("#ffd23f", "#ffffff"));
    assertThat(cli.ok("render", "tags", "--json").json().get("rendered").asInt()).isOne();
  }

  static BufferedImage image(byte[] bytes) {
    try {
      return ImageIO.read(new ByteArrayInputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] make(Map<String, String> settings, Map<String, String> values) {
    return maker(settings).make(new FakeJob(folder(), values)).bytes();
  }

  private static Rectangle ink(BufferedImage image) {
    Rectangle ink = new Rectangle(-1, -1);
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < image.getWidth(); x++) {
        if ((image.getRGB(x, y) & 0xff) < 128) {
          ink.add(x, y);
        }
      }
    }
    return ink;
  }

  private static String scan(BufferedImage image) {
    int width = image.getWidth();
    int[] pixels = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
    try {
      return new QRCodeReader()
          .decode(
              new BinaryBitmap(
                  new HybridBinarizer(new RGBLuminanceSource(width, image.getHeight(), pixels))))
          .getText();
    } catch (ReaderException e) {
      throw new AssertionError("The picture has no code that can be read.", e);
    }
  }
}
