package dev.rowkeep.app.web;

import dev.rowkeep.spi.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Advanced settings that belong together, under a heading. */
public record SettingGroup(String title, List<Setting> settings) {
  private static final String OTHER = "Other";

  /** Each heading, and a pattern for the names of its settings. */
  private static final List<Map.Entry<String, String>> HEADINGS =
      List.of(
          Map.entry(
              "Other ways to sign in",
              "bearer|basic|header|query-secret|oauth-.*|session-token|machine-credentials|service-account"),
          Map.entry("The request", "method|body|query|api-url|description|rate.*"),
          Map.entry("Pages", "paging|page-param|first-page|next|more|total|params-in"),
          Map.entry("Reading only what is new", "since-.*|look-back.*|step-rows|log-.*"),
          Map.entry("SSH and certificates", "ssh.*|host-key|ca-file"),
          Map.entry(
              "How the file is read",
              "format|encoding|delimiter|quote|escape|header-row|no-header|keep-totals|records|files|sheet"),
          Map.entry(OTHER, ".*"));

  private static final List<Condition> CONDITIONS =
      List.of(
          new Condition("oauth-(?!token-url).*", "oauth-token-url", ".+"),
          new Condition("body", "method", "post"),
          new Condition("params-in", "body", ".+"),
          new Condition("page-param", "paging", "token|last-record|page|offset"),
          new Condition("first-page", "paging", "page|offset"),
          new Condition("next", "paging", "next-url|token|last-record"),
          new Condition("more", "paging", "(?!none).+"),
          new Condition("since-format|look-back", "since-param", ".+"),
          new Condition("ssh-.*|host-key", "ssh", ".+"),
          new Condition("delimiter|quote|escape", "format", "|csv"),
          new Condition("part-rows", "engine", "spark"));

  /**
   * The settings named like {@code names} apply while the value of {@code decider} is like {@code
   * values}.
   */
  public record Condition(String names, String decider, String values) {
    public String field() {
      return SourceForm.PREFIX + decider;
    }
  }

  public static List<SettingGroup> of(List<Setting> settings) {
    List<Setting> left = new ArrayList<>(settings);
    List<SettingGroup> groups = new ArrayList<>();
    for (Map.Entry<String, String> heading : HEADINGS) {
      List<Setting> under =
          left.stream().filter(setting -> setting.name().matches(heading.getValue())).toList();
      left.removeAll(under);
      if (!under.isEmpty()) {
        groups.add(new SettingGroup(heading.getKey(), under));
      }
    }
    return groups;
  }

  /** Null if it always applies. */
  public static @Nullable Condition conditionOf(Setting setting) {
    return CONDITIONS.stream()
        .filter(each -> setting.name().matches(each.names()))
        .findFirst()
        .orElse(null);
  }
}
