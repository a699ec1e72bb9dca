package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.testkit.Eventually;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The demo as a newcomer meets it: in a process of its own, by the links that it prints. */
class DemoTest {
  @Test
  @Timeout(240)
  void itShowsEachFeatureAndLeavesNothingBehind(@TempDir Path folder) throws Exception {
    Path scratch = Files.createDirectory(folder.resolve("tmp"));
    Path usersHome = folder.resolve("home");
    Map<String, String> usersSettings =
        Map.of(
            "ROWKEEP_HOME", usersHome.toString(),
            "ROWKEEP_STORE", "not a store",
            "ROWKEEP_SCHEDULING", "off",
            "ROWKEEP_LISTEN", "not an address");
    Process demo = Served.command(usersSettings, scratch, "demo").redirectErrorStream(true).start();
    try (BufferedReader out = demo.inputReader()) {
      String said = String.join("\n", out.lines().takeWhile(l -> !l.startsWith("Ctrl-C")).toList());
      String url = found("running at (http://127\\.0\\.0\\.1:\\d+)", said);
      Path home = Path.of(found("--home '(.*)'", said));

      try (Visit visit = Visit.anonymous(url)) {
        visit
            .open(found("published table +(\\S+)", said))
            .sees("pepper mill")
            .sees("Few left")
            .look("demo-public");
        visit
            .open(found("orphans +(\\S+)", said))
            .fill("Name or email", "demo")
            .fill("Password", found("password (\\S+)", said))
            .press("Sign in")
            .sees("orphaned")
            .look("demo-table");
        visit.open(found("to review +(\\S+)", said)).sees("held").look("demo-held");
        visit.open(found("each product +(\\S+)", said)).sees("tags").look("demo-templates");
        visit.press("posts").sees("Download").look("demo-posts");
        visit
            .open(found("from both +(\\S+)", said))
            .sees("Made from")
            .sees("Held")
            .look("demo-made");
        visit.open(found("seconds +(\\S+)", said)).look("demo-syncs");
      }
      CliRunner beside = new CliRunner(folder);
      beside.environment().put("ROWKEEP_HOME", home.toString());
      Eventually.until(
          "a later sync has brought a product, which was rendered",
          () ->
              beside
                  .ok("renders", "tags")
                  .out()
                  .lines()
                  .anyMatch(l -> l.matches("(?i).*P-1(1[6-9]|[23]).*done.*")));
      Eventually.until(
          "the made table has followed",
          () -> beside.ok("rows", "offer").out().matches("(?s).*P-1(1[6-9]|[23]).*"));
      assertThat(beside.ok("rows", "shop", "--state", "orphaned").out()).contains("P-1");

      demo.toHandle().destroy();
      assertThat(demo.waitFor()).isZero();
      assertThat(home).doesNotExist();
      assertThat(usersHome).doesNotExist();
    } finally {
      demo.destroyForcibly();
    }
  }

  private static String found(String pattern, String text) {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    assertThat(matcher.find()).as("%s in:%n%s", pattern, text).isTrue();
    return matcher.group(1);
  }
}
