package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator's script learns from the command line. */
class StatusCheckTest {
  @TempDir Path folder;

  @Test
  void theExitStatusTellsHeldFromFailedOrOverdue() {
    CliRunner cli = new CliRunner(folder);
    cli.write("a.csv", "k,v\n1,a\n");
    cli.write("b.csv", "k,v\n1,a\n");
    cli.ok("add", "a", "a.csv", "--key", "k", "--every", "manual");
    cli.ok("add", "b", "b.csv", "--every", "1h");
    cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofMinutes(65)));
    cli.ok("status", "--check");

    cli.write("a.csv", "k,v\n");
    cli.run("sync", "a");
    assertThat(cli.run("status", "--check").exit()).isEqualTo(3);
    cli.setClock(Clock.offset(Clock.systemUTC(), Duration.ofMinutes(80)));
    CliRunner.Result late = cli.run("status", "--check");
    assertThat(late.exit()).isOne();
    assertThat(late.out()).contains("overdue");
    cli.ok("status");

    cli.write("a.csv", "other,v\n1,a\n");
    cli.run("sync");
    assertThat(cli.run("status", "--check", "--json").exit()).isOne();
    cli.ok("status", "b", "--check");
  }

  @Test
  void aNewStreamIsMentionedUntilSomeoneDecidesOnIt() {
    CliRunner cli = new CliRunner(folder);
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run("CREATE TABLE a (id int)");
    assertThat(cli.ok("add", "crm", database.address()).err()).doesNotContain("new at");
    database.run("CREATE TABLE refunds (id int)");
    for (String command : new String[] {"sync crm", "status", "status crm"}) {
      assertThat(cli.ok(command.split(" ")).err())
          .contains("'refunds' is new at the source", "rowkeep edit crm --on refunds");
    }
    cli.ok("edit", "crm", "--off", "refunds");
    assertThat(cli.ok("sync").err() + cli.ok("status").err()).doesNotContain("refunds");
  }
}
