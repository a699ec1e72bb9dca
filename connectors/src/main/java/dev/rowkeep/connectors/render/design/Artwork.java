package dev.rowkeep.connectors.render.design;

import static java.util.Objects.requireNonNullElse;

import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Job;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A design at one size, with its owner's colours, logo and call to action. */
public final class Artwork {
  public static final List<String> BUILT_IN = List.of("product", "price-tag", "sale", "badge");

  private static final String LOGO = "logo";
  private static final String ACTION = "action";

  static {
    // Else Java opens a display, or an icon in the dock.
    System.setProperty("java.awt.headless", "true");
  }

  private final Design design;
  private final Size size;
  private final Palette palette;
  private final Brand brand;
  private @Nullable Picture logo;

  /**
   * What the owner gave. Null colours are the design's own.
   *
   * @param logo a web address or, with {@code logoIsFile}, a path; empty for none
   */
  public record Brand(
      @Nullable String colour,
      @Nullable String accent,
      String logo,
      boolean logoIsFile,
      String action) {}

  public Artwork(String text, Size size, Brand brand) {
    this.design = Design.read(text, size.shape());
    this.size = size;
    this.brand = brand;
    this.palette =
        new Palette(
            Palette.parse(
                requireNonNullElse(brand.colour(), requireNonNullElse(design.colour(), "14213d"))),
            Palette.parse(
                requireNonNullElse(brand.accent(), requireNonNullElse(design.accent(), "fca311"))));
    design
        .layers()
        .flatMap(layer -> Stream.of(layer.fill(), layer.colour()))
        .filter(Objects::nonNull)
        .forEach(palette::named);
  }

  /** The text of a built-in design of this name; any other text is a design already. */
  public static String textOf(String nameOrText) {
    return BUILT_IN.contains(nameOrText.strip()) ? Design.builtIn(nameOrText.strip()) : nameOrText;
  }

  public List<Blueprint.Variable> variables() {
    return design.slots(List.of(LOGO, ACTION));
  }

  /** Why a row with these values cannot be drawn. */
  public Optional<String> objection(Map<String, String> values) {
    Map<String, String> all = completed(values);
    return design
        .layers()
        .filter(layer -> layer.text() != null)
        .flatMap(
            layer -> Fonts.of(layer.bold()).objection(TextBlock.tidy(layer.content(all))).stream())
        .findFirst();
  }

  /** Refuses a logo's file that is no picture. */
  public void checkLogoFile() {
    Picture.read(Path.of(brand.logo()), "The logo", size);
  }

  public Scene scene(Job job, Http http, boolean withEndCard) {
    Map<String, String> values = completed(job.values());
    Map<String, Picture> fetched = new HashMap<>();
    Function<String, Picture> pictures =
        address ->
            address.equals(brand.logo())
                ? logo(job, http)
                : fetched.computeIfAbsent(
                    address, any -> Picture.fetch(address, "The picture", size, http, job));
    Layer end = design.end();
    return new Scene(
        size,
        new Arrangement(values, palette, pictures).of(design.front(), size),
        end == null || !withEndCard
            ? List.of()
            : new Arrangement(values, palette, pictures).of(end, size));
  }

  private synchronized Picture logo(Job job, Http http) {
    if (logo == null) {
      logo =
          brand.logoIsFile()
              ? Picture.read(Path.of(brand.logo()), "The logo", size)
              : Picture.fetch(brand.logo(), "The logo", size, http, job);
    }
    return logo;
  }

  private Map<String, String> completed(Map<String, String> values) {
    Map<String, String> all = new HashMap<>(values);
    all.put(LOGO, brand.logo());
    all.put(ACTION, brand.action());
    return design.completed(all);
  }
}
