package dev.rowkeep.app.forward;

import dev.rowkeep.engine.connection.Caller;
import java.io.OutputStream;
import java.util.List;

/** A command line, where it was typed, and where its output goes. */
public record Invocation(
    List<String> args,
    Caller caller,
    OutputStream out,
    OutputStream err,
    boolean outIsScreen,
    boolean errIsScreen) {
  /** Leaves out the arguments, which may hold secrets. */
  @Override
  public String toString() {
    return "Invocation[" + caller + "]";
  }
}
