package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.testkit.SshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SftpTest extends RemoteFilesTest {
  private final SshServer server = SshServer.shared();
  private final Path files = server.home().resolve(UUID.randomUUID().toString());

  @Override
  int serverPort() {
    return SshServer.shared().port();
  }

  @Override
  void put(String name, String text) throws IOException {
    Files.createDirectories(files.resolve(name).getParent());
    Path draft = Files.writeString(files.resolve(".draft"), text);
    Files.setLastModifiedTime(draft, FileTime.from(Instant.now().minusSeconds(60)));
    Files.move(draft, files.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  String address(String path) {
    return "sftp://vendor@127.0.0.1:%d/~/%s/%s".formatted(relay.port(), files.getFileName(), path);
  }

  @Override
  List<String> signIn() {
    return List.of("--password", SshServer.PASSWORD);
  }

  @Test
  void aLockedKeyNeedsItsPassphraseAndNoSecretIsShown() throws IOException {
    put("a.csv", "sku,n\nA,1\n");
    Files.createSymbolicLink(files.resolve("loop"), files);
    String key = server.lockedKey().toString();
    fails(add("", List.of()), "no password or key");
    fails(add("", List.of("--ssh-key", key + ".pub")), "not the .pub file");
    fails(add("", List.of("--ssh-key", key)), "locked with a passphrase");
    fails(add("", List.of("--ssh-key", key, "--ssh-passphrase", "guess")), "does not unlock");
    fails(add("", List.of("--password", "guess")), "did not let vendor sign in");

    succeeds(add("", List.of("--ssh-key", key, "--ssh-passphrase", SshServer.PASSPHRASE)));

    assertThat(rows()).hasSize(2);
    assertThat(cli.ok("status", "stock").out() + cli.ok("config", "export").out())
        .contains(server.fingerprint("ed25519"))
        .doesNotContain(SshServer.PASSPHRASE, "PRIVATE KEY");
  }

  @Test
  void theHostKeyOfEvenAFailedFirstContactHoldsUntilANewOneIsAccepted() throws IOException {
    fails(add("a.csv", signIn()), "a.csv does not exist");
    SshServer other = SshServer.own();
    relay.leadTo(other.port());
    String accept = "--host-key " + other.fingerprint("ed25519");

    fails(cli.run("sync", "stock"), "has changed", server.fingerprint("ed25519"), accept);
    cli.ok("edit", "stock", "--source", address("b.csv"));
    fails(cli.run("sync", "stock"), "has changed");

    // An owner may publish the fingerprint of any of the server's keys.
    cli.ok("edit", "stock", "--host-key", other.fingerprint("ecdsa"));
    fails(cli.run("sync", "stock"), "b.csv does not exist");
    assertThat(cli.ok("status", "stock").out()).contains("ecdsa-sha2-nistp256 SHA256:");
  }

  @Test
  void aServerThatFallsSilentIsGivenUp() throws IOException {
    put("a.csv", large(1));
    cli.environment().put("ROWKEEP_STALL_TIMEOUT", "2s");
    relay.after(HALF_WAY, () -> Thread.sleep(Long.MAX_VALUE));
    fails(add("a.csv", signIn()), "fell silent");
  }

  @Test
  void aFolderThatCannotBeListedFailsTheWholeRead() throws IOException {
    put("a.csv", "sku,n\nA,1\n");
    Path closed =
        Files.setPosixFilePermissions(Files.createDirectory(files.resolve("b")), Set.of());
    fails(add("", signIn()), "/b/ may not be read");
    Files.delete(closed);
  }
}
