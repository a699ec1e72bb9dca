package dev.rowkeep.connectors.api;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.connectors.web.Credentials;
import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Prompt;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A service known by name, such as {@code github:OWNER/REPO}. Its description is NAME.yaml, in the
 * home folder or else among those that come with Rowkeep.
 */
public final class SaasConnector implements Connector {
  private static final String API_URL = "api-url";
  private static final String ANY_OTHER = "other-service";

  /** One letter before a colon is a drive, and two slashes after it make a URL. */
  private static final Pattern ADDRESS =
      Pattern.compile("(?is)\\s*(?!file:|upload:)([a-z][a-z\\d_-]+):(?!//)(.*)");

  private final String kind;

  SaasConnector(String kind) {
    this.kind = kind;
  }

  /** One for each built-in service, so that forms can offer it, and last one for any other name. */
  public static List<Connector> all() {
    return Stream.of("stripe", "hubspot", "github", "airtable", ANY_OTHER)
        .<Connector>map(SaasConnector::new)
        .toList();
  }

  @Override
  public String kind() {
    return kind;
  }

  @Override
  public boolean accepts(SourceConfig config) {
    Matcher address = ADDRESS.matcher(config.address());
    return address.matches() && (kind.equals(ANY_OTHER) || kind.equalsIgnoreCase(address.group(1)));
  }

  @Override
  public String example() {
    return kind.equals(ANY_OTHER) ? "NAME:…, for sources/NAME.yaml on the server" : kind + ":";
  }

  @Override
  public List<Setting> settings() {
    List<Setting> settings = new ArrayList<>(Credentials.SETTINGS);
    settings.replaceAll(
        setting ->
            setting.name().equals("bearer")
                ? Setting.of("bearer", setting.kind(), "The service's API key or access token.")
                : setting);
    settings.add(
        Setting.of(API_URL, Setting.Kind.TEXT, "Where a SaaS source's API is, if not as usual."));
    settings.addAll(ApiSettings.OF_RATE);
    return settings;
  }

  /** From the block "form" of a built-in description. */
  @Override
  public Map<String, Prompt> prompts() {
    Map<String, Prompt> prompts = new HashMap<>();
    if (!kind.equals(ANY_OTHER)) {
      prompts.put(Prompt.ADDRESS, new Prompt("", "", ""));
      for (Map.Entry<String, JsonNode> field :
          Yaml.read(load(kind, null)).path(Description.FORM).properties()) {
        JsonNode words = field.getValue();
        prompts.put(
            field.getKey(),
            new Prompt(
                words.path("label").asText(),
                words.path("help").asText(),
                words.path("example").asText()));
      }
    }
    return prompts;
  }

  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return false;
  }

  @Override
  public List<String> destination(SourceConfig config) {
    return Stream.of(
            List.of(config.address()),
            config.get(API_URL).stream().toList(),
            Credentials.destination(config))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    Matcher address = ADDRESS.matcher(config.address());
    if (!address.matches()) {
      throw invalid("The address does not name a service.", "Write it as NAME:, as in stripe:.");
    }
    String name = address.group(1).toLowerCase(Locale.ROOT);
    String text = load(name, context.home().resolve("sources"));
    ObjectNode root = Yaml.read(text);
    Map<String, JsonNode> parts =
        parts(name, root.path("address").asText(""), address.group(2).strip());
    String url =
        config.get(API_URL).orElse(SettingSlots.fill("path", root.path("url").asText(""), parts));
    if (!Urls.isWeb(url)) {
      throw invalid(
              "The %s: source has no web address for its API.".formatted(name),
              "Give the API URL, or 'url' in its description, as https://….")
          .with(Remedy.set("api-url"));
    }
    SourceConfig described =
        new SourceConfig(url, config.settings()).with(ApiSettings.DESCRIPTION, text);
    return new ApiSource(Description.of(described, parts), true, context);
  }

  private static String load(String name, @Nullable Path folder) {
    Path own = folder == null ? null : folder.resolve(name + ".yaml");
    try (InputStream in =
        own != null && Files.exists(own)
            ? Files.newInputStream(own)
            : SaasConnector.class.getResourceAsStream(name + ".yaml")) {
      if (in == null) {
        throw invalid(
            "Rowkeep does not know the source '%s:'.".formatted(name),
            ("Choose stripe:, hubspot:, github:OWNER/REPO or airtable:BASE, or describe it in"
                    + " sources/%s.yaml in the home folder. For a file, start its path with ./.")
                .formatted(name));
      }
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      if (text.lines().anyMatch(line -> line.split("#", 2)[0].contains("${"))) {
        throw invalid(
                "The description %s.yaml holds a variable, which is not looked up there."
                    .formatted(name),
                "Give credentials when you add the connection, as a bearer token or a header.")
            .with(Remedy.set("bearer"), Remedy.set("header"));
      }
      return text;
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE,
          "The description sources/%s.yaml cannot be read.".formatted(name),
          "Check the file's permissions.",
          e);
    }
  }

  /** The values that {@code given} has in the slots of a form such as {@code {owner}/{repo}}. */
  private static Map<String, JsonNode> parts(String name, String form, String given) {
    String[] literals = SettingSlots.SLOT.split(form, -1);
    Matcher values =
        Pattern.compile(
                Stream.of(literals).map(Pattern::quote).collect(joining("(\\.?[\\w-][\\w.-]*)")))
            .matcher(given.replaceFirst("/$", ""));
    if (!values.matches()) {
      // What was given may be a token, so it is not repeated, as a remedy's command would.
      String example =
          SettingSlots.SLOT.matcher(form).replaceAll(s -> s.group(1).toUpperCase(Locale.ROOT));
      throw invalid(
          "The address of this %s: source is not understood.".formatted(name),
          "Write it as %s:%s, and give the token apart, as the bearer token."
              .formatted(name, example));
    }
    Map<String, JsonNode> parts = new HashMap<>();
    Matcher slots = SettingSlots.SLOT.matcher(form);
    for (int group = 1; slots.find(); group++) {
      parts.put(slots.group(1), new TextNode(values.group(group)));
    }
    return parts;
  }

  private static RowkeepException invalid(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }
}
