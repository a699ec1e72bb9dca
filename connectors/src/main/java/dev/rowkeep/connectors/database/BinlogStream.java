package dev.rowkeep.connectors.database;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.event.ByteArrayEventData;
import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.EventHeaderV4;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.RotateEventData;
import com.github.shyiko.mysql.binlog.event.TableMapEventData;
import com.github.shyiko.mysql.binlog.event.TransactionPayloadEventData;
import com.github.shyiko.mysql.binlog.event.deserialization.ByteArrayEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer.EventDataWrapper;
import com.github.shyiko.mysql.binlog.event.deserialization.EventHeaderV4Deserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.FormatDescriptionEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.RotateEventDataDeserializer;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One reading of the binary log. It stops at any failure, which the library would skip. */
final class BinlogStream extends BinaryLogClient.AbstractLifecycleListener {
  /** Where a file's first event is. */
  static final long FILE_START = 4;

  private static final Duration HEARTBEAT = Duration.ofSeconds(10);
  private static final Set<EventType> BEGINNINGS =
      EnumSet.of(
          EventType.GTID, EventType.ANONYMOUS_GTID, EventType.GTID_TAGGED, EventType.MARIADB_GTID);

  /** Held, or its level would be forgotten. */
  private static final Logger LIBRARY = Logger.getLogger("com.github.shyiko.mysql.binlog");

  private final BinaryLogClient client;
  private final Socket socket;
  private final BinlogChanges changes;
  private final Map<Long, String> stamps = new HashMap<>();
  private LogPosition transaction;
  private LogPosition reached;
  private volatile boolean isStopped;
  private @Nullable Exception failure;

  /** {@code client} knows where to connect and how, and {@code socket} is not connected yet. */
  BinlogStream(
      BinaryLogClient client, Socket socket, String file, long offset, BinlogChanges changes) {
    LIBRARY.setLevel(Level.OFF);
    this.client = client;
    this.socket = socket;
    this.changes = changes;
    transaction = position(file, offset);
    reached = transaction;
    client.setSocketFactory(() -> socket);
    client.setBinlogFilename(file);
    client.setBinlogPosition(offset);
    client.setKeepAlive(false);
    client.setEventDeserializer(asBytes());
    client.registerLifecycleListener(this);
  }

  static LogPosition position(String file, long offset) {
    return new LogPosition(Long.parseLong(file.substring(file.lastIndexOf('.') + 1)), offset, "");
  }

  /** Most events are of no concern, and one that cannot be decoded must not end the reading. */
  private static EventDeserializer asBytes() {
    ByteArrayEventDataDeserializer bytes = new ByteArrayEventDataDeserializer();
    EventDeserializer events =
        new EventDeserializer(
            new EventHeaderV4Deserializer(), bytes, new HashMap<>(), new HashMap<>());
    events.setEventDataDeserializer(
        EventType.FORMAT_DESCRIPTION, new FormatDescriptionEventDataDeserializer());
    events.setEventDataDeserializer(EventType.ROTATE, new RotateEventDataDeserializer());
    events.setEventDataDeserializer(
        EventType.TABLE_MAP,
        new EventDataWrapper.Deserializer(in -> new TableMapEventData(), bytes));
    TransactionPayloadEventData unopened = new TransactionPayloadEventData();
    unopened.setUncompressedEvents(new ArrayList<>());
    events.setEventDataDeserializer(EventType.TRANSACTION_PAYLOAD, in -> unopened);
    return events;
  }

  /**
   * Reads up to a position, or to the log's end if that comes first. Such a reader has no server
   * id, and so is in no replica's way.
   *
   * @param begins told where each transaction begins
   * @return whether it got there
   */
  boolean readTo(LogPosition end, Duration stall, Consumer<LogPosition> begins) throws IOException {
    client.setBlocking(false);
    read(stall, begins, () -> !end.isAfter(reached) && stamps.containsKey(end.file()));
    return !end.isAfter(reached) && stamps.containsKey(end.file());
  }

  /** Returns once there is news, or the server has ended the reading. */
  void readUntilNews() throws IOException {
    // The server ends an earlier reading with the same id. People number replicas far below these.
    client.setServerId(ThreadLocalRandom.current().nextLong(1L << 30, 1L << 31));
    client.setHeartbeatInterval(HEARTBEAT.toMillis());
    read(HEARTBEAT.multipliedBy(3), at -> {}, changes::hasNews);
  }

  private void read(Duration silence, Consumer<LogPosition> begins, BooleanSupplier isDone)
      throws IOException {
    client.registerEventListener(
        event -> {
          try {
            if (!isStopped) {
              take(event, begins);
              if (isDone.getAsBoolean()) {
                stop();
              }
            }
          } catch (RuntimeException e) {
            onCommunicationFailure(client, e);
          }
        });
    try (socket) {
      socket.setSoTimeout((int) Math.min(Integer.MAX_VALUE, silence.toMillis()));
      client.connect();
    }
    if (failure != null) {
      throw failure instanceof IOException io ? io : new IOException(failure);
    }
  }

  private void take(Event event, Consumer<LogPosition> begins) {
    EventHeaderV4 header = event.getHeader();
    EventType type = header.getEventType();
    if (event.getData() instanceof RotateEventData rotation) {
      LogPosition next = position(rotation.getBinlogFilename(), rotation.getBinlogPosition());
      if (next.file() != reached.file()) {
        // A file that the server ended by itself says so. The reader makes this one up.
        if (header.getTimestamp() == 0) {
          changes.allUnclear(new LogPosition(next.file(), 0, ""), "the server was restarted");
        }
        reached = next;
        transaction = next;
      }
      return;
    }
    if (type == EventType.FORMAT_DESCRIPTION) {
      stamps.put(reached.file(), header.getServerId() + "@" + header.getTimestamp() / 1000);
    } else {
      if (BEGINNINGS.contains(type) && header.getPosition() >= reached.offset()) {
        transaction = new LogPosition(reached.file(), header.getPosition(), "");
        begins.accept(transaction);
      }
      Object data =
          event.getData() instanceof EventDataWrapper both ? both.getExternal() : event.getData();
      changes.take(
          type, data instanceof ByteArrayEventData raw ? raw.getData() : new byte[0], transaction);
    }
    if (header.getNextPosition() > reached.offset() && type != EventType.HEARTBEAT) {
      reached = new LogPosition(reached.file(), header.getNextPosition(), "");
    }
  }

  /** Who began a file that was read, and when. A log that is reset uses the same numbers again. */
  Optional<String> stamp(long file) {
    return Optional.ofNullable(stamps.get(file));
  }

  /** From any thread. */
  void stop() {
    isStopped = true;
    try {
      socket.close();
    } catch (IOException e) {
      LIBRARY.log(Level.FINE, "The line is gone already.", e);
    }
  }

  @Override
  public void onCommunicationFailure(BinaryLogClient unused, Exception e) {
    if (!isStopped) {
      failure = e;
      stop();
    }
  }

  @Override
  public void onEventDeserializationFailure(BinaryLogClient unused, Exception e) {
    onCommunicationFailure(client, e);
  }
}
