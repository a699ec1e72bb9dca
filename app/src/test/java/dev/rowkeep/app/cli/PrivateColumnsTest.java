package dev.rowkeep.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivateColumnsTest {

  private static final String MAIL = "quiet.person@example.org";
  private static final String PHONE = "555-0100";
  private static final String ROWS = "1,%s,%s\n2,b@example.org,%2$s\n".formatted(MAIL, PHONE);
  private static final String HASH = "hash_[0-9a-f]{32}";

  @TempDir Path folder;
  private CliRunner cli;

  @BeforeEach
  void start() {
    cli = new CliRunner(folder);
    cli.write("t.csv", "k,email,phone\n" + ROWS);
  }

  private CliRunner.Result run(String line) {
    return cli.run(line.split(" "));
  }

  private CliRunner.Result ok(String line) {
    return cli.ok(line.split(" "));
  }

  private JsonNode rows(String table) {
    return ok("rows " + table + " --format json").json();
  }

  private List<String> columns(String table) {
    return ok("columns " + table + " --json").json().findValuesAsText("name");
  }

  private CliRunner.Result update(String text) {
    cli.write("t.csv", text);
    return run("sync t --json");
  }

  private void assertNowhere(String... cells) throws IOException {
    try (Stream<Path> files = Files.walk(cli.home())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        assertThat(Stream.of(cells).filter(bytes::contains)).as("in %s", file).isEmpty();
      }
    }
  }

  private void sqlite(String... statements) throws SQLException {
    try (var db = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("d.db"));
        var statement = db.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  @Test
  void nothingKeepsOrQuotesAPrivateCell() throws IOException {
    ok("add t t.csv --key k --exclude EMAIL --hash data/phone");

    assertThat(columns("t")).containsExactly("k", "phone");
    assertThat(Set.copyOf(rows("t").findValuesAsText("phone")))
        .singleElement()
        .asString()
        .matches(HASH);
    assertThat(
            update("k,email,phone\n" + ROWS.replace("b@", "c@")).stream().get("outcome").asText())
        .isEqualTo("unchanged");
    CliRunner.Result cut = update("k,email,phone\n1," + MAIL + ",555-01");
    assertThat(cut.out()).contains("cut off").doesNotContain(MAIL, "555-01");
    cli.write(
        "u.csv", "name,email,n\nA,a@example.org,4\nB,b@example.org,5\nTotal," + MAIL + ",9\n");
    assertThat(ok("add u u.csv --exclude email --json").out())
        .contains("totals-left-out")
        .doesNotContain(MAIL);
    assertNowhere(MAIL, PHONE);
  }

  @Test
  void aNameThatFitsNothingAndAnExcludedKeyAreRefused() throws IOException {
    CliRunner.Result typo = run("add t t.csv --exclude emial");

    assertThat(typo.exit()).isEqualTo(2);
    assertThat(typo.err()).contains("'emial'", "'email'");
    assertThat(run("status t").exit()).isNotZero();
    assertThat(run("add t t.csv --key email --exclude email").err()).contains("is the key");
    assertThat(run("add t t.csv --hash email --exclude email").err()).contains("only one");
    assertThat(run("add t t.csv --hash email --engine spark").err()).contains("Iceberg");
    assertNowhere(MAIL);
  }

  @Test
  void hashesJoinAcrossSourcesAndNeedTheStoresSecret() throws Exception {
    sqlite(
        "CREATE TABLE people (email TEXT PRIMARY KEY, pin INT, n INT)",
        "INSERT INTO people VALUES ('" + MAIL + "', 1234, 1)",
        "CREATE TABLE other (n INT)");
    cli.write("t.csv", "email,v\n " + MAIL + ",1\n");
    ok("add t t.csv --key email --hash email");
    assertThat(run("add d sqlite:d.db --exclude other/pin").exit()).isEqualTo(2);
    ok("add d sqlite:d.db --hash email --exclude pin");

    assertThat(columns("d/people")).containsExactly("email", "n");
    assertThat(rows("d/people").at("/0/email").asText())
        .matches(HASH)
        .isEqualTo(rows("t").at("/0/email").asText());
    assertNowhere(MAIL);
    Files.delete(cli.home().resolve("secret.key"));
    assertThat(run("sync t --json").stream().at("/error/code").asText())
        .isEqualTo("secret-unavailable");
  }

  @Test
  void aRenameIsHeldWithoutItsCellsAndStaysPrivateOnceApproved() throws IOException {
    ok("add t t.csv --key k --exclude email --guard off");

    CliRunner.Result held = update("k,mail,phone\n" + ROWS);
    assertThat(held.exit()).isEqualTo(3);
    assertThat(held.out()).contains("may have been renamed to 'mail'");
    ok("approve t");
    assertThat(columns("t")).containsExactly("k", "phone");
    assertThat(update("k,mail,phone,city\n" + ROWS).exit()).isZero();
    assertThat(columns("t")).containsExactly("k", "phone", "city");
    assertNowhere(MAIL);
  }

  @Test
  void aColumnThatComesBackLaterUnderAnotherNameIsHeldToo() throws IOException {
    ok("add t t.csv --key k --exclude email");
    assertThat(update("k,phone\n" + ROWS.replaceAll("(?m)^([^,]*),[^,]*", "$1")).exit()).isZero();

    CliRunner.Result held = update("k,mail,phone\n" + ROWS);

    assertThat(held.out()).contains("may have been renamed to 'mail'");
    ok("approve t");
    assertThat(columns("t")).containsExactly("k", "phone");
    assertNowhere(MAIL);
  }

  @Test
  void aRepairedRenameOfAHashedKeyIsStillHashed() throws IOException {
    ok("add t t.csv --key email --hash email");
    JsonNode before = rows("t");

    assertThat(update("k,mail,phone\n" + ROWS).exit()).isNotZero();
    ok("repair t email mail");
    ok("sync t");

    assertThat(rows("t")).isEqualTo(before);
    assertNowhere(MAIL);
  }

  @Test
  void nestedFieldsGoWithTheirParentAndOutOfAList() throws IOException {
    String record = "{'k':%d,'home':{'street':'%s'},'user':%s}\n".replace('\'', '"');
    String user = "{\"name\":\"A\",\"email\":\"" + MAIL + "\"}";
    cli.write(
        "t.jsonl", record.formatted(1, PHONE, user) + record.formatted(2, PHONE, "[" + user + "]"));

    ok("add t t.jsonl --key k --exclude home --exclude user.email");

    assertThat(columns("t")).contains("user.name").doesNotContain("home.street", "user.email");
    assertNowhere(MAIL, PHONE);
  }

  @ParameterizedTest
  @CsvSource({
    "--key k, --exclude",
    "--key email, --hash",
    "--mode mirror, --exclude",
    "--mode mirror, --hash"
  })
  void choosingLaterErasesThePastAndKeepsIds(String identity, String choice) throws IOException {
    ok("add t t.csv " + identity);
    update("k,email,phone\n" + ROWS.replace(MAIL, "new@example.org"));
    List<String> ids = ids();
    assertThat(run("column t email " + choice).exit()).isEqualTo(2);

    ok("column t email " + choice + " --yes");

    assertNowhere(MAIL, "new@example.org");
    assertThat(ok("rows t --as-of 1").out()).contains(PHONE).doesNotContain("@");
    assertThat(ok("sync t --json").stream().get("outcome").asText()).isEqualTo("unchanged");
    assertThat(ids()).isEqualTo(ids);
    if (identity.equals("--key email")) {
      assertThat(run("column t email --include").err()).contains("Choose another key");
      return;
    }
    ok("column t email --include");
    ok("sync t");
    assertThat(rows("t").at("/0/email").asText()).isEqualTo("new@example.org");
    assertThat(ids()).isEqualTo(ids);
  }

  @Test
  void aPostgresStoreHashesAlikeAtOnceAndLater() {
    cli.environment().put("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address());
    ok("add t t.csv --key email");
    ok("add u t.csv --key email --hash email --exclude phone");

    ok("column t email --hash --yes");
    ok("column t phone --exclude --yes");

    assertThat(rows("t")).isEqualTo(rows("u"));
    assertThat(rows("t").at("/0/email").asText()).matches(HASH);
    assertThat(ok("sync t --json").stream().get("outcome").asText()).isEqualTo("unchanged");
  }

  private List<String> ids() {
    return rows("t --meta").findValuesAsText("_rk_id");
  }

  @Test
  void aColumnComesBackForRowsBehindTheCursor() throws Exception {
    sqlite(
        "CREATE TABLE people (id INTEGER PRIMARY KEY, email TEXT, at INT)",
        "INSERT INTO people VALUES (1, '" + MAIL + "', 1), (2, 'b', 1000000)");
    ok("add t sqlite:d.db --mode incremental-dedup --cursor at --exclude email");
    assertThat(run("column t at --hash --yes").err()).contains("is the cursor");

    ok("column t email --include");
    ok("sync t");

    assertThat(rows("t").findValuesAsText("email")).containsExactly(MAIL, "b");
  }

  @Test
  void aColumnThatOnlyADryRunHasSeenCanBeExcluded() throws IOException {
    cli.write("t.csv", "k\n1\n2\n");
    ok("add t t.csv --key k");
    cli.write("t.csv", "k,email,phone\n" + ROWS);
    assertThat(ok("sync t --dry-run --json").out()).contains(MAIL);
    assertThat(run("edit t --exclude email").exit()).isEqualTo(2);

    ok("column t email --exclude");
    ok("sync t");

    assertThat(columns("t")).containsExactly("k", "phone");
    assertNowhere(MAIL);
  }

  @Test
  void pagesAreNamedAndTheirRulesKept() {
    ok("add t t.csv --key k");
    cli.ok(
        "publish",
        "t",
        "--as",
        "people",
        "--column",
        "k",
        "--column",
        "email",
        "--where",
        "phone != 1");

    assertThat(run("column t email --hash").err()).contains("/p/people");
    assertThat(ok("column t email --exclude --yes").err()).contains("/p/people");
    assertThat(run("column t phone --hash --yes").err()).contains("/p/people chooses its rows");
  }

  @Test
  void aConfigurationFileCarriesTheChoices() {
    ok("add t t.csv --exclude email --hash phone");
    cli.write("c.yaml", ok("config export").out());
    ok("remove t --yes");

    ok("config apply c.yaml");
    ok("sync t");

    assertThat(columns("t")).containsExactly("k", "phone");
    assertThat(rows("t").at("/0/phone").asText()).matches(HASH);
    assertThat(run("edit t --exclude phone").err())
        .contains("rowkeep column t/data phone --exclude");
    assertThat(run("edit t --exclude nothing").exit()).isEqualTo(2);
    ok("edit t --include email");
    ok("sync t");
    assertThat(rows("t").at("/0/email").asText()).isEqualTo(MAIL);
  }
}
