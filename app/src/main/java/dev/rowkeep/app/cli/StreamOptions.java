package dev.rowkeep.app.cli;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamSettings;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of 'add' and 'edit' that choose streams and say how they are synced. */
final class StreamOptions {
  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      description = "The column that tells rows apart. Repeat it for several; '' means none.")
  @Nullable List<String> key;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description =
          "mirror, overwrite, overwrite-dedup, append, incremental, incremental-dedup or log.")
  @Nullable String mode;

  @Option(
      names = "--cursor",
      paramLabel = "COLUMN",
      description = "The column that grows when a row changes, for the incremental modes.")
  @Nullable String cursor;

  @Option(
      names = "--exclude",
      paramLabel = "COLUMN",
      description =
          "Keep a column out of the copy. STREAM/COLUMN means one stream's. Repeat it for several.")
  List<String> exclude = new ArrayList<>();

  @Option(
      names = "--hash",
      paramLabel = "COLUMN",
      description = "Keep only a keyed hash of a column's cells. Repeat it for several.")
  List<String> hash = new ArrayList<>();

  @Option(names = "--include", paramLabel = "COLUMN", description = "Undo --exclude or --hash.")
  List<String> include = new ArrayList<>();

  @Option(
      names = "--stream",
      paramLabel = "STREAM",
      description = "Only this sheet, table or record kind. Repeat it for several.")
  List<String> streams = new ArrayList<>();

  @Option(
      names = "--match",
      paramLabel = "TEXT",
      description = "Set mode, key, cursor and guard only on streams with this in their name.")
  String match = "";

  @Option(names = "--on", paramLabel = "STREAM", description = "Turn a stream on.")
  List<String> on = new ArrayList<>();

  @Option(
      names = "--off",
      paramLabel = "STREAM",
      description = "Turn a stream off. Its table stays.")
  List<String> off = new ArrayList<>();

  @Option(
      names = "--guard",
      paramLabel = "on|off",
      description = "Whether a sync that looks like an accident is held. It starts on.")
  @Nullable String guard;

  @Option(
      names = "--key-check",
      paramLabel = "INTERVAL",
      description =
          "How often incremental-dedup looks for deleted rows: 15m, always, or auto (the default), which is at every sync where that is cheap and else daily.")
  @Nullable String keyCheck;

  @Option(
      names = "--every",
      paramLabel = "INTERVAL",
      description =
          "The schedule: 15m, 1h (the default), 7d, manual, continuous (with --mode log), or cron such as '0 9 * * 1-5 Europe/Berlin'.")
  @Nullable String every;

  private enum Switch {
    ON,
    OFF
  }

  StreamEdit edit() {
    return StreamEdit.NONE
        .withScope(new StreamEdit.Scope(streams, match))
        .withTurnOn(on)
        .withTurnOff(off)
        .withMode(mode == null ? null : Slugs.parse(Mode.class, mode, "mode"))
        .withKey(
            key == null
                ? null
                : key.stream().filter(column -> !column.isEmpty()).distinct().toList())
        .withCursor(cursor)
        .withSettings(
            new StreamSettings(
                guard == null
                    ? null
                    : Slugs.parse(Switch.class, guard, "value of --guard") == Switch.ON,
                keyCheck,
                exclude,
                hash,
                include));
  }
}
