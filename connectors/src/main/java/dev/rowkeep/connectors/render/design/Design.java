package dev.rowkeep.connectors.render.design;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Blueprint;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A design's file, as it applies to one shape of output.
 *
 * @param end the card that ends a video
 */
record Design(
    @Nullable String colour,
    @Nullable String accent,
    @Nullable Map<String, @Nullable Declared> variables,
    Layer front,
    @Nullable Layer end) {
  private static final int LONGEST = 65_536;
  private static final int MOST_LAYERS = 100;
  private static final int DEEPEST = 24;
  private static final double LONGEST_LENGTH = 400;
  private static final YAMLMapper YAML =
      YAMLMapper.builder().enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS).build();

  /** {@code otherwise} stands in for an empty value. */
  record Declared(boolean required, @Nullable List<String> aliases, @Nullable String otherwise) {}

  static String builtIn(String name) {
    try (InputStream in = requireNonNull(Design.class.getResourceAsStream(name + ".yaml"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Design read(String text, Size.Shape shape) {
    if (text.length() > LONGEST) {
      throw invalid("is over 64 kB");
    }
    try {
      JsonNode tree = YAML.readTree(text);
      if (!tree.path("front").isObject()) {
        throw invalid("has no 'front'");
      }
      adapt(tree, shape, 0);
      return YAML.treeToValue(tree, Design.class).checked();
    } catch (JsonMappingException e) {
      String place =
          e.getPath().stream()
              .map(step -> requireNonNullElse(step.getFieldName(), "" + (step.getIndex() + 1)))
              .collect(Collectors.joining(" > "));
      throw invalid(
          (e instanceof UnrecognizedPropertyException
                  ? "has an unknown name at "
                  : "has a wrong value at ")
              + place);
    } catch (JsonProcessingException e) {
      throw invalid(
          "is not valid YAML"
              + (e.getLocation() == null ? "" : " near line " + e.getLocation().getLineNr()));
    }
  }

  /** Those that rows fill, in the order declared and then in that of the layers. */
  List<Blueprint.Variable> slots(List<String> taken) {
    List<String> used = layers().flatMap(Layer::variables).toList();
    return Stream.concat(declarations().keySet().stream().filter(used::contains), used.stream())
        .distinct()
        .filter(name -> !taken.contains(name))
        .map(
            name -> {
              Declared given = declared(name);
              return new Blueprint.Variable(
                  name,
                  given.required(),
                  !given.required(),
                  requireNonNullElse(given.aliases(), List.of()));
            })
        .toList();
  }

  Map<String, String> completed(Map<String, String> values) {
    Map<String, String> all = new HashMap<>(values);
    for (String name : declarations().keySet()) {
      Optional.ofNullable(declared(name).otherwise())
          .filter(any -> values.getOrDefault(name, "").isBlank())
          .ifPresent(otherwise -> all.put(name, otherwise));
    }
    return all;
  }

  Stream<Layer> layers() {
    return Stream.of(front, end).filter(Objects::nonNull).flatMap(Layer::withAllInner);
  }

  private Map<String, @Nullable Declared> declarations() {
    return variables == null ? Map.of() : variables;
  }

  private Declared declared(String name) {
    return requireNonNullElse(declarations().get(name), new Declared(false, null, null));
  }

  private Design checked() {
    if (layers().count() > MOST_LAYERS) {
      throw invalid("has more than %d layers".formatted(MOST_LAYERS));
    }
    layers().forEach(Design::check);
    return this;
  }

  private static void check(Layer layer) {
    if (layer.sources().count() + (layer.layers() == null ? 0 : 1) > 1) {
      throw invalid("has a layer with more than one of text, picture, qr and layers");
    }
    if (DoubleStream.of(
            layer.size(),
            layer.lines(),
            layer.grow(),
            layer.height(),
            layer.padding(),
            layer.inset(),
            layer.gap(),
            layer.radius())
        .anyMatch(number -> !(number >= 0 && number <= LONGEST_LENGTH))) {
      throw invalid("has a number that is not from 0 to 400");
    }
  }

  /** Lets what a layer says under the shape's name override the rest. */
  private static void adapt(JsonNode node, Size.Shape shape, int depth) {
    if (depth > DEEPEST) {
      throw invalid("has too many boxes within boxes");
    }
    if (node instanceof ObjectNode layer) {
      JsonNode own = layer.get(shape.word());
      Stream.of(Size.Shape.values())
          .map(Size.Shape::word)
          .filter(word -> layer.path(word).isObject())
          .forEach(layer::remove);
      if (own instanceof ObjectNode changes) {
        layer.setAll(changes);
      }
    }
    for (JsonNode inner : node) {
      if (inner.isNull() && node.isArray()) {
        throw invalid("has an empty item in a list");
      }
      adapt(inner, shape, depth + 1);
    }
  }

  private static RowkeepException invalid(String why) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "The design " + why + ".",
        "Name one of the built-in designs (%s), or start from a copy of one. Quote values that hold { or #."
            .formatted(String.join(", ", Artwork.BUILT_IN)));
  }
}
