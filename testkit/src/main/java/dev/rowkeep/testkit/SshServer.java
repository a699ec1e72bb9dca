package dev.rowkeep.testkit;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Real OpenSSH on loopback, with SFTP and forwarding. It never runs as root, and its one user is in
 * a password file of its own, which nss_wrapper shows it in place of the machine's.
 */
public final class SshServer {
  public static final String USER = "vendor";
  public static final String PASSWORD = "ssh-test-secret";
  public static final String PASSPHRASE = "key-test-secret";

  /** A name for 127.0.0.1 that only this server knows. */
  public static final String INNER_HOST = "database.invalid";

  private static final String PASSWORD_HASH =
      "$6$rowkeep$z9n2EZWDs3Rm.Aqxebrf9HkKmvRDhYEJ4rY4N3YSyFmzl0KjgxtsB4vT20JsBPQ8TaXgHH4AaBq1DCtpBrCIl1";
  private static final String CONFIG =
      """
      ListenAddress 127.0.0.1:%2$d
      HostKey %1$s/host-ed25519
      HostKey %1$s/host-ecdsa
      AuthorizedKeysFile %1$s/plain.pub %1$s/locked.pub
      PidFile none
      StrictModes no
      MaxStartups 100
      Subsystem sftp internal-sftp
      """;

  private static @Nullable SshServer shared;

  private final ServerProcess process;
  private final Path home;

  private SshServer(String sshd, Path wrapper) throws IOException {
    process = new ServerProcess("sshd");
    Path folder = process.folder();
    home = Files.createDirectory(folder.resolve("home"));
    makeKey("host-ed25519", "ed25519", "");
    makeKey("host-ecdsa", "ecdsa", "");
    makeKey("plain", "ecdsa", "");
    makeKey("locked", "ed25519", PASSPHRASE);
    Object uid = Files.getAttribute(folder.resolve("plain"), "unix:uid");
    Object gid = Files.getAttribute(folder.resolve("plain"), "unix:gid");
    Files.writeString(
        folder.resolve("passwd"),
        "%s:%s:%s:%s::%s:/bin/sh\n".formatted(USER, PASSWORD_HASH, uid, gid, home));
    Files.writeString(folder.resolve("group"), "%s:x:%s:\n".formatted(USER, gid));
    Files.writeString(folder.resolve("hosts"), "127.0.0.1 " + INNER_HOST + "\n");
    Files.writeString(folder.resolve("config"), CONFIG.formatted(folder, port()));
    process.start(
        () -> new Socket(InetAddress.getLoopbackAddress(), port()).close(),
        ServerProcess.unprivileged(
            "env",
            "LD_PRELOAD=" + wrapper,
            "NSS_WRAPPER_PASSWD=" + folder.resolve("passwd"),
            "NSS_WRAPPER_GROUP=" + folder.resolve("group"),
            "NSS_WRAPPER_HOSTS=" + folder.resolve("hosts"),
            sshd,
            "-De",
            "-f",
            folder.resolve("config").toString()));
  }

  /** The one server of this JVM. Skips the calling test when OpenSSH is not installed. */
  public static synchronized SshServer shared() {
    if (shared == null) {
      shared = own();
    }
    return shared;
  }

  /** Another server, with other keys. */
  public static SshServer own() {
    String sshd = ServerProcess.find("sshd", List.of(Path.of("/usr/sbin")), "openssh-server");
    try (Stream<Path> folders = Files.list(Path.of("/usr/lib"))) {
      return new SshServer(
          sshd,
          Stream.concat(folders, Stream.of(Path.of("/usr/lib64")))
              .map(folder -> folder.resolve("libnss_wrapper.so"))
              .filter(Files::exists)
              .findFirst()
              .orElseGet(() -> abort("Skipped: nss_wrapper is missing. Install libnss-wrapper.")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void makeKey(String name, String type, String passphrase) throws IOException {
    process.prepare("ssh-keygen", "-q", "-a", "1", "-t", type, "-N", passphrase, "-f", name);
  }

  public int port() {
    return process.port();
  }

  /** The user's own folder, in which tests make folders of theirs. */
  public Path home() {
    return home;
  }

  public Path key() {
    return process.folder().resolve("plain");
  }

  /** An Ed25519 key that needs {@link #PASSPHRASE}. */
  public Path lockedKey() {
    return process.folder().resolve("locked");
  }

  /** That of its ed25519 or its ecdsa key, as OpenSSH itself prints it. */
  public String fingerprint(String type) throws IOException {
    String key = process.folder().resolve("host-" + type + ".pub").toString();
    try (var printed = new ProcessBuilder("ssh-keygen", "-lf", key).start().inputReader()) {
      return printed.readLine().split(" ")[1];
    }
  }
}
