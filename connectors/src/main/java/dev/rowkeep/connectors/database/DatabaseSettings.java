package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The settings that database sources share. */
record DatabaseSettings(
    Duration lookBack,
    int lookBackRows,
    int stepRows,
    int partRows,
    Duration stall,
    Duration logWait,
    Duration logCheck) {
  static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);

  static final Setting USER =
      Setting.of("user", Setting.Kind.TEXT, "The user name, if the address has none.");
  static final Setting PASSWORD =
      Setting.of("password", Setting.Kind.SECRET, "The password, if the address has none.");
  static final Setting CA_FILE =
      Setting.of(
          "ca-file",
          Setting.Kind.FILE,
          "A PEM file with the authority that signed the database's certificate.");
  static final Setting STALL =
      Setting.of(
          "stall-seconds",
          Setting.Kind.TEXT,
          "How long a database may stay silent before the read fails. Default: 600.");
  static final Setting LOOK_BACK =
      Setting.of(
          "look-back-minutes",
          Setting.Kind.TEXT,
          "How far before a time cursor each incremental read starts. Default: 15.");
  static final Setting LOOK_BACK_ROWS =
      Setting.of(
          "look-back-rows",
          Setting.Kind.TEXT,
          "How many rows before a number cursor each incremental read starts. Default: 1000.");
  static final Setting STEP_ROWS =
      Setting.of(
          "step-rows",
          Setting.Kind.TEXT,
          "Rows in the first saved step of a first incremental read. Default: 250000.");

  static final Setting PART_ROWS =
      Setting.of(
          "part-rows",
          Setting.Kind.TEXT,
          "With the Spark engine, the rows that an executor reads at a time. Default: 500000.");

  static final Setting LOG_WAIT =
      Setting.of(
          "log-wait-seconds",
          Setting.Kind.TEXT,
          "How long the change log waits for open transactions when it starts. Default: 10.");

  static final Setting LOG_CHECK =
      Setting.of(
          "log-check-seconds",
          Setting.Kind.TEXT,
          "How often the log mode reads a MySQL table whole, for unlogged writes. Default: 86400.");

  static DatabaseSettings of(SourceConfig config) {
    String newStreams = config.get(Setting.NEW_STREAMS.name()).orElse("off");
    if (!Setting.NEW_STREAMS.choices().contains(newStreams)) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "The setting 'new-streams' cannot be '%s'.".formatted(newStreams),
              "Give on or off.")
          .with(Remedy.set("new-streams", "on"), Remedy.set("new-streams", "off"));
    }
    return new DatabaseSettings(
        Duration.ofMinutes(number(config, LOOK_BACK, 0, 15)),
        number(config, LOOK_BACK_ROWS, 0, 1000),
        number(config, STEP_ROWS, 1, 250_000),
        number(config, PART_ROWS, 1, 500_000),
        Duration.ofSeconds(number(config, STALL, 1, 600)),
        Duration.ofSeconds(number(config, LOG_WAIT, 1, 10)),
        Duration.ofSeconds(number(config, LOG_CHECK, 1, 86_400)));
  }

  /** The settings of incremental reads and the time-out, after a connector's own. */
  static List<Setting> after(Setting... own) {
    return Stream.concat(
            Stream.of(own),
            Stream.of(
                Setting.NEW_STREAMS,
                LOOK_BACK,
                LOOK_BACK_ROWS,
                STEP_ROWS,
                PART_ROWS,
                STALL,
                LOG_WAIT,
                LOG_CHECK))
        .toList();
  }

  /** The user and password that were set apart from the address, as drivers name them. */
  static Map<String, String> login(SourceConfig config) {
    Map<String, String> login = new HashMap<>(config.settings());
    login.keySet().retainAll(Set.of(USER.name(), PASSWORD.name()));
    return login;
  }

  int stallMillis() {
    return (int) Math.min(Integer.MAX_VALUE / 2, stall.toMillis());
  }

  private static int number(SourceConfig config, Setting setting, int least, int standard) {
    String text = config.get(setting.name()).orElse(Integer.toString(standard)).strip();
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "The setting '%s' cannot be '%s'.".formatted(setting.name(), text),
              "Give a whole number from %d to 999999999, such as %d.".formatted(least, standard))
          .with(Remedy.set(setting.name(), String.valueOf(standard)));
    }
    return Integer.parseInt(text);
  }
}
