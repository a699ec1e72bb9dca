package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamSettings;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A stream names its key, cursor and hashed columns by their headers, so it must follow when
 * history changes one.
 */
final class StreamKeys {
  private StreamKeys() {}

  static void follow(Sql sql, TableRef target, Table after) {
    UnaryOperator<String> renamed =
        name ->
            ColumnLookup.byOrigin(target.table().columns(), name)
                .flatMap(
                    was ->
                        after
                            .findColumn(was.number())
                            .filter(is -> !is.isMissing())
                            .filter(
                                is -> !Names.fold(is.origin()).equals(Names.fold(was.origin()))))
                .map(Column::origin)
                .orElse(name);
    // Read again, because an edit of the stream does not wait for the table.
    StreamChoice stream =
        StreamChoice.named(
            ConnectionRecords.streams(sql, target.connection().id()), target.stream().name());
    StreamChoice.Choices was = stream.choices();
    StreamChoice.Choices choices =
        was.withKey(was.key().stream().map(renamed).toList())
            .withCursor(was.cursor() == null ? null : renamed.apply(was.cursor()));
    for (String hashed : was.settings().hash()) {
      choices =
          choices.with(StreamSettings.NONE.with(Treatment.HASH, List.of(renamed.apply(hashed))));
    }
    if (!choices.equals(was)) {
      ConnectionRecords.updateStream(sql, stream.with(choices));
    }
  }
}
