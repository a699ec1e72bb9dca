package dev.rowkeep.app.faults;

import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Serves the model's files, whole or spoiled. */
final class FaultyOrigin implements AutoCloseable {
  private final LoopbackOrigin server = new LoopbackOrigin();
  private final Map<String, String> files = new ConcurrentHashMap<>();
  private volatile Function<String, Answer> reply = Answer::csv;

  FaultyOrigin() {
    server.answer(request -> reply.apply(files.get(request.path())));
  }

  String url(String name) {
    return server.url(name + ".csv");
  }

  void offer(String name, String header, List<String> lines) {
    files.put("/" + name + ".csv", header + "\n" + String.join("\n", lines) + "\n");
  }

  /** Cuts at the end of a line, so that what arrives looks like a whole file. */
  void cut(boolean chunked) {
    reply =
        text -> {
          int lastLine = text.length() - 1 - text.lastIndexOf('\n', text.length() - 2);
          Answer answer = Answer.csv(text).cut(lastLine);
          return chunked ? answer.chunked() : answer;
        };
  }

  void stall() {
    reply = text -> Answer.csv(text).stall();
  }

  void mend() {
    reply = Answer::csv;
  }

  @Override
  public void close() {
    server.close();
  }
}
