package dev.rowkeep.app.server;

import dev.rowkeep.engine.base.sql.Breaker;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.function.Supplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** Notices that a client has hung up, which Jetty does only when it next writes to it. */
public final class HangUps {
  private HangUps() {}

  /** Runs work that only reads, and breaks off its queries if the request's client leaves. */
  public static <T> T watchDuring(Context context, Supplier<T> work) {
    Object transport =
        ServletContextRequest.getServletContextRequest(context.req())
            .getConnectionMetaData()
            .getConnection()
            .getEndPoint()
            .getTransport();
    return Breaker.when(() -> transport instanceof SocketChannel socket && hasEnded(socket), work);
  }

  /** A socket that is ready with nothing to read is at its end. No byte is taken from it. */
  private static boolean hasEnded(SocketChannel socket) {
    try (Selector selector = Selector.open()) {
      socket.register(selector, SelectionKey.OP_READ);
      return selector.selectNow() > 0 && socket.socket().getInputStream().available() == 0;
    } catch (IOException e) {
      return true;
    }
  }
}
