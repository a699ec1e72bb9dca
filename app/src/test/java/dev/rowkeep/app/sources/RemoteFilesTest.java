package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.CliRunner;
import dev.rowkeep.testkit.Relay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for files on any server, which is reached through a relay that can interfere. */
abstract class RemoteFilesTest {
  static final int HALF_WAY = 100_000;

  @TempDir Path folder;
  @AutoClose final Relay relay = new Relay(serverPort());
  CliRunner cli;

  abstract int serverPort();

  abstract void put(String name, String text) throws IOException;

  abstract String address(String path);

  abstract List<String> signIn();

  @BeforeEach
  void makeHome() {
    cli = new CliRunner(folder);
  }

  CliRunner.Result add(String path, List<String> options) {
    List<String> command = new ArrayList<>(List.of("add", "stock", address(path), "--key", "sku"));
    command.addAll(options);
    return cli.run(command.toArray(String[]::new));
  }

  List<String> rows() {
    return cli.ok("rows", "stock", "--format", "csv").out().lines().toList();
  }

  static void fails(CliRunner.Result result, String... words) {
    assertThat(result.out() + result.err()).contains(words);
    assertThat(result.exit()).isNotZero();
  }

  static void succeeds(CliRunner.Result result) {
    assertThat(result.exit()).as(result.out() + result.err()).isZero();
  }

  @Test
  void aPatternIsOneTable() throws IOException {
    put("a *?.csv", "sku,n\nA,1\n");
    put("a b+c%20é.csv", "sku,n\nB,2\n");
    put("2027/01/c.csv", "sku;n\nC;3\n");
    put("2027/d.csv.part", "sku,n\nD,4\n");
    put(".old/e.csv", "sku,n\nE,5\n");

    succeeds(add("**/*.csv", signIn()));

    assertThat(rows())
        .containsExactlyInAnyOrder(
            "sku,n,_file", "A,1,a *?.csv", "B,2,a b+c%20é.csv", "C,3,2027/01/c.csv");
  }

  @Test
  void aFileThatIsCutOrReplacedDuringItsTransferChangesNothing() throws IOException {
    put("a.csv", "sku,n\nA,1\n");
    succeeds(add("a.csv", signIn()));
    put("a.csv", large(2));

    relay.after(HALF_WAY, Relay.Event.CUT);
    fails(cli.run("sync", "stock"), "cut short");
    relay.after(HALF_WAY, () -> put("a.csv", large(33)));
    fails(cli.run("sync", "stock"), "was being written");
    cli.environment().put("ROWKEEP_MAX_DOWNLOAD", "10KB");
    fails(cli.run("sync", "stock"), "too large");

    assertThat(rows()).containsExactly("sku,n", "A,1");
  }

  @Test
  void anUnchangedFileIsNotFetchedAgain() throws IOException {
    put("a.csv", "sku,n\nA," + "x".repeat(20_000) + "\n");
    succeeds(add("a.csv", signIn()));
    cli.environment().put("ROWKEEP_MAX_DOWNLOAD", "10KB");

    succeeds(cli.run("sync", "stock"));
    fails(cli.run("sync", "stock", "--force"), "too large");
  }

  static String large(int n) {
    return IntStream.range(0, 40_000)
        .mapToObj(i -> "A" + i + "," + n + "\n")
        .collect(Collectors.joining("", "sku,n\n", ""));
  }

  @Test
  void aPrivateAddressIsRefusedUnasked() {
    cli.environment().remove("ROWKEEP_ALLOW_HOSTS");
    fails(add("a.csv", signIn()), "ROWKEEP_ALLOW_HOSTS");
    assertThat(relay.connections()).isZero();
  }
}
