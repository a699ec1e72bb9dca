package dev.rowkeep.engine.manage.advice;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.advice.Advice.StreamAdvice;
import dev.rowkeep.engine.manage.advice.Advice.Tier;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Advises from what the source says of its streams. A stream gets the first verdict that fits. */
final class FactAdviser {
  private static final int FEW_CHILDREN = 5;

  private final List<Candidate> streams;
  private final Goal goal;
  private final StreamReferences links;
  private final Map<String, Verdict> verdicts = new HashMap<>();

  private record Verdict(Tier tier, String reason) {}

  private FactAdviser(List<Candidate> streams, String goal) {
    this.streams = streams;
    this.goal = new Goal(goal);
    this.links = new StreamReferences(streams);
  }

  /** In the order of the streams. */
  static List<StreamAdvice> advise(List<Candidate> streams, String goal) {
    return new FactAdviser(streams, goal).advise();
  }

  private List<StreamAdvice> advise() {
    decide(this::leftOff);
    decide(this::namedByGoal);
    if (core().isEmpty()) {
      decide(this::central);
    }
    if (core().isEmpty()) {
      undecided()
          .filter(stream -> stream.rows() != null || streams.size() == 1)
          .max(Comparator.comparing(stream -> Objects.requireNonNullElse(stream.rows(), 0L)))
          .ifPresent(
              largest ->
                  verdicts.put(
                      largest.name(), new Verdict(Tier.CORE, "It holds most of the data.")));
    }
    Set<String> core = core();
    decide(stream -> linkedTo(core, stream));
    decide(this::relatedToGoal);
    Verdict rest =
        core.isEmpty()
            ? new Verdict(
                Tier.USEFUL,
                "Nothing tells it from the other streams; a goal that names what you need would.")
            : new Verdict(Tier.OPTIONAL, "Nothing ties it to the core streams.");
    return streams.stream()
        .map(stream -> advice(stream, verdicts.getOrDefault(stream.name(), rest)))
        .toList();
  }

  private static StreamAdvice advice(Candidate stream, Verdict verdict) {
    Method method = Method.of(stream);
    String reason =
        verdict.tier() == Tier.LEAVE_OFF
            ? verdict.reason()
            : (verdict.reason() + " " + method.reason()).strip();
    return new StreamAdvice(
        stream.name(), verdict.tier(), method.mode(), method.cursor(), method.key(), reason);
  }

  private void decide(Function<Candidate, Optional<Verdict>> rule) {
    Map<String, Verdict> found = new HashMap<>();
    undecided()
        .forEach(
            stream -> rule.apply(stream).ifPresent(verdict -> found.put(stream.name(), verdict)));
    verdicts.putAll(found);
  }

  private Stream<Candidate> undecided() {
    return streams.stream().filter(stream -> !verdicts.containsKey(stream.name()));
  }

  private Set<String> core() {
    return verdicts.entrySet().stream()
        .filter(entry -> entry.getValue().tier() == Tier.CORE)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  private Optional<Verdict> leftOff(Candidate stream) {
    List<String> name = Terms.ofStream(stream.name());
    Optional<String> reason;
    if (goal.excludes(name)) {
      reason = Optional.of("Your goal leaves it out.");
    } else if (Objects.equals(stream.rows(), 0L)) {
      reason = Optional.of("It is empty.");
    } else {
      // "orders" in a goal does not ask for order_logs, but "logs" does.
      reason =
          Plumbing.of(stream)
              .filter(kind -> goal.mentions(head(name)).isEmpty())
              .map(Plumbing::reason);
    }
    return reason.map(text -> new Verdict(Tier.LEAVE_OFF, text));
  }

  /** The last word says what a table holds: customer_notes holds notes, and not customers. */
  private static List<String> head(List<String> name) {
    return name.subList(Math.max(0, name.size() - 1), name.size());
  }

  private Optional<Verdict> namedByGoal(Candidate stream) {
    List<String> head = head(Terms.ofStream(stream.name()));
    return goal.mentions(head)
        .map(word -> "Your goal mentions %s.".formatted(Words.quote(word)))
        .or(
            () ->
                head.stream()
                    .flatMap(term -> goal.implies(term).stream())
                    .findFirst()
                    .map(
                        word ->
                            "A question about %s usually needs it.".formatted(Words.quote(word))))
        .map(reason -> new Verdict(Tier.CORE, reason));
  }

  private Optional<Verdict> central(Candidate stream) {
    List<String> children =
        links.childrenOf(stream.name()).stream()
            .filter(child -> !verdicts.containsKey(child))
            .toList();
    return children.size() > (links.parentsOf(stream.name()).isEmpty() ? 1 : 0)
        ? Optional.of(new Verdict(Tier.CORE, referredToBy(children)))
        : Optional.empty();
  }

  private Optional<Verdict> linkedTo(Set<String> core, Candidate stream) {
    List<String> children =
        links.childrenOf(stream.name()).stream().filter(core::contains).toList();
    List<String> parents = links.parentsOf(stream.name()).stream().filter(core::contains).toList();
    if (!children.isEmpty()) {
      return Optional.of(new Verdict(Tier.USEFUL, referredToBy(children)));
    }
    if (parents.isEmpty()) {
      return Optional.empty();
    }
    // Most tables point at a table such as users; a name like order_items shows a real part.
    List<String> name = Terms.ofStream(stream.name());
    boolean isPart = parents.stream().anyMatch(parent -> name.containsAll(Terms.ofStream(parent)));
    return isPart
            || parents.stream().anyMatch(parent -> links.childrenOf(parent).size() <= FEW_CHILDREN)
        ? Optional.of(
            new Verdict(Tier.USEFUL, "It adds detail to %s.".formatted(Words.quoteAll(parents))))
        : relatedToGoal(stream)
            .or(
                () ->
                    Optional.of(
                        new Verdict(
                            Tier.OPTIONAL,
                            "It refers to %s, as many tables do."
                                .formatted(Words.quoteAll(parents)))));
  }

  private Optional<Verdict> relatedToGoal(Candidate stream) {
    List<String> name = Terms.ofStream(stream.name());
    return goal.mentions(name)
        .or(() -> name.stream().flatMap(term -> goal.implies(term).stream()).findFirst())
        .map(word -> "Its name relates to %s in your goal.".formatted(Words.quote(word)))
        .or(
            () ->
                stream.columns().stream()
                    .filter(column -> goal.mentions(head(Terms.of(column))).isPresent())
                    .findFirst()
                    .map(
                        column ->
                            "Its column %s matches your goal.".formatted(Words.quote(column))))
        .map(reason -> new Verdict(Tier.USEFUL, reason));
  }

  private static String referredToBy(List<String> children) {
    return "%s %s to it."
        .formatted(Words.quoteAll(children), children.size() == 1 ? "refers" : "refer");
  }
}
