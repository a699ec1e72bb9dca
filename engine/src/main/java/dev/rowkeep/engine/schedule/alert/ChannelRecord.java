package dev.rowkeep.engine.schedule.alert;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SignedWebhooks;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A channel as it is stored.
 *
 * @param ciphertext its {@link Channels.Targets}, encrypted
 */
record ChannelRecord(long id, Channel channel, String ciphertext) {
  static List<ChannelRecord> all(Sql sql) {
    return sql.list(
        "SELECT record FROM rowkeep.alert_channels ORDER BY id",
        row -> Json.read(row.getString(1), ChannelRecord.class));
  }

  static Optional<ChannelRecord> find(Sql sql, String name) {
    return all(sql).stream().filter(each -> each.channel().name().equalsIgnoreCase(name)).findAny();
  }

  static ChannelRecord get(Sql sql, String name) {
    return find(sql, name)
        .orElseThrow(
            () ->
                new RowkeepException(
                        ErrorCode.NOT_FOUND,
                        "There is no alert channel %s.".formatted(Words.quote(name)),
                        "Check the name in the list of channels.")
                    .with(Remedy.to(Action.SHOW_ALERTS)));
  }

  boolean getsAlerts() {
    return !channel.name().startsWith(TableWebhooks.PREFIX);
  }

  void delete(Sql sql) {
    dropDeliveries(sql);
    sql.run("DELETE FROM rowkeep.alert_channels WHERE id = ?", id);
  }

  void save(Sql sql) {
    sql.save("rowkeep.alert_channels", Map.of("id", id), Map.of("record", Json.write(this)));
  }

  void dropDeliveries(Sql sql) {
    sql.run("DELETE FROM rowkeep.alert_deliveries WHERE channel_id = ?", id);
  }

  /** Notes how a delivery went, unless the channel has been changed or removed meanwhile. */
  void note(Sql sql, SignedWebhooks.Attempt attempt) {
    find(sql, channel.name())
        .filter(now -> now.ciphertext.equals(ciphertext))
        .ifPresent(now -> new ChannelRecord(id, now.channel.after(attempt), ciphertext).save(sql));
  }
}
