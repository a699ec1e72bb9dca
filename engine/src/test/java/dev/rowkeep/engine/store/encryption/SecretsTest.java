package dev.rowkeep.engine.store.encryption;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowkeep.engine.base.secret.Redactor;
import dev.rowkeep.engine.base.secret.SealedSource;
import dev.rowkeep.engine.base.secret.SecretParts;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Setting.Kind;
import dev.rowkeep.spi.SourceConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  private static final List<Setting> SETTINGS =
      List.of(Setting.of("header", Kind.SECRET, ""), Setting.of("account", Kind.SECRET_FILE, ""));

  @TempDir Path home;

  private Secrets secrets(String key) {
    return new Secrets(
        Settings.load(Map.of(Option.HOME, home.toString(), Option.SECRET_KEY, key), Map.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      https://ann:hush@h.test/a.csv                     | https://ann:***@h.test/a.csv
      https://hush@h.test/a@b.csv                       | https://***@h.test/a@b.csv
      mysql://ann:12/hush@h.test/db                     | mysql://ann:***@h.test/db
      postgresql://ann:h@u/s#h@h.test:5432/db           | postgresql://ann:***@h.test:5432/db
      postgresql://h.test:5432/db?user=a@b&password=hush | postgresql://h.test:5432/db?user=a@b&password=***
      jdbc:sqlserver://h.test;user=a;password={h;ush};x=1 | jdbc:sqlserver://h.test;user=a;password=***;x=1
      jdbc:oracle:thin:ann/hush@h.test:1521/db          | jdbc:oracle:thin:ann/***@h.test:1521/db
      https://h.test/a?X-Amz-Date=1&X-Amz-Signature=hush | https://h.test/a?X-Amz-Date=1&X-Amz-Signature=***
      https://h.test/a?sv=2024&sig=hu%2Bsh&rlkey=hush   | https://h.test/a?sv=2024&sig=***&rlkey=***
      https://h.test/a?t=a1B2c3D4e5F6g7H8i9&page=2      | https://h.test/a?t=***&page=2
      https://h.test/a?appid=hush&format=csv&n=50&hush  | https://h.test/a?appid=***&format=csv&n=50&***
      https://h.test/feeds/a1B2c3D4e5F6g7H8i9/all.csv   | https://h.test/feeds/***/all.csv
      https://www.dropbox.com/s/hush/a.csv?dl=0         | https://www.dropbox.com/s/***/a.csv?dl=0
      https://drive.google.com/file/d/h-u_sh/view       | https://drive.google.com/file/d/***/view
      https://1drv.ms/x/s!hush?e=hush                   | https://1drv.ms/x/***?e=***
      https://a.sharepoint.com/:x:/s/Sales/hush/        | https://a.sharepoint.com/:x:/s/Sales/***/
      ${BASE}/a.csv?token=hush                          | ${BASE}/a.csv?token=***
      """)
  void secretPartsOfAnAddressAreHiddenAndComeBack(String address, String shown) throws IOException {
    SourceConfig config = new SourceConfig(address, Map.of());
    ObjectMapper json = new ObjectMapper();

    String stored = json.writeValueAsString(secrets("").seal(config, SETTINGS));
    SealedSource sealed = json.readValue(stored, SealedSource.class);

    assertThat(sealed.address()).isEqualTo(shown);
    assertThat(secrets("").unseal(sealed)).isEqualTo(config);
    assertThat(Files.getPosixFilePermissions(home.resolve("secret.key")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/data/key=1/a1B2c3D4e5F6g7H8i9/a.csv",
        "https://h.test:8443/covid-19-cases-by-country-2024.csv?page=2",
        "https://docs.google.com/spreadsheets/d/1BxiMVs0XRA5nFMdKvBdBZjgmUU/edit#gid=0",
        "https://docs.google.com/spreadsheets/d/e/2PACX-1BxiMVs0XRA5nFMdKvBdBZjgmUU/pub?output=csv",
        "https://h.test/a?per_page=250&since=2024-01-31&output=csv&gid=1846203957#gid=0",
        "postgresql://h.test/db?sslmode=require&currentSchema=shop",
        "postgresql://ann:${PASSWORD}@h.test/db",
        "https://h.test/a?token=${TOKEN}"
      })
  void aSourceWithoutSecretsNeedsNoKey(String address) {
    SourceConfig config =
        new SourceConfig(address, Map.of("header", "${HEADER}", "query", "state=all"));

    SealedSource sealed = secrets("").seal(config, SETTINGS);

    assertThat(sealed).isEqualTo(new SealedSource(address, config.settings(), null, null));
    assertThat(secrets("").unseal(sealed)).isEqualTo(config);
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void secretsInSettingsAreHidden() {
    SourceConfig config =
        new SourceConfig(
            "a",
            Map.of(
                "header",
                "X: y\nZ: é",
                "query",
                "a=1\napi_key=hush",
                "body",
                "{\"token\": \"hush\", \"n\": 1}"));

    SealedSource sealed = secrets("").seal(config, SETTINGS);

    assertThat(sealed.settings())
        .isEqualTo(
            Map.of(
                "header",
                "***",
                "query",
                "a=1\napi_key=***",
                "body",
                "{\"token\": \"***\", \"n\": 1}"));
    assertThat(secrets("").unseal(sealed)).isEqualTo(config);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      query | appid=hushed
      body  | {"who": ["a", {"app": "hushed"}], "limit": 5000, "on": true, "x": null, "y": ${Y}}
      body  | {"query": "{ shop(as: \\"hushed\\", first: 10, status: \\"open\\") { id name } }"}
      body  | {"query": "query Q($a: ID) { shop(as: $a) { id } }", "variables": {"a": "hushed"}}
      body  | {"query": "hushed"}
      """)
  void valuesNotKnownToBeHarmlessAreHiddenEvenIfStoredInTheClear(String setting, String value) {
    SourceConfig config = new SourceConfig("a", Map.of(setting, value));
    Map<String, String> shown = Map.of(setting, value.replaceAll("hushed|(?<=\\[\")a", "***"));

    assertThat(secrets("").seal(config, SETTINGS).settings()).isEqualTo(shown);
    assertThat(new SealedSource("a", config.settings(), null, null).shown().settings())
        .isEqualTo(shown);
    assertThat(Redactor.of(config, config, SETTINGS).redact("No hushed.")).isEqualTo("No ***.");
  }

  @Test
  void anotherHiddenValueIsAnotherPlaceButAnotherTokenIsNot() {
    assertThat(place("https://h.test/a?city=Oslo&token=one"))
        .isEqualTo(place("https://h.test/a?city=Oslo&token=two"))
        .isNotEqualTo(place("https://h.test/a?city=Rome&token=one"));
  }

  private String place(String address) {
    return secrets("").seal(new SourceConfig(address, Map.of()), SETTINGS).place();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      https://ann:hush@h.test/a@b.csv?sheet=x#gid=0 | https://h.test/a@b.csv
      jdbc:sqlserver://h.test;user=a                | jdbc:sqlserver://h.test
      singer:tap-shop --as hush                     | singer:tap-shop
      /data/no #1.csv                               | /data/no #1.csv
      """)
  void viewersSeeTheHostAndPath(String address, String shown) {
    assertThat(SecretParts.hostAndPath(SecretParts.hide(address))).isEqualTo(shown);
  }

  @Test
  void theKeyFilesTextWorksAsTheSettingAndNoOtherDoes() throws IOException {
    String ciphertext = secrets("").encrypt("hush");
    String key = Files.readString(home.resolve("secret.key"));
    Files.delete(home.resolve("secret.key"));

    assertThat(secrets(key).decrypt(ciphertext)).isEqualTo("hush");
    assertThat(secrets(key).encrypt("hush")).isNotEqualTo(ciphertext);
    assertThatThrownBy(() -> secrets("x" + key).decrypt(ciphertext))
        .hasMessageContaining("another key");
    assertThatThrownBy(() -> secrets(key).decrypt("AAAA")).hasMessageContaining("damaged");
    assertThatThrownBy(() -> secrets("").decrypt(ciphertext)).hasMessageContaining("secret.key");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void referencesAreLookedUpAndEscapedWhereAUrlNeedsIt() {
    SourceConfig config =
        new SourceConfig("postgresql://a:${P}@${HOST}/db?x=${P}", Map.of("header", "${P} $${P}"));

    SourceConfig resolved = Secrets.resolve(config, Map.of("P", "a@b/$1", "HOST", "h.test:1"));

    assertThat(resolved.address())
        .isEqualTo("postgresql://a:a%40b%2F%241@h.test:1/db?x=a%40b%2F%241");
    assertThat(resolved.settings()).containsEntry("header", "a@b/$1 ${P}");
    assertThatThrownBy(() -> Secrets.resolve(config, Map.of())).hasMessageContaining("variable P");
  }

  @Test
  void theRedactorKnowsEachSpellingOfEachSecret() {
    SourceConfig config =
        new SourceConfig(
            "https://ann:p%40ss@h.test/${PLACE}/a?token=in-the-query",
            Map.of(
                "header",
                "Authorization: Bearer in-a-header",
                "account",
                "{\"private_key\": \"in-a-file\", \"key\": \"sku\"}"));
    SourceConfig resolved = Secrets.resolve(config, Map.of("PLACE", "in-a-variable"));
    Redactor redactor = Redactor.of(config, resolved, SETTINGS);

    assertThat(
            redactor.redact(
                "p@ss, p%40ss, in-the-query, in-a-header, in-a-file, in-a-variable; ann, sku, h.test"))
        .isEqualTo("***, ***, ***, ***, ***, ***; ann, sku, h.test");
    assertThat(redactor.redact(new Problem(ErrorCode.STORE, "p@ss", "in-a-file")))
        .isEqualTo(new Problem(ErrorCode.STORE, "***", "***"));
  }
}
