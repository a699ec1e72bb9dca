package dev.rowkeep.app.forward;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;

/** Messages over a socket: a kind, a length and that many bytes. One thread receives; any send. */
final class MessageChannel implements AutoCloseable {
  static final int LONGEST = 1 << 20;

  /** A command is its FOLDER, its ARGUMENTs, then RUN. A VALUE or UNSET answers each VARIABLE. */
  enum Kind {
    FOLDER,
    ARGUMENT,
    OUT_IS_SCREEN,
    ERR_IS_SCREEN,
    RUN,
    VARIABLE,
    VALUE,
    UNSET,
    OUT,
    ERR,
    EXIT
  }

  record Message(Kind kind, ByteBuffer body) {
    String text() {
      return StandardCharsets.UTF_8.decode(body.duplicate()).toString();
    }
  }

  private final SocketChannel channel;

  MessageChannel(SocketChannel channel) {
    this.channel = channel;
  }

  void send(Kind kind, String text) throws IOException {
    send(kind, ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
  }

  synchronized void send(Kind kind, ByteBuffer body) throws IOException {
    ByteBuffer head =
        ByteBuffer.allocate(2 * Integer.BYTES)
            .putInt(kind.name().hashCode())
            .putInt(body.remaining())
            .flip();
    while (head.hasRemaining() || body.hasRemaining()) {
      channel.write(new ByteBuffer[] {head, body});
    }
  }

  Message receive() throws IOException {
    ByteBuffer head = read(2 * Integer.BYTES);
    int code = head.getInt();
    int length = head.getInt();
    for (Kind kind : Kind.values()) {
      if (kind.name().hashCode() == code && length >= 0 && length <= LONGEST) {
        return new Message(kind, read(length));
      }
    }
    throw new IOException("The other end is not this version of Rowkeep");
  }

  /** What is written to it is sent as messages of this kind. */
  OutputStream stream(Kind kind) {
    return new OutputStream() {
      @Override
      public void write(int one) throws IOException {
        write(new byte[] {(byte) one}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        for (int sent = 0; sent < length; sent += LONGEST) {
          send(kind, ByteBuffer.wrap(bytes, from + sent, Math.min(LONGEST, length - sent)));
        }
      }
    };
  }

  private ByteBuffer read(int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
