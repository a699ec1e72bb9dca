package dev.rowkeep.engine.schedule.alert;

import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SignedWebhooks;
import java.time.Clock;
import java.util.Map;

/** Makes one try at getting an alert to a channel. A failure is its result, never an exception. */
final class Courier {
  private final Secrets secrets;
  private final SignedWebhooks webhooks;
  private final GuardedHttp http;

  Courier(Secrets secrets, GuardedHttp http, Clock clock) {
    this.secrets = secrets;
    this.http = http;
    this.webhooks = new SignedWebhooks(http, clock);
  }

  Channels.Targets open(ChannelRecord channel) {
    return Json.read(secrets.decrypt(channel.ciphertext()), Channels.Targets.class);
  }

  SignedWebhooks.Attempt send(ChannelRecord channel, Alert alert) {
    try {
      Target target = open(channel).resolved();
      return switch (target.kind()) {
        case WEBHOOK ->
            webhooks.deliver(
                target.address(), target.secret(), alert.id(), Json.write(alert), Progress.NONE);
        case SLACK -> webhooks.post(slackMessage(target, alert), Progress.NONE);
        case EMAIL ->
            new SignedWebhooks.Attempt(
                Mailer.TAKEN, new Mailer(http, target).send(alert).orElse(null), null, "");
      };
    } catch (RowkeepException e) {
      return new SignedWebhooks.Attempt(0, e.problem(), null, "");
    }
  }

  /** Unescaped, a column's name could mention a whole channel or disguise a link. */
  private static Http.Request slackMessage(Target target, Alert alert) {
    String text =
        (alert.title() + "\n" + alert.text())
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;");
    return Http.Request.post(
        target.address(),
        "application/json",
        Http.Body.of(Json.write(Map.of("text", text, "mrkdwn", false))));
  }
}
