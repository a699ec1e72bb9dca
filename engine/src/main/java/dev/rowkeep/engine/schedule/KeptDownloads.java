package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.spi.BucketAccess;
import dev.rowkeep.spi.FilePlace;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a run's finished downloads until it ends, so that it need not repeat them after a restart.
 */
final class KeptDownloads implements Http {
  private static final Duration FRESH_FOR = Duration.ofHours(1);

  /** Not the others, which may hold cookies. */
  private static final Set<String> HEADERS =
      Set.of("content-type", "content-disposition", "etag", "last-modified", "date");

  private record Note(Instant at, int status, Map<String, String> headers) {}

  private final Http http;
  private final Path folder;
  private final Clock clock;
  private final Set<String> asked = ConcurrentHashMap.newKeySet();

  KeptDownloads(Http http, Path folder, Clock clock) {
    this.http = http;
    this.folder = folder;
    this.clock = clock;
  }

  @Override
  public Reply send(Request request, Progress progress) {
    return http.send(request, progress);
  }

  @Override
  public Reply download(Request request, Path target, Progress progress) {
    String name = nameOf(request);
    // A run that asks twice wants a newer answer.
    Optional<Reply> kept = asked.add(name) ? reuse(name, request, target) : Optional.empty();
    if (kept.isPresent()) {
      return kept.get();
    }
    Reply reply = http.download(request, target, progress);
    if (reply.isSuccess()) {
      keep(name, reply, target);
    }
    return reply;
  }

  @Override
  public Socket connect(String host, int port) throws IOException {
    return http.connect(host, port);
  }

  @Override
  public void save(InputStream content, long size, String host, Path target, Progress progress)
      throws IOException {
    http.save(content, size, host, target, progress);
  }

  @Override
  public FilePlace bucket(BucketAccess access, Progress progress) {
    return http.bucket(access, progress);
  }

  private Optional<Reply> reuse(String name, Request request, Path target) {
    try {
      Note note = Json.read(Files.readString(folder.resolve(name + ".json")), Note.class);
      if (note.at().plus(FRESH_FOR).isBefore(clock.instant())) {
        return Optional.empty();
      }
      Files.createLink(target, folder.resolve(name));
      return Optional.of(new Reply(note.status(), request.address(), note.headers(), Body.NONE));
    } catch (IOException | UncheckedIOException noneKept) {
      return Optional.empty();
    }
  }

  private void keep(String name, Reply reply, Path file) {
    Map<String, String> headers = new HashMap<>(reply.headers());
    headers.keySet().retainAll(HEADERS);
    Path note = folder.resolve(name + ".json");
    try {
      Files.createDirectories(folder);
      Files.deleteIfExists(note);
      Files.deleteIfExists(folder.resolve(name));
      // After a power cut, a file that was not forced to disk could pass for a shorter one.
      try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Files.createLink(folder.resolve(name), file);
      Files.writeString(note, Json.write(new Note(clock.instant(), reply.status(), headers)));
    } catch (IOException | UnsupportedOperationException onlyCostsAnotherDownload) {
      Folders.delete(folder);
    }
  }

  private static String nameOf(Request request) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(
          (request.method() + " " + request.address() + " ").getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(digest.digest(request.body().bytes()));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This Java has no SHA-256", e);
    }
  }
}
