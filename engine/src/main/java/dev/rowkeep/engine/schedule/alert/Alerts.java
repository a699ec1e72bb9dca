package dev.rowkeep.engine.schedule.alert;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.log.ChangeLogs;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunListener;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells every channel when something about a connection goes wrong, and when it is right again:
 * once for each change. Its calls are part of the caller's {@code Store.write}, so an alert is
 * queued exactly if what it tells of is saved.
 */
public final class Alerts implements RunListener, Attachment, ChangeLogs.Alarm {
  private static final String RECOVERED = "recovered";
  private static final String COLUMN_MISSING = "column-missing";
  private static final int MESSAGES_TOLD = 5;

  /** The subject of a run that failed before it found any stream. */
  private static final String WHOLE = "sync";

  /** A subject's new state, which is the alert's type. */
  private record Finding(String subject, String state, String stream, String message, String fix) {}

  private final Clock clock;
  private final String site;

  /** {@code site} starts the links to the web app. */
  public Alerts(Clock clock, String site) {
    this.site = site;
    this.clock = clock;
  }

  /**
   * Sends an alert of this type, unless it was the last one raised for the subject.
   *
   * @param subject what it is about within the connection, such as "template/poster"
   */
  public void raise(
      Sql sql, Connection connection, String subject, String type, String message, String fix) {
    tell(
        sql,
        connection,
        null,
        states(sql, connection),
        List.of(new Finding(subject, type, "", message, fix)));
  }

  /** Sends "recovered", if an alert has been raised for the subject since it last was. */
  public void clear(Sql sql, Connection connection, String subject, String message) {
    raise(sql, connection, subject, RECOVERED, message, "");
  }

  @Override
  public void set(Sql sql, Connection connection, String subject, @Nullable Warning warning) {
    if (warning == null) {
      clear(sql, connection, subject, "The source no longer keeps much of its change log.");
    } else {
      raise(sql, connection, subject, warning.code(), warning.message(), "");
    }
  }

  @Override
  public void ending(Sql sql, Connection connection, Run run) {
    if (!run.cause().syncs()) {
      return;
    }
    Map<String, String> states = states(sql, connection);
    List<Finding> findings = new ArrayList<>();
    if (!states.isEmpty() || run.outcome() == Outcome.FAILED) {
      List<StreamChoice> streams = ConnectionRecords.streams(sql, connection.id());
      if (StreamRules.areUndecided(streams)) {
        return;
      }
      streams.stream()
          .filter(stream -> !stream.on())
          .forEach(stream -> findings.addAll(endedBy(stream, states.keySet())));
    }
    for (StreamResult result : run.streams()) {
      Problem error = result.error();
      if (error != null && error.code() == ErrorCode.CANCELLED) {
        continue;
      }
      String subject = result.table() == null ? WHOLE : "sync " + result.table();
      if (result.table() != null && states.containsKey(WHOLE)) {
        // The first stream inherits it, so that neither a failure nor a recovery is told twice.
        save(sql, connection, WHOLE, RECOVERED);
        save(sql, connection, subject, "failed");
        states.put(subject, states.remove(WHOLE));
      }
      if (error != null) {
        findings.add(new Finding(subject, "failed", result.stream(), error.message(), error.fix()));
      } else if (result.outcome() == Outcome.HELD) {
        findings.add(
            new Finding(
                subject,
                "held",
                result.stream(),
                warnings(result, "held").map(Warning::message).collect(joining(" ")),
                ""));
      } else {
        findings.add(new Finding(subject, RECOVERED, result.stream(), "It syncs again.", ""));
        findings.addAll(columnFindings(sql, connection, result, states.keySet()));
      }
    }
    tell(sql, connection, run.run(), states, findings);
  }

  @Override
  public void finished(Connection connection, Run run) {}

  @Override
  public void remove(Sql sql, Connection connection, Collection<Table> tables) {
    sql.run("DELETE FROM rowkeep.alert_states WHERE connection_id = ?", connection.id());
  }

  @Override
  public void forgetQuotes(Sql sql, Connection connection, Table table) {
    Outbox.forgetQuotes(sql, connection.name());
  }

  /** Nothing is wrong with a stream that is off, and what is wrong once it is on again is news. */
  private static List<Finding> endedBy(StreamChoice off, Set<String> raised) {
    String table = "raw." + off.table();
    return raised.stream()
        .filter(
            subject ->
                subject.equals("sync " + table) || subject.startsWith("column " + table + " "))
        .map(subject -> new Finding(subject, RECOVERED, off.name(), "It is turned off.", ""))
        .toList();
  }

  /** Each missing column is a subject of its own, so that a second one is told too. */
  private static List<Finding> columnFindings(
      Sql sql, Connection connection, StreamResult result, Set<String> raised) {
    String prefix = "column " + result.table() + " ";
    Map<String, String> missing = new LinkedHashMap<>();
    for (Warning warning : warnings(result, COLUMN_MISSING).toList()) {
      TableRecords.ofConnection(sql, connection.id()).values().stream()
          .filter(table -> ("raw." + table.name()).equals(result.table()))
          .flatMap(table -> table.missed().stream())
          .forEach(column -> missing.put(columnSubject(prefix, column, raised), warning.message()));
    }
    List<Finding> findings = new ArrayList<>();
    missing.forEach(
        (subject, message) ->
            findings.add(new Finding(subject, COLUMN_MISSING, result.stream(), message, "")));
    raised.stream()
        .filter(subject -> subject.startsWith(prefix) && !missing.containsKey(subject))
        .forEach(
            subject ->
                findings.add(
                    new Finding(
                        subject,
                        RECOVERED,
                        result.stream(),
                        "A missing column is back, or was dismissed or dropped.",
                        "")));
    return findings;
  }

  /** Store format 7 knew such an alert by its whole message, and it must not be told again. */
  private static String columnSubject(String prefix, Column missed, Set<String> raised) {
    String column = Words.quote(missed.name());
    String earlier = prefix + "The source no longer sends the column " + column + ",";
    return raised.stream()
        .filter(subject -> subject.startsWith(earlier))
        .findAny()
        .orElse(prefix + column);
  }

  private static Stream<Warning> warnings(StreamResult result, String code) {
    return result.warnings().stream().filter(warning -> warning.code().equals(code));
  }

  /** Changes of one type make one alert, however many streams they concern. */
  private void tell(
      Sql sql,
      Connection connection,
      @Nullable Long run,
      Map<String, String> states,
      List<Finding> findings) {
    Map<String, List<Finding>> changes = new LinkedHashMap<>();
    for (Finding finding : findings) {
      if (!finding.state().equals(states.getOrDefault(finding.subject(), RECOVERED))) {
        save(sql, connection, finding.subject(), finding.state());
        changes.computeIfAbsent(finding.state(), state -> new ArrayList<>()).add(finding);
      }
    }
    changes.forEach(
        (type, alike) ->
            Outbox.post(sql, Alert.of(type, clock.instant(), details(connection, run, alike))));
  }

  private Alert.Details details(Connection connection, @Nullable Long run, List<Finding> findings) {
    Map<String, Set<String>> streamsByMessage = new LinkedHashMap<>();
    findings.forEach(
        each ->
            streamsByMessage
                .computeIfAbsent(each.message(), message -> new LinkedHashSet<>())
                .add(each.stream()));
    List<String> lines = new ArrayList<>();
    streamsByMessage.forEach(
        (message, alike) ->
            lines.add(
                Set.of("", StreamInfo.LONE).containsAll(alike)
                    ? message
                    : Words.quoteAll(alike) + ": " + message));
    String more =
        lines.size() > MESSAGES_TOLD
            ? "\nAnd %d more.".formatted(lines.size() - MESSAGES_TOLD)
            : "";
    List<String> streams =
        findings.stream()
            .map(Finding::stream)
            .filter(stream -> !stream.isEmpty())
            .distinct()
            .toList();
    return new Alert.Details(
        connection.name(),
        streams,
        run,
        lines.stream().limit(MESSAGES_TOLD).collect(joining("\n", "", more)),
        findings.get(0).fix(),
        link(connection, streams));
  }

  /** The page that shows what is wrong, with its remedies as buttons. */
  private String link(Connection connection, List<String> streams) {
    return "%s/find/table?connection=%s%s"
        .formatted(
            site,
            URLEncoder.encode(connection.name(), StandardCharsets.UTF_8),
            streams.size() == 1
                ? "&stream=" + URLEncoder.encode(streams.get(0), StandardCharsets.UTF_8)
                : "");
  }

  private static Map<String, String> states(Sql sql, Connection connection) {
    Map<String, String> states = new HashMap<>();
    sql.each(
        "SELECT subject, state FROM rowkeep.alert_states WHERE connection_id = ?",
        row -> states.put(row.getString(1), row.getString(2)),
        connection.id());
    return states;
  }

  private static void save(Sql sql, Connection connection, String subject, String state) {
    sql.run(
        "DELETE FROM rowkeep.alert_states WHERE connection_id = ? AND subject = ?",
        connection.id(),
        subject);
    if (!state.equals(RECOVERED)) {
      sql.run(
          "INSERT INTO rowkeep.alert_states (connection_id, subject, state) VALUES (?, ?, ?)",
          connection.id(),
          subject,
          state);
    }
  }
}
