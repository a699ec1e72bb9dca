package dev.rowkeep.app.forward;

import dev.rowkeep.spi.Waits;
import java.io.IOException;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A forwarded command's environment. Each variable is asked of the command line when it is first
 * needed, so no other leaves it. The server's own stand behind those, and are all that is listed.
 */
final class AskedVariables extends AbstractMap<String, String> {
  private final MessageChannel wire;
  private final Map<String, String> own;
  private final Map<String, Optional<String>> asked = new HashMap<>();
  private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();

  AskedVariables(MessageChannel wire, Map<String, String> own) {
    this.wire = wire;
    this.own = own;
  }

  void hear(MessageChannel.Message answer) {
    answers.add(
        answer.kind() == MessageChannel.Kind.VALUE ? Optional.of(answer.text()) : Optional.empty());
  }

  /** Frees any thread that is waiting for an answer. */
  void hangUp() {
    answers.add(Optional.empty());
  }

  @Override
  public synchronized @Nullable String get(@Nullable Object name) {
    return asked.computeIfAbsent(String.valueOf(name), this::ask).orElse(own.get(name));
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return get(name) != null;
  }

  @Override
  public Set<Entry<String, String>> entrySet() {
    return Collections.unmodifiableMap(own).entrySet();
  }

  private Optional<String> ask(String name) {
    try {
      wire.send(MessageChannel.Kind.VARIABLE, name);
      return answers.take();
    } catch (IOException gone) {
      throw Waits.interrupted();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
  }
}
