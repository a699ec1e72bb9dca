package dev.rowkeep.app.sources;

import static dev.rowkeep.app.sources.RemoteFilesTest.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.CliRunner;
import dev.rowkeep.testkit.MySqlServer;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.SshServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Databases under a name that only the bastion knows, so that no connection can go round it. */
class BastionTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDatabaseIsReadThroughItAndTlsChecksTheRealName(boolean isPostgres) throws IOException {
    SshServer bastion = SshServer.shared();
    CliRunner cli = new CliRunner(folder);
    TestDatabase database;
    if (isPostgres) {
      database = PostgresServer.shared().newDatabase();
      cli.write("ca.pem", PostgresServer.shared().certificate());
    } else {
      cli.environment().put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
      database = MySqlServer.shared(MySqlServer.Maker.MARIADB).newDatabase();
      cli.write("ca.pem", MySqlServer.shared(MySqlServer.Maker.MARIADB).certificate());
    }
    database.run("CREATE TABLE orders (id int PRIMARY KEY, note text)");
    database.run("INSERT INTO orders VALUES (1, repeat('ab', 30000)), (2, 'b')");
    String inner = database.address().replace("127.0.0.1", SshServer.INNER_HOST);

    cli.ok(
        "add",
        "shop",
        inner,
        "--stream=orders",
        "--mode=log",
        "--ssh=vendor@127.0.0.1:" + bastion.port(),
        "--ssh-key=" + bastion.key());
    assertThat(cli.ok("rows", "shop", "--format", "csv").out()).contains("ab".repeat(30000), "2,b");
    assertThat(cli.ok("status", "shop").out()).contains(bastion.fingerprint("ed25519"));
    database.run("UPDATE orders SET note = 'c' WHERE id = 2");
    assertThat(cli.ok("sync", "shop", "--json").stream().path("updated").asInt()).isOne();
    assertThat(cli.ok("streams", "shop", "--json").json().at("/0/mode").asText()).isEqualTo("log");
    cli.ok("edit", "shop", "--mode=overwrite");
    cli.ok("sync", "shop");

    // The certificate is for 127.0.0.1.
    cli.ok("edit", "shop", "--ca-file", "ca.pem");
    fails(cli.run("sync", "shop", "--json"), "\"certificate\"", SshServer.INNER_HOST);
    cli.ok("edit", "shop", "--source", database.address());
    cli.ok("sync", "shop");

    cli.ok("edit", "shop", "--mode", "log", "--ca-file", "", "--source", inner);
    cli.ok("sync", "shop");
    database.run("DELETE FROM orders WHERE id = 2");
    assertThat(cli.ok("sync", "shop").out()).contains("1 deleted");
    cli.ok("edit", "shop", "--mode", "overwrite");

    cli.ok("edit", "shop", "--host-key", "SHA256:" + "A".repeat(43));
    fails(cli.run("sync", "shop"), "has changed", "--host-key " + bastion.fingerprint("ed25519"));
    cli.environment().remove("ROWKEEP_ALLOW_HOSTS");
    fails(cli.run("sync", "shop"), "ROWKEEP_ALLOW_HOSTS");
  }
}
