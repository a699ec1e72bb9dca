package dev.rowkeep.bench;

import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.output.render.Batch;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.render.Selection;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.awt.Color;
import java.awt.Font;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Designs with the default settings, against bare drawing and bare encoding. */
final class DesignSuite {
  private static final int PICTURES = 100;
  private static final int VIDEOS = 4;
  private static final int SIDE = 1080;

  private DesignSuite() {}

  static void run(Lab lab) throws Exception {
    try (LoopbackOrigin photos = new LoopbackOrigin()) {
      photos.serve(Answer.of(photo(), "image/jpeg"));
      lab.rounds(
          () -> {
            Path folder = lab.newFolder();
            render(
                lab,
                "100 price tags as PNG",
                PICTURES,
                photos,
                Map.of("design", "price-tag"),
                folder);
            lab.time("a bare loop", () -> bareLoop(folder));
            render(
                lab,
                "4 product videos",
                VIDEOS,
                photos,
                Map.of("design", "product", "as", "mp4"),
                folder);
            Path video = folder.resolve("first");
            lab.time(
                "ffmpeg encoding them again",
                () -> {
                  for (int i = 0; i < VIDEOS; i++) {
                    Lab.exec(
                        "ffmpeg",
                        "-nostdin",
                        "-y",
                        "-v",
                        "error",
                        "-i",
                        video.toString(),
                        "-c:v",
                        "libx264",
                        "-preset",
                        "veryfast",
                        folder.resolve("again.mp4").toString());
                  }
                });
          });
    }
    lab.report("100 price tags as PNG", "a bare loop", 1.5);
    lab.report("4 product videos", "ffmpeg encoding them again", 1.5);
  }

  /** Leaves one of the outputs in the folder, as "first". */
  private static void render(
      Lab lab,
      String name,
      int rows,
      LoopbackOrigin photos,
      Map<String, String> settings,
      Path folder)
      throws Exception {
    List<String> lines =
        Stream.concat(
                Stream.of("sku,name,price,photo"),
                IntStream.range(0, rows)
                    .mapToObj(
                        i ->
                            "L-%d,Brass desk lamp %1$d,$%1$d.99,%s"
                                .formatted(i, photos.url("p" + i))))
            .toList();
    try (Product product = new Product(lab, "")) {
      product.add(
          Files.write(folder.resolve("rows.csv"), lines).toString(),
          Map.of(),
          Product.keyed("sku"));
      Rendering rendering = product.engine().rendering();
      rendering
          .templates()
          .add("art", "t", TemplateEdit.ofSettings(settings), null, new Caller(folder, Map.of()));
      Batch batch =
          lab.timed(
              name,
              () -> rendering.batches().render("art", Selection.DUE, 0, Map.of(), progress -> {}));
      Lab.expect(batch.rendered() == rows, name, batch);
      Renders renders = rendering.renders();
      long id = renders.history("art", renders.firstRow("art")).get(0).id();
      try (InputStream made = renders.output("art", id).content().get()) {
        Files.copy(made, folder.resolve("first"), StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }

  private static void bareLoop(Path folder) throws IOException {
    Font font = new Font(Font.SANS_SERIF, Font.BOLD, 110);
    for (int i = 0; i < PICTURES; i++) {
      BufferedImage image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
      Graphics2D graphics = image.createGraphics();
      graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
      graphics.fillRect(0, 0, SIDE, SIDE);
      graphics.setColor(Color.ORANGE);
      graphics.fillRect(0, 540, SIDE, 400);
      graphics.setColor(Color.BLACK);
      graphics.setFont(font);
      graphics.drawString("Brass desk lamp " + i, 40, 300);
      graphics.setFont(font.deriveFont(230f));
      graphics.drawString("$" + i + ".99", 40, 820);
      graphics.dispose();
      ImageIO.write(image, "png", folder.resolve(i + ".png").toFile());
    }
  }

  private static byte[] photo() throws IOException {
    BufferedImage image = new BufferedImage(1600, 1200, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.setPaint(new GradientPaint(0, 0, Color.ORANGE, 90, 40, Color.DARK_GRAY, true));
    graphics.fillRect(0, 0, 1600, 1200);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ImageIO.write(image, "jpeg", out);
    return out.toByteArray();
  }
}
