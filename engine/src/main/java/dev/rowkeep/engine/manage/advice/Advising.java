package dev.rowkeep.engine.manage.advice;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.manage.advice.Advice.Adviser;
import dev.rowkeep.engine.manage.advice.Advice.StreamAdvice;
import dev.rowkeep.engine.manage.user.Workspace;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamFacts;
import dev.rowkeep.spi.StreamInfo;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Answers "What should I sync?": by the operator's model if there is one, and else from facts. */
public final class Advising {
  /** About as many as a model can answer for in one reply. */
  private static final int MOST_ASKED = 100;

  private final Store store;
  private final Sources sources;
  private final Model model;

  public Advising(Store store, Sources sources, Settings settings, Clock clock) {
    this.store = store;
    this.sources = sources;
    this.model = new Model(store, settings, clock);
  }

  /** The model that would be asked, if there is one. */
  public Optional<String> model() {
    return Optional.of(model.name()).filter(name -> !name.isEmpty());
  }

  /** Asks the source afresh. A null goal is the workspace's. */
  public Advice advise(String name, @Nullable String goal, Adviser preferred, Caller caller) {
    String aim = goal == null ? new Workspace(store).goal() : Workspace.checkedGoal(goal);
    Connection connection = store.read(sql -> ConnectionRecords.get(sql, name));
    List<Candidate> streams = candidates(connection, caller);
    List<StreamAdvice> fromFacts = FactAdviser.advise(streams, aim);
    List<String> notes = List.of();
    if (preferred == Adviser.MODEL && model().isPresent() && !streams.isEmpty()) {
      try {
        String text = model.ask(Question.about(aim, likeliest(streams, fromFacts)));
        ModelAnswer answer = new ModelAnswer(text, streams, fromFacts);
        return new Advice(
            connection.name(),
            aim,
            Adviser.MODEL,
            model.name(),
            ranked(answer.streams()),
            answer.notes());
      } catch (RowkeepException e) {
        notes = List.of(model.redactor().redact(e.problem().message() + " " + e.problem().fix()));
      }
    }
    return new Advice(connection.name(), aim, Adviser.FACTS, null, ranked(fromFacts), notes);
  }

  private List<Candidate> candidates(Connection connection, Caller caller) {
    connection.requireSource();
    Map<String, StreamChoice> saved = new HashMap<>();
    store
        .read(sql -> ConnectionRecords.streams(sql, connection.id()))
        .forEach(stream -> saved.put(stream.name(), stream));
    try (OpenSource source = sources.open(connection, caller.environment(), Progress.NONE)) {
      List<StreamInfo> offered = source.discover();
      Map<String, StreamFacts> facts = source.facts();
      return offered.stream()
          .map(info -> new Candidate(info, facts.get(info.name()), saved.get(info.name())))
          .filter(stream -> stream.saved() == null || !stream.saved().isDetached())
          .toList();
    }
  }

  private static List<Candidate> likeliest(List<Candidate> streams, List<StreamAdvice> advice) {
    Set<String> asked =
        ranked(advice).stream()
            .limit(MOST_ASKED)
            .map(StreamAdvice::stream)
            .collect(Collectors.toSet());
    return streams.stream().filter(stream -> asked.contains(stream.name())).toList();
  }

  private static List<StreamAdvice> ranked(List<StreamAdvice> advice) {
    return advice.stream().sorted(Comparator.comparing(StreamAdvice::tier)).toList();
  }
}
