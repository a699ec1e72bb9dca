package dev.rowkeep.connectors.database;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyDual;
import org.postgresql.replication.LogSequenceNumber;

/**
 * The messages of a PostgreSQL slot. The driver's own stream hides keep-alives, which say when the
 * end is reached, and may move the slot by itself. This one never moves it.
 */
final class ReplicationStream {
  private static final int DATA_HEADER_BYTES = 25;
  private static final int STATUS_BYTES = 34;

  private final CopyDual copy;
  private long passed;

  /** Starts with the first transaction that commits at the position or after it. */
  ReplicationStream(Connection replication, String name, long position) throws SQLException {
    copy =
        replication
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyDual(
                "START_REPLICATION SLOT %1$s LOGICAL %2$s (proto_version '1', publication_names '%1$s')"
                    .formatted(name, LogSequenceNumber.valueOf(position).asString()));
  }

  /** Waits for the next message; null for a keep-alive. */
  @Nullable ByteBuffer next() throws SQLException {
    byte[] bytes = copy.readFromCopy();
    if (bytes == null) {
      throw new SQLException("the server ended the stream", "08006");
    }
    ByteBuffer message = ByteBuffer.wrap(bytes);
    if (bytes[0] != 'k') {
      return message.position(DATA_HEADER_BYTES);
    }
    passed = message.getLong(1);
    if (bytes[bytes.length - 1] != 0) {
      // It has been received, and nothing is said to be flushed.
      byte[] status = ByteBuffer.allocate(STATUS_BYTES).put((byte) 'r').putLong(passed).array();
      copy.writeToCopy(status, 0, status.length);
      copy.flushCopy();
    }
    return null;
  }

  /** The position before which the server last said that it had sent everything. */
  long passed() {
    return passed;
  }
}
