package dev.rowkeep.app.forward;

import dev.rowkeep.engine.base.spool.Folders;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** The Unix socket on which a server takes commands. Only the home folder's owner can reach it. */
final class CommandSocket {
  /** macOS allows 104 bytes and Linux 108, with the closing zero. */
  private static final int LONGEST_PATH = 100;

  private interface Use<T> {
    T at(UnixDomainSocketAddress address) throws IOException;
  }

  private final Path file;
  private final Path folder;

  CommandSocket(Path home) {
    folder = home.resolve("run");
    file = folder.resolve("serve.sock");
  }

  /** The caller has the store, so a socket that is there already was left by a killed server. */
  ServerSocketChannel listen() throws IOException {
    Folders.createPrivate(folder);
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
    delete();
    return byShortPath(
        address -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address));
  }

  /** Empty when no server is listening. */
  Optional<SocketChannel> connect() {
    try {
      return Files.exists(file) ? Optional.of(byShortPath(SocketChannel::open)) : Optional.empty();
    } catch (IOException nobodyThere) {
      return Optional.empty();
    }
  }

  void delete() throws IOException {
    Files.deleteIfExists(file);
  }

  private <T> T byShortPath(Use<T> use) throws IOException {
    if (file.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST_PATH) {
      return use.at(UnixDomainSocketAddress.of(file));
    }
    Path temporary = Files.createTempDirectory(Path.of("/tmp"), "rowkeep");
    Path link = temporary.resolve("run");
    try {
      Files.createSymbolicLink(link, folder);
      return use.at(UnixDomainSocketAddress.of(link.resolve(file.getFileName())));
    } finally {
      Files.deleteIfExists(link);
      Files.delete(temporary);
    }
  }
}
