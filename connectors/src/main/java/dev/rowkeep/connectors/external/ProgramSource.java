package dev.rowkeep.connectors.external;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a program's streams, with as few starts of it as their states allow. */
final class ProgramSource implements Source {
  private static final Notice DECIMALS =
      Notice.newRule("singer-decimals", "fields of the format singer.decimal are decimals");

  private final Launcher launcher;
  private final Protocol protocol;
  private final Map<String, OfferedStream> offered = new LinkedHashMap<>();
  private final Set<ReadRequest> expected = new LinkedHashSet<>();
  private final Map<ReadRequest, Begun> begun = new HashMap<>();
  private final Map<String, Problem> failuresOwed = new HashMap<>();
  private final List<Execution> executions = new ArrayList<>();

  private record Begun(Execution execution, Capture capture) {}

  ProgramSource(Launcher launcher) {
    this.launcher = launcher;
    this.protocol = launcher.program().protocol();
  }

  @Override
  public List<StreamInfo> discover() {
    offered.clear();
    protocol.discover(launcher).forEach(stream -> offered.put(stream.info().name(), stream));
    return offered.values().stream().map(OfferedStream::info).toList();
  }

  @Override
  public void expect(List<ReadRequest> requests) {
    requests.stream().filter(next -> offered.containsKey(next.stream())).forEach(expected::add);
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    Problem owed = failuresOwed.remove(request.stream());
    if (owed != null) {
      throw ProgramFailures.thrown(owed);
    }
    if (!begun.containsKey(request)) {
      begin(request);
    }
    Begun read = requireNonNull(begun.remove(request));
    boolean mayStopAtAState = request.extent() == ReadRequest.Extent.FROM_STATE;
    try (Capture capture = read.capture()) {
      sink.keepWhole(capture.stream().freeObjects());
      List<Field> decimals = capture.stream().decimalsInStrings();
      if (!decimals.isEmpty()) {
        sink.declare(decimals);
        sink.notice(DECIMALS);
      }
      while (read.execution().isRunning()) {
        // Waiting again while records pile up would leave this thread idle.
        while (capture.deliverFullPages(
            mayStopAtAState ? capture.sizeAtState() : capture.size(), sink)) {
          launcher.config().save();
        }
      }
      Problem failure = read.execution().failureOf(capture);
      if (failure == null) {
        capture.deliverRest(capture.size(), sink);
        if (capture.wasIgnored() && request.state() == null) {
          sink.warn(
              new Warning(
                      "stream-not-sent",
                      "The connector said nothing about this stream. An older Singer tap may need the properties option.")
                  .with(Remedy.set("properties-option", "true")));
        }
        return new ReadResult(capture.state(), false, null);
      }
      if (!mayStopAtAState || capture.sizeAtState() == 0) {
        throw ProgramFailures.thrown(failure);
      }
      // The rows before the last state are kept with it; the failure ends the next step.
      capture.deliverRest(capture.sizeAtState(), sink);
      failuresOwed.put(request.stream(), failure);
      return new ReadResult(capture.state(), true, null);
    }
  }

  private void begin(ReadRequest first) {
    if (!offered.containsKey(first.stream())) {
      throw new RowkeepException(
          ErrorCode.STREAM_GONE,
          "The connector offers no stream '%s'.".formatted(first.stream()),
          "Check its config, or turn the stream off.");
    }
    // Two at once could both spend a token that works only once.
    executions.forEach(Execution::finish);
    List<Capture> captures = new ArrayList<>();
    Set<String> labels = new HashSet<>();
    Optional<String> shared = sharedState(first);
    for (ReadRequest request : Stream.concat(Stream.of(first), expected.stream()).toList()) {
      OfferedStream stream = requireNonNull(offered.get(request.stream()));
      if (Collections.disjoint(labels, stream.labels()) && sharedState(request).equals(shared)) {
        labels.addAll(stream.labels());
        captures.add(new Capture(stream, request, launcher.newPath().get()));
        expected.remove(request);
      }
    }
    Call call = protocol.readCall(List.copyOf(offered.values()), captures, launcher);
    Execution execution = launcher.start(call, captures);
    executions.add(execution);
    captures.forEach(capture -> begun.put(capture.request(), new Begun(execution, capture)));
  }

  /**
   * Each table keeps the state that its own rows were saved with. Streams whose shared states
   * differ are read apart, or one of them would start after rows that it never got.
   */
  private Optional<String> sharedState(ReadRequest request) {
    return Optional.ofNullable(request.state())
        .filter(state -> protocol.isShared(Documents.parse(state)));
  }

  @Override
  public void close() {
    executions.forEach(Execution::close);
  }
}
