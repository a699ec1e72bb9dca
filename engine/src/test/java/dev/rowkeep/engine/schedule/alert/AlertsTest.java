package dev.rowkeep.engine.schedule.alert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.Deployment;
import dev.rowkeep.engine.fixture.OnBothStores;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.connect.StreamPicker;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SignedWebhooks;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.subethamail.smtp.helper.SimpleMessageListener;
import org.subethamail.smtp.server.SMTPServer;

@OnBothStores
class AlertsTest {
  private final LoopbackOrigin receiver = new LoopbackOrigin();
  @Parameter StoreKind kind;
  private Deployment site;
  private Engine engine;
  private String secret;

  @BeforeEach
  void open(@TempDir Path home) {
    site = new Deployment(kind, home);
    engine = site.open();
    site.origin.sheet("a").set("id,v,w", "1,x,y");
    site.origin.sheet("b").set("id", "1");
    site.connect("t", "scripted:", "manual", Workbench.choose(null, null, "id"));
    receiver.serve(Answer.status(204));
    Target target =
        new Target(Target.Kind.WEBHOOK, receiver.url("hook/private-path"), "", "", List.of());
    secret = engine.alertChannels().add("ops", target, site.caller).secret();
  }

  @AfterEach
  void close() {
    receiver.close();
    site.close();
  }

  @Test
  void eachChangeOfStateIsToldOnce() {
    assertThat(sync()).isEmpty();
    site.origin.sheet("a").failAfterRows = 0;
    site.origin.sheet("b").failAfterRows = 0;
    assertThat(sync()).containsExactly("failed [\"a\",\"b\"]");
    assertThat(sync()).isEmpty();

    site.origin.sheet("a").failAfterRows = -1;
    site.origin.sheet("b").set("id");
    assertThat(sync()).containsExactly("recovered [\"a\"]", "held [\"b\"]");
    JsonNode held = Json.read(receiver.requests().get(2).body(), JsonNode.class).get("data");
    assertThat(held.get("link").asText())
        .matches("http://localhost:\\d+/find/table\\?connection=t&stream=b");
    assertThat(held.get("message").asText()).doesNotContain("rowkeep", "TABLE");
    site.origin.sheet("a").set("id,v", "1,x");
    assertThat(sync()).containsExactly("column-missing [\"a\"]");
    assertThat(sync()).isEmpty();

    site.origin.sheet("a").set("id,v,w", "1,x,y");
    site.origin.sheet("b").set("id", "1").failAfterRows = -1;
    assertThat(sync()).containsExactly("recovered [\"a\",\"b\"]");
    String stored =
        engine
            .store()
            .read(
                sql ->
                    sql.list("SELECT record FROM rowkeep.alert_channels", row -> row.getString(1)))
            .toString();
    assertThat(stored).doesNotContain(secret).doesNotContain("private-path");
  }

  @Test
  void aFailingStreamThatIsTurnedOffAndOnIsToldEachTime() {
    site.origin.sheet("a").failAfterRows = 0;
    assertThat(sync()).containsExactly("failed [\"a\"]");
    engine
        .connections()
        .edit(
            "t",
            Connections.Edit.NONE.withStreams(StreamEdit.NONE.withTurnOff(List.of("a"))),
            site.caller);
    assertThat(sync()).containsExactly("recovered [\"a\"]");
    engine
        .connections()
        .edit(
            "t",
            Connections.Edit.NONE.withStreams(StreamEdit.NONE.withTurnOn(List.of("a"))),
            site.caller);
    assertThat(sync()).containsExactly("failed [\"a\"]");
  }

  @Test
  void aConnectionLeftAtThePickerIsNotScheduledAndAlertsNobody() {
    engine
        .previews()
        .connect("left", new SourceConfig("scripted:", Map.of()), "1h", List.of(), site.caller);
    assertThat(engine.scheduler().timing("left").nextSync()).isNull();
    engine
        .syncs()
        .sync(new SyncRequest("left", null, Set.of(), Map.of(), Progress.NONE), opened -> {});
    assertThat(deliverAfter(Duration.ZERO)).isEmpty();
    assertThat(engine.scheduler().timing("left").nextSync()).isNull();

    long first = engine.connections().streams("left").get(0).id();
    engine
        .streamPicker()
        .save("left", List.of(new StreamPicker.Pick(first, true, StreamEdit.NONE)));
    assertThat(engine.scheduler().timing("left").nextSync()).isNotNull();
  }

  @Test
  void aMissingColumnThatStoreFormat7ToldIsNotToldAgain() {
    sync();
    engine
        .store()
        .change(
            sql ->
                sql.run(
                    "INSERT INTO rowkeep.alert_states (connection_id, subject, state) VALUES (?, ?, 'column-missing')",
                    ConnectionRecords.get(sql, "t").id(),
                    "column raw.t__a The source no longer sends the column 'w', so it keeps its old values. Restore it there, or silence this with 'rowkeep column TABLE w --dismiss'."));
    site.origin.sheet("a").set("id,v", "1,x");
    assertThat(sync()).isEmpty();
  }

  @Test
  void aRefusedRecipientNeitherStopsNorRepeatsTheOthersMail() {
    List<String> mails = new CopyOnWriteArrayList<>();
    SMTPServer server =
        SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .hostName("localhost")
            .simpleMessageListener(
                new SimpleMessageListener() {
                  @Override
                  public boolean accept(String from, String to) {
                    return !to.startsWith("left");
                  }

                  @Override
                  public void deliver(String from, String to, InputStream data) {
                    mails.add(to);
                  }
                })
            .build();
    server.start();
    try {
      String address = "smtp://127.0.0.1:" + server.getPortAllocated();
      List<String> to = List.of("left@example.com", "Ann <ann@example.com>");
      engine.alertChannels().remove("ops");
      engine
          .alertChannels()
          .add(
              "mail",
              new Target(Target.Kind.EMAIL, address, "", "bot@example.com", to),
              site.caller);
      raiseAndClear();

      deliverAfter(Duration.ZERO);
      assertThat(mails)
          .as("the alert and the recovery")
          .containsExactly("ann@example.com", "ann@example.com");
      deliverAfter(Duration.ofHours(1));
      assertThat(mails).hasSize(2);
      assertThat(engine.alertChannels().list().get(0).problem().message())
          .contains("refused 'left@example.com'.");
    } finally {
      server.stop();
    }
  }

  @Test
  void aFailedDeliveryIsTriedAgainInOrderUnderTheSameIdAndNeverFollowsARedirect() {
    receiver.serve(
        Answer.redirect(307, receiver.url("elsewhere")),
        Answer.status(429).header("Retry-After", "600"),
        Answer.status(200));
    raiseAndClear();
    assertThat(deliverAfter(Duration.ZERO)).containsExactly("render-failed []");
    assertThat(engine.alertChannels().list().get(0).problem().message()).contains("307");
    assertThat(deliverAfter(Duration.ofSeconds(5))).containsExactly("render-failed []");
    assertThat(deliverAfter(Duration.ofSeconds(599))).isEmpty();
    assertThat(deliverAfter(Duration.ofSeconds(1)))
        .containsExactly("render-failed []", "recovered []");
    assertThat(receiver.requests().stream().map(seen -> seen.header("webhook-id")).distinct())
        .hasSize(2);
    assertThat(engine.alertChannels().list().get(0).problem()).isNull();
  }

  @Test
  void deliveriesEndAfterADayOrWhenTheReceiverIsGone() {
    receiver.serve(Answer.status(500));
    raiseAndClear();
    assertThat(deliverAfter(Duration.ofHours(25))).hasSize(1);
    assertThat(deliverAfter(Duration.ofHours(25))).isEmpty();

    receiver.serve(Answer.status(410));
    raiseAndClear();
    assertThat(deliverAfter(Duration.ZERO)).hasSize(1);
    raiseAndClear();
    assertThat(deliverAfter(Duration.ofHours(1))).isEmpty();
    receiver.serve(Answer.status(200));
    engine.alertChannels().test("ops");
    assertThat(engine.alertChannels().list().get(0).on()).isTrue();
  }

  private void raiseAndClear() {
    engine
        .store()
        .change(
            sql -> {
              Connection connection = ConnectionRecords.get(sql, "t");
              new Alerts(engine.clock(), engine.settings().siteAddress())
                  .raise(sql, connection, "poster", "render-failed", "It broke.", "Mend it.");
              new Alerts(engine.clock(), engine.settings().siteAddress())
                  .raise(sql, connection, "poster", "render-failed", "It broke again.", "Mend it.");
              new Alerts(engine.clock(), engine.settings().siteAddress())
                  .clear(sql, connection, "poster", "It works.");
            });
  }

  private List<String> sync() {
    engine
        .syncs()
        .sync(new SyncRequest("t", null, Set.of(), Map.of(), Progress.NONE), opened -> {});
    return deliverAfter(Duration.ZERO);
  }

  /** The type and streams of each alert that arrives, all of which must be signed. */
  private List<String> deliverAfter(Duration time) {
    int before = receiver.requests().size();
    site.advance(time);
    Deployment.deliverAlerts(engine);
    List<String> alerts = new ArrayList<>();
    for (LoopbackOrigin.Seen seen : receiver.requests().stream().skip(before).toList()) {
      assertThat(seen.header("webhook-signature"))
          .isEqualTo(
              SignedWebhooks.signature(
                  secret,
                  seen.header("webhook-id"),
                  site.now().getEpochSecond(),
                  seen.body().getBytes(StandardCharsets.UTF_8)));
      JsonNode alert = Json.read(seen.body(), JsonNode.class);
      alerts.add(alert.get("type").asText() + " " + alert.at("/data/streams"));
    }
    return alerts;
  }
}
