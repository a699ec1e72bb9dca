package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingColumnsTest {
  @Test
  void theyCountTowardsTheLimitUntilTheyAreDropped(@TempDir Path folder) {
    CliRunner cli = new CliRunner(folder);
    cli.environment().put("ROWKEEP_MAX_COLUMNS", "10");
    cli.write("t.csv", "k,a,b,c,d\nx,1,2,3,4\ny,5,6,7,8\nz,9,10,11,12");
    cli.ok("add", "t", "t.csv", "--key", "k");
    cli.ok("publish", "t", "--as", "prices");
    cli.write("t.csv", "k,e,f,g,h\nx,1,2,3,4\ny,5,6,7,8\nz,9,10,11,12");
    assertThat(cli.ok("sync", "t", "--json").stream().get("warnings").findValuesAsText("code"))
        .containsOnlyOnce("column-missing", "column-renamed");

    cli.write("t.csv", "k,e,f,g,h,i,j\nx,1,2,3,4,5,6\ny,5,6,7,8,9,9\nz,9,10,11,12,1,1");
    assertThat(cli.run("sync", "t", "--json").stream().get("error").toString())
        .contains("too-large", "rowkeep purge t/data --missing-columns");

    assertThat(cli.run("column", "t", "a", "--drop").err()).contains("/p/prices", "--yes");
    cli.ok("column", "t", "a", "--drop", "--yes");
    cli.ok("sync", "t");
    assertThat(cli.ok("purge", "t", "--missing-columns", "--yes").out())
        .contains("'b', 'c' and 'd'");
    assertThat(cli.ok("sync", "t", "--json").stream().get("warnings")).isEmpty();
  }
}
