package dev.rowkeep.engine.sync;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Deals with a key that was given for a whole workbook, but that some of its sheets do not have.
 */
final class SharedKey {
  private SharedKey() {}

  /**
   * The stream without that key, if it should be read so: it has never synced, and the key was not
   * a slip, since another stream has it.
   */
  static Optional<StreamChoice> waive(
      RunContext context, long streamId, Map<Long, StreamResult> results) {
    Problem error = requireNonNull(results.get(streamId)).error();
    StreamEdit first = context.connection().firstChoices();
    if (error == null
        || error.code() != ErrorCode.KEY_COLUMN_MISSING
        || !first.scope().equals(StreamEdit.Scope.ALL)) {
      return Optional.empty();
    }
    return context
        .store()
        .write(
            sql -> {
              Set<Long> synced = TableRecords.ofConnection(sql, context.connection().id()).keySet();
              List<StreamChoice> sharing =
                  ConnectionRecords.streams(sql, context.connection().id()).stream()
                      .filter(stream -> stream.keyInUse().equals(first.key()))
                      .toList();
              Optional<StreamChoice> keyless =
                  sharing.stream()
                      .filter(
                          stream ->
                              stream.id() == streamId
                                  && !synced.contains(streamId)
                                  && !stream.mode().needsKey())
                      .filter(
                          stream ->
                              sharing.stream().map(StreamChoice::id).anyMatch(synced::contains))
                      .map(StreamChoice::withoutKey)
                      .findAny();
              keyless.ifPresent(stream -> ConnectionRecords.updateStream(sql, stream));
              return keyless;
            });
  }
}
