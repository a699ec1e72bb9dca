package dev.rowkeep.engine.manage.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.advice.Advice.StreamAdvice;
import dev.rowkeep.engine.manage.advice.Advice.Tier;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model's answer, held to what the source offers. The facts' advice fills what it gets wrong. */
final class ModelAnswer {
  private static final int LONGEST_REASON = 300;

  private final Map<String, StreamAdvice> advice = new LinkedHashMap<>();
  private final Set<String> answered = new HashSet<>();
  private final List<String> invented = new ArrayList<>();
  private final List<String> corrected = new ArrayList<>();

  /** {@code fromFacts} is in the order of the streams. */
  ModelAnswer(String text, List<Candidate> streams, List<StreamAdvice> fromFacts) {
    Map<String, Candidate> byName = new HashMap<>();
    streams.forEach(stream -> byName.put(stream.name(), stream));
    fromFacts.forEach(each -> advice.put(each.stream(), each));
    // Models wrap JSON in fences and remarks, and some think aloud before it.
    String answer = text.substring(Math.max(0, text.lastIndexOf("</think>")));
    for (JsonNode item :
        Model.parse(answer.substring(Math.max(0, answer.indexOf('{')))).path("streams")) {
      String name = item.path("stream").asText("");
      Candidate stream = byName.get(name);
      Optional<Tier> tier = constant(Tier.values(), item.path("tier"));
      if (stream == null) {
        invented.add(name);
      } else if (tier.isPresent() && answered.add(name)) {
        advice.put(name, take(item, stream, tier.get()));
      }
    }
    if (answered.isEmpty()) {
      throw Model.unusable("The model's answer named none of the streams in the form asked for.");
    }
  }

  private StreamAdvice take(JsonNode item, Candidate stream, Tier tier) {
    String reason = Words.shorten(item.path("reason").asText("").strip(), LONGEST_REASON);
    Optional<Method> proposed = method(item, stream);
    if (proposed.isEmpty() && tier != Tier.LEAVE_OFF) {
      corrected.add(stream.name());
    }
    Method method = proposed.orElseGet(() -> Method.of(stream));
    return new StreamAdvice(
        stream.name(), tier, method.mode(), method.cursor(), method.key(), reason);
  }

  /** Empty unless the stream could be saved so. */
  private static Optional<Method> method(JsonNode item, Candidate stream) {
    Mode mode = constant(Mode.values(), item.path("mode")).filter(stream::offers).orElse(null);
    if (mode == null) {
      return Optional.empty();
    }
    JsonNode named = item.path("key");
    List<String> key =
        named.isTextual()
            ? List.of(named.asText())
            : named.valueStream().map(JsonNode::asText).distinct().toList();
    key =
        !mode.usesKey()
            ? List.of()
            : key.isEmpty() || !stream.info().key().isEmpty() ? stream.key() : key;
    String cursor =
        stream.hasFixedCursor() ? stream.info().cursor() : item.path("cursor").textValue();
    boolean keyFits =
        key.isEmpty()
            ? !mode.needsKey()
            : key.equals(stream.key()) || stream.columns().containsAll(key);
    boolean cursorFits =
        !mode.needsCursor() || stream.hasFixedCursor() || canBeCursor(stream, cursor);
    return keyFits && cursorFits
        ? Optional.of(new Method(mode, mode.needsCursor() ? cursor : null, key, ""))
        : Optional.empty();
  }

  private static boolean canBeCursor(Candidate stream, @Nullable String name) {

    return name != null
        && (name.equals(stream.info().cursor())
            || stream.info().fields().stream()
                .anyMatch(field -> field.name().equals(name) && stream.info().canBeCursor(name)));
  }

  private static <E extends Enum<E>> Optional<E> constant(E[] all, JsonNode word) {
    String slug = word.asText("").strip().replaceAll("[_ ]", "-");
    return Stream.of(all).filter(each -> Slugs.of(each).equalsIgnoreCase(slug)).findFirst();
  }

  List<StreamAdvice> streams() {
    return List.copyOf(advice.values());
  }

  List<String> notes() {
    List<String> skipped =
        advice.keySet().stream().filter(name -> !answered.contains(name)).toList();
    List<String> notes = new ArrayList<>();
    note(notes, invented, "The model named %s, which the source does not offer.");
    note(
        notes,
        corrected,
        "The model's mode, key or cursor does not fit %s, so those come from the facts.");
    note(notes, skipped, "The advice on %s comes from the facts, and not from the model.");
    return notes;
  }

  private static void note(List<String> notes, List<String> names, String sentence) {
    if (!names.isEmpty()) {
      notes.add(sentence.replace("%s", Words.quoteAll(names)));
    }
  }
}
