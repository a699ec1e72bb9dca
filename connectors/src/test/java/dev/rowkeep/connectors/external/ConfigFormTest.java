package dev.rowkeep.connectors.external;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.connectors.external.ConfigField.Kind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forms from JSON Schemas shaped like Airbyte's. */
class ConfigFormTest {
  private static final ConfigForm FORM =
      new ConfigForm(
          Documents.parse(
              """
              {"required": ["host", "auth"], "properties": {
                "port": {"type": "integer", "default": 5432, "maximum": 65535, "order": 1},
                "host": {"type": "string", "title": "Host", "description": "See <a href='x'>docs</a>.", "order": 0},
                "auth": {"type": "object", "oneOf": [
                  {"title": "Key", "required": ["pin"], "properties": {
                    "type": {"const": "key"}, "pin": {"type": "string", "airbyte_secret": true}}},
                  {"title": "OAuth", "required": ["refresh_token"], "properties": {
                    "type": {"const": "oauth"}, "refresh_token": {"type": ["string", "null"]}}}]},
                "schemas": {"type": "array", "items": {"type": "string"}},
                "tls": {"type": "boolean"},
                "level": {"enum": [1, 2]},
                "internal": {"type": "integer", "default": 7, "airbyte_hidden": true},
                "proxy": {"required": ["url"], "properties": {
                  "url": {"type": "string"}, "retries": {"type": "integer", "default": 3}}},
                "extra": {"type": "object"}}}"""));

  private static final Map<String, String> ANSWERS =
      Map.of(
          "config-host", " db ",
          "config-port", "05432",
          "config-auth", "config-auth-2",
          "config-auth-1-pin", "of the other variant",
          "config-auth-2-refresh_token", "hunter2",
          "config-schemas", "a\r\n\r\n b",
          "config-tls", "false",
          "config-level", "2",
          "config-proxy-retries", "3",
          "config-extra", "{\"Authorization\": \"hunter2\"}");

  private static String configWith(String id, String value) {
    return FORM.config(each -> each.equals(id) ? value : ANSWERS.getOrDefault(each, ""));
  }

  @Test
  void answersBecomeTypedJson() {
    assertThat(Documents.parse(configWith("", "")))
        .isEqualTo(
            Documents.parse(
                """
                {"host": "db", "port": 5432, "auth": {"type": "oauth", "refresh_token": "hunter2"},
                 "schemas": ["a", "b"], "tls": false, "level": 2, "internal": 7,
                 "extra": {"Authorization": "hunter2"}}"""));
  }

  @Test
  void aSavedConfigFillsTheFormWithoutItsSecrets() {
    List<ConfigField> fields = FORM.fields(configWith("", ""));

    assertThat(fields.subList(0, 4))
        .extracting(ConfigField::value)
        .containsExactly("db", "5432", "config-auth-2", "a\nb");
    assertThat(fields.get(0).help()).isEqualTo("See docs.");
    assertThat(fields.toString()).doesNotContain("hunter2", "internal");
  }

  @ParameterizedTest
  @CsvSource({
    "config-host, '', is needed",
    "config-port, 1.5, not a whole number",
    "config-port, 70000, too large",
    "config-auth, config-auth-9, no such option",
    "config-level, 3, no such choice",
    "config-proxy-retries, 4, is needed",
    "config-extra, {, not valid JSON"
  })
  void aBadAnswerIsNamed(String id, String value, String complaint) {
    assertThatThrownBy(() -> configWith(id, value)).hasMessageContaining(complaint);
  }

  @Test
  void withoutASchemaTheConfigIsOneJsonText() {
    ConfigForm form = new ConfigForm(Documents.parse(""));

    assertThat(form.fields("{\"a\": \"hunter2\"}"))
        .singleElement()
        .matches(field -> field.kind() == Kind.JSON && field.value().isEmpty());
    assertThat(form.config(id -> "")).isEqualTo("{}");
  }
}
