package dev.rowkeep.engine.base.http;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.BucketAccess;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.net.InetAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** The AWS SDK's client for one bucket, set up for compatible stores too. Safe to share. */
public final class S3Link implements AutoCloseable {
  private static final int ATTEMPTS = 4;

  private final BucketAccess access;
  private final S3Transport transport;
  private final List<Runnable> closers = new ArrayList<>();
  private @Nullable S3Client client;

  S3Link(BucketAccess access, S3Transport transport) {
    this.access = access;
    this.transport = transport;
  }

  /** For an address from the operator's settings alone, which passes no guard and opens none. */
  public static S3Link unguarded(BucketAccess access, Settings settings) {
    Clients own = new Clients(settings, InetAddress::getAllByName, AddressPolicy.ANYWHERE);
    S3Link link = new S3Link(access, new S3Transport(own, settings));
    link.closers.add(own::close);
    return link;
  }

  /** Whether it is a web address with no secret or query in it. */
  public static boolean isEndpoint(String address) {
    HttpUrl url = HttpUrl.parse(address);
    return url != null && url.username().isEmpty() && url.query() == null;
  }

  public synchronized S3Client client() {
    if (client == null) {
      S3ClientBuilder builder =
          S3Client.builder()
              .httpClient(transport)
              .region(Region.of(access.region()))
              .credentialsProvider(credentials())
              // Or this machine's AWS settings would steer it, and might have it ask for metadata.
              .defaultsMode(DefaultsMode.LEGACY)
              .overrideConfiguration(
                  rest ->
                      rest.defaultProfileFile(ProfileFile.aggregator().build())
                          .retryStrategy(retries -> retries.maxAttempts(ATTEMPTS)))
              // Many compatible stores know neither the newer checksums nor chunked signatures.
              .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
              .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
              .addPlugin(LegacyMd5Plugin.create())
              .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false));
      if (access.endpoint().isEmpty()) {
        builder.crossRegionAccessEnabled(true);
      } else {
        URI endpoint = HttpUrl.get(access.endpoint()).uri();
        builder.endpointOverride(endpoint).forcePathStyle(true);
      }
      client = builder.build();
      closers.add(client::close);
    }
    return client;
  }

  private AwsCredentialsProvider credentials() {
    if (access.signer() instanceof BucketAccess.Keys keys) {
      return StaticCredentialsProvider.create(
          keys.token().isEmpty()
              ? AwsBasicCredentials.create(keys.id(), keys.secret())
              : AwsSessionCredentials.create(keys.id(), keys.secret(), keys.token()));
    }
    if (access.signer() instanceof BucketAccess.Machine) {
      DefaultCredentialsProvider chain = DefaultCredentialsProvider.builder().build();
      closers.add(chain::close);
      return () -> ofThisMachine(chain);
    }
    return AnonymousCredentialsProvider.create();
  }

  private static AwsCredentials ofThisMachine(AwsCredentialsProvider chain) {
    try {
      return chain.resolveCredentials();
    } catch (SdkException e) {
      throw new RowkeepException(
          ErrorCode.ACCESS_DENIED,
          "No access key is given, and this machine has no AWS credentials that work.",
          "Give an access key, or give the machine a role, an AWS profile or the AWS_ variables.");
    }
  }

  /** Shows each page of a listing, and throws if it ends before its last. */
  public void eachPage(ListObjectsV2Request.Builder listing, Consumer<ListObjectsV2Response> show) {
    String token = null;
    do {
      ListObjectsV2Response page =
          client().listObjectsV2(listing.bucket(access.bucket()).continuationToken(token).build());
      String next = Boolean.TRUE.equals(page.isTruncated()) ? page.nextContinuationToken() : null;
      boolean isLast = Boolean.FALSE.equals(page.isTruncated());
      if (!isLast && (next == null || next.isEmpty() || next.equals(token))) {
        throw new RowkeepException(
            ErrorCode.CUT_SHORT,
            "%s did not list the whole bucket %s.".formatted(host(), access.bucket()),
            "Check that the endpoint is the store's S3 address, and that it has ListObjectsV2.");
      }
      show.accept(page);
      token = next;
    } while (token != null);
  }

  public String host() {
    return access.endpoint().isEmpty() ? "Amazon S3" : HttpUrl.get(access.endpoint()).host();
  }

  /** The status and the code alone: the store's own message may quote the signed request. */
  public static String answer(S3Exception refusal) {
    String code = refusal.awsErrorDetails() == null ? null : refusal.awsErrorDetails().errorCode();
    return refusal.statusCode() + (code != null && code.matches("\\w{1,60}") ? " " + code : "");
  }

  /** A failure that is no answer of the store's, in the user's terms. */
  public RowkeepException fault(Exception failure) {
    return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
        .filter(RowkeepException.class::isInstance)
        .map(RowkeepException.class::cast)
        .findFirst()
        .orElseGet(
            () ->
                new RowkeepException(
                    ErrorCode.CUT_SHORT,
                    "The reply from %s was cut short, or is not that of S3.".formatted(host()),
                    "Try again. If it keeps happening, check the endpoint."));
  }

  @Override
  public synchronized void close() {
    closers.forEach(Runnable::run);
  }
}
