package dev.rowkeep.connectors.render.design;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A text, a picture, a QR code, or else a box of other layers, as a design's file gives it. Lengths
 * are in hundredths of the output's shorter side.
 *
 * @param grow its share of the room that its box has left
 * @param height of a picture or a QR code; the least, of a box
 * @param inset more padding at the left and the right
 */
record Layer(
    @Nullable String text,
    @Nullable String picture,
    @Nullable String qr,
    @Nullable List<Layer> layers,
    @Nullable Flow flow,
    @Nullable Align align,
    @Nullable Fit fit,
    @Nullable String fill,
    @Nullable String colour,
    double size,
    int lines,
    boolean bold,
    boolean faint,
    boolean strike,
    double grow,
    double height,
    double padding,
    double inset,
    double gap,
    double radius) {
  private static final Pattern VARIABLE = Pattern.compile("\\{([^{}]+)}");

  /** How a box arranges its layers. */
  enum Flow {
    DOWN,
    ACROSS
  }

  /** Where things stand across the width. */
  enum Align {
    START,
    CENTRE,
    END
  }

  /** Whether a picture is shown whole, or cropped to cover its box. */
  enum Fit {
    FIT,
    FILL
  }

  List<Layer> inner() {
    return Objects.requireNonNullElse(layers, List.of());
  }

  Stream<Layer> withAllInner() {
    return Stream.concat(Stream.of(this), inner().stream().flatMap(Layer::withAllInner));
  }

  /** Its text, picture or code, as written. A box has none. */
  Stream<String> sources() {
    return Stream.of(text, picture, qr).filter(Objects::nonNull);
  }

  Stream<String> variables() {
    return sources()
        .flatMap(source -> VARIABLE.matcher(source).results())
        .map(found -> found.group(1));
  }

  /** With its variables filled in; empty if it has some and all of them are. */
  String content(Map<String, String> values) {
    List<String> given = variables().map(name -> values.getOrDefault(name, "")).toList();
    return !given.isEmpty() && given.stream().allMatch(String::isBlank)
        ? ""
        : VARIABLE
            .matcher(sources().findFirst().orElse(""))
            .replaceAll(found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), "")))
            .strip();
  }
}
