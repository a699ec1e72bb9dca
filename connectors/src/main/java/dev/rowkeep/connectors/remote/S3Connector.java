package dev.rowkeep.connectors.remote;

import dev.rowkeep.connectors.file.FileSource;
import dev.rowkeep.spi.BucketAccess;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.Prompt;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Setting.Kind;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files in a bucket of Amazon S3 or of a compatible store. */
public final class S3Connector implements Connector {
  private static final Setting KEY_ID =
      Setting.of("access-key-id", Kind.TEXT, "The S3 access key's id. None for a public bucket.");
  private static final Setting SECRET =
      Setting.of("secret-access-key", Kind.SECRET, "The S3 access key's secret.");
  private static final Setting ENDPOINT =
      Setting.of("endpoint", Kind.TEXT, "The address of a store other than Amazon's, such as R2.");
  private static final Setting REGION =
      Setting.of("region", Kind.TEXT, "The bucket's region, if the store asks for one.");
  private static final Setting TOKEN =
      Setting.of("session-token", Kind.SECRET, "The token that comes with a temporary access key.");
  private static final Setting MACHINE =
      Setting.of(
          "machine-credentials",
          Kind.FLAG,
          "Sign in with this machine's AWS role, profile or variables. Command line only.");

  private static final String ADDRESS = "(?is)s3://([a-z\\d][\\w.-]{1,254})(?:/(.*))?";
  private static final String REGION_IN_ENDPOINT = "\\bs3[.-]([a-z]{2}-[a-z]+(?:-\\d+)?)\\.";

  @Override
  public String kind() {
    return "s3";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().regionMatches(true, 0, "s3://", 0, "s3://".length());
  }

  @Override
  public String example() {
    return "s3://bucket/stock/*.csv";
  }

  @Override
  public List<Setting> settings() {
    return List.of(KEY_ID, SECRET, ENDPOINT, REGION, TOKEN, MACHINE);
  }

  @Override
  public Set<String> usualSettings() {
    return Set.of(
        KEY_ID.name(), SECRET.name(), ENDPOINT.name(), REGION.name(), FileChoice.SETTING.name());
  }

  @Override
  public Map<String, Prompt> prompts() {
    return Map.of(
        Prompt.ADDRESS, new Prompt("Bucket and path", "A file, a folder or a pattern.", example()));
  }

  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return config.isOn(MACHINE.name());
  }

  @Override
  public List<String> destination(SourceConfig config) {
    return List.of(config.address(), config.get(ENDPOINT.name()).orElse(""));
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    Matcher address = Pattern.compile(ADDRESS).matcher(config.address());
    if (!address.matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The address of the bucket cannot be understood.",
          "Write it as s3://BUCKET/PATH. The access key and the endpoint are settings of their own.");
    }
    String endpoint = text(config, ENDPOINT, "[!-~]*").replaceFirst("^(?!\\w+://|$)", "https://");
    String region = text(config, REGION, "[\\w-]*");
    if (region.isEmpty()) {
      Matcher named = Pattern.compile(REGION_IN_ENDPOINT).matcher(endpoint);
      region = named.find() ? named.group(1) : "us-east-1";
    }
    BucketAccess access = new BucketAccess(address.group(1), endpoint, region, signer(config));
    return new FileSource(
        context.http().bucket(access, context.progress()),
        Objects.toString(address.group(2), ""),
        config,
        context);
  }

  private BucketAccess.Signer signer(SourceConfig config) {
    String id = text(config, KEY_ID, "[!-~]*");
    String secret = text(config, SECRET, "[ -~]*");
    if (id.isEmpty() != secret.isEmpty()) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "An access key has an id and a secret, and only one of them is given.",
              "Give both.")
          .with(Remedy.set((id.isEmpty() ? KEY_ID : SECRET).name()));
    }
    if (!id.isEmpty()) {
      return new BucketAccess.Keys(id, secret, text(config, TOKEN, "[!-~]*"));
    }
    return reachesThisMachine(config) ? new BucketAccess.Machine() : new BucketAccess.Nobody();
  }

  private static String text(SourceConfig config, Setting setting, String form) {
    String value = config.get(setting.name()).orElse("").strip();
    if (!value.matches(form)) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "The setting '%s' holds a character that it cannot have.".formatted(setting.name()),
              "Copy it again from the store's provider, on one line.")
          .with(Remedy.set(setting.name()));
    }
    return value;
  }
}
