package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.CliRunner;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A template's outputs as one PDF, read back by drawing its pages. */
class LabelsPdfTest {
  private static final List<Integer> COLOURS = List.of(0xff0000, 0x00ff00, 0x0000ff, 0xffff00);

  @TempDir static Path folder;
  private static CliRunner cli;

  @BeforeAll
  static void addTable() {
    cli = new CliRunner(folder);
    cli.write("shop.csv", "sku,place\nd,0\nc,1\nx,9\nb,2\na,3\n");
    cli.ok("add", "shop", "shop.csv", "--key", "sku");
    cli.write("copy.sh", "cp \"$ROW_PLACE.$1\" \"$ROWKEEP_OUTPUT\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpg", "pdf"})
  void laysOutTheZipsRowsInOrder(String kind) throws IOException {
    for (int place = 0; place < COLOURS.size(); place++) {
      plain(COLOURS.get(place), kind, folder.resolve(place + "." + kind));
    }
    cli.ok(
        "template",
        "add",
        kind,
        "shop",
        "--command",
        "sh copy.sh " + kind,
        "--extension",
        kind,
        "--where",
        "place < 5");
    assertThat(cli.run("renders", kind, "--pdf", "labels.pdf").err()).contains("no current output");
    cli.ok("render", kind);
    assertThat(
            cli.ok("renders", kind, "--pdf", "labels.pdf", "--per-page", "3", "--paper", "letter")
                .out())
        .contains("Saved 4 outputs in labels.pdf. The PDF leaves out 1 row: 1 filtered out.");
    try (PDDocument pdf = Loader.loadPDF(folder.resolve("labels.pdf").toFile())) {
      assertThat(pdf.getNumberOfPages()).isEqualTo(2);
      // Three labels of 2 to 1 are largest one above another: 480 by 240 points.
      BufferedImage first = new PDFRenderer(pdf).renderImage(0);
      assertThat(List.of(first.getWidth(), first.getHeight())).containsExactly(612, 792);
      for (int place = 0; place < 3; place++) {
        assertThat(colourAt(first, 70, 40 + 240 * place)).isEqualTo(COLOURS.get(place));
        assertThat(colourAt(first, 542, 272 + 240 * place)).isEqualTo(COLOURS.get(place));
      }
      BufferedImage second = new PDFRenderer(pdf).renderImage(1);
      assertThat(colourAt(second, 300, 150)).isEqualTo(COLOURS.get(3));
      assertThat(colourAt(second, 300, 400)).isEqualTo(0xffffff);
      assertThat(second.getRGB(55, 276) & second.getRGB(55, 275)).as("a cut mark").isNotEqualTo(-1);
    }
  }

  @Test
  void refusesOtherKindsAndDamagedOutputs() {
    cli.write("card.html", "{{sku}}");
    cli.ok("template", "add", "cards", "shop", "--file", "card.html");
    cli.ok("render", "cards");
    assertThat(cli.run("renders", "cards", "--pdf", "no.pdf").err()).contains("makes html files");
    assertThat(cli.run("renders", "cards", "--pdf", "no.pdf", "--per-page", "0").err())
        .contains("1 to 100");
    cli.ok(
        "template",
        "add",
        "damaged",
        "shop",
        "--command",
        "echo text",
        "--extension",
        "png",
        "--where",
        "sku = b");
    cli.ok("render", "damaged");
    assertThat(cli.run("renders", "damaged", "--pdf", "no.pdf").err()).contains("is no png file");
    assertThat(folder.resolve("no.pdf")).doesNotExist();
  }

  /** Rounded, since JPEG shifts colours a little. */
  private static int colourAt(BufferedImage page, int x, int y) {
    return (page.getRGB(x, y) >> 7 & 0x010101) * 0xff;
  }

  /** Twice as wide as high. The PDF is so by being turned, and does not start at the origin. */
  private static void plain(int colour, String kind, Path file) throws IOException {
    if (kind.equals("pdf")) {
      try (PDDocument document = new PDDocument()) {
        PDPage page = new PDPage(new PDRectangle(10, 30, 100, 200));
        page.setRotation(90);
        document.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(document, page)) {
          content.setNonStrokingColor(new Color(colour));
          content.addRect(10, 30, 100, 200);
          content.fill();
        }
        document.save(file.toFile());
      }
      return;
    }
    BufferedImage image = new BufferedImage(40, 20, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, 40, 20, IntStream.generate(() -> colour).limit(40).toArray(), 0, 0);
    ImageIO.write(image, kind, file.toFile());
  }
}
