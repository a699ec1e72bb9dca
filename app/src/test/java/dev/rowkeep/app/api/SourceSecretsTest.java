package dev.rowkeep.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceSecretsTest extends SharedServer {
  @Test
  void aViewerSeesTheHostAndPathAloneAndAnAdminWhatIsHarmless() {
    origin.serve("id,v\n1,a\n");
    String source = origin.url("d.csv?appid=hunterhunter&sheet=Wages");
    server
        .api()
        .post(
            "/api/connections?wait=true",
            Map.of("name", "web", "source", source, "settings", Map.of("query", "status=unpaid")))
        .expect(201);
    TestClient viewer = server.signedIn(Role.VIEWER);
    TestClient admin = server.signedIn(Role.ADMIN);

    for (String path :
        List.of(
            "/api/connections",
            "/api/connections/web",
            Link.toConnection("web"),
            Link.toTable("web", "web__data"))) {
      assertThat(viewer.get(path).expect(200).text())
          .contains("/d.csv")
          .doesNotContain("appid", "Wages", "unpaid");
      assertThat(admin.get(path).expect(200).text())
          .contains("appid=***", "sheet=Wages")
          .doesNotContain("hunter");
    }
  }

  @Test
  void aFileMaySpellOutAnUnknownValueBesideAStoredSecret(@TempDir Path folder) {
    CliRunner cli = new CliRunner(folder);
    origin.serve("id,v\n1,a\n");
    cli.ok("add", "web", origin.url("d.csv?city=Oslo&token=hunterhunter"));
    cli.write(
        "c.yaml",
        "connections: {web: {source: '%s'}}"
            .formatted(origin.url("d.csv?city=Oslo&token=${WEB_SECRET}")));
    assertThat(cli.ok("config", "apply", "c.yaml").out()).contains("Nothing needs changing");
  }

  @Test
  void valuesThatMayBeSecretsLeaveAsReferencesButMayBeWrittenOut(
      @TempDir Path folder, @TempDir Path elsewhere) {
    CliRunner cli = new CliRunner(folder);

    origin.serve("[{\"id\": 1}]");
    String body = "{\"query\": \"{ shop(as: \\\"opensesame\\\") { id } }\"}";
    cli.ok("add", "web", origin.url("d?appid=hunterhunter&format=json"), "--body", body);
    String yaml = cli.ok("config", "export").out();
    assertThat(yaml + cli.ok("status", "web", "--json").out())
        .contains("appid=${WEB_SECRET}&format=json", "${WEB_BODY}")
        .doesNotContain("hunter", "opensesame");
    cli.write("c.yaml", yaml);
    assertThat(cli.ok("config", "apply", "c.yaml").out()).contains("Nothing needs changing");
    assertThat(cli.ok("sync", "web", "--json").out()).contains("unchanged");

    CliRunner other = new CliRunner(elsewhere);
    other.environment().put("WEB_BODY", "opensesame");
    other.write("c.yaml", yaml.replace("${WEB_SECRET}", "hunterhunter"));
    other.ok("config", "apply", "c.yaml");
    other.ok("sync", "web");
    LoopbackOrigin.Seen last = origin.requests().get(origin.requests().size() - 1);
    assertThat(last.parameter("appid")).isEqualTo("hunterhunter");
    assertThat(last.body()).contains("(as: \\\"opensesame\\\")");
  }
}
