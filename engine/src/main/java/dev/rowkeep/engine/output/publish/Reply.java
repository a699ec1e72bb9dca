package dev.rowkeep.engine.output.publish;

import java.io.IOException;
import java.io.OutputStream;

/** A body that is ready to send, compressed or not. Close it once it is sent. */
public interface Reply extends AutoCloseable {
  /** The same for equal bodies, on any server of the store. */
  String tag();

  /** Whether the owner gave the page an address that is not meant to be found. */
  boolean isUnlisted();

  long length(boolean gzip);

  void writeTo(OutputStream out, boolean gzip) throws IOException;

  @Override
  default void close() {}
}
