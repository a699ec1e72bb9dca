package dev.rowkeep.engine.base.http;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.BucketAccess;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FilePlace;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Watch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The objects of an S3 bucket, as files. */
final class BucketPlace implements FilePlace {
  /** Past this many, one listing of everything takes fewer requests than one for each. */
  private static final int MOST_FOLDERS_APART = 20;

  private final BucketAccess access;
  private final Settings settings;
  private final Progress progress;
  private final S3Transport transport;
  private final S3Link link;

  private interface Request<T> {
    T send() throws IOException;
  }

  BucketPlace(BucketAccess access, Clients clients, Settings settings, Progress progress) {
    if (!access.endpoint().isEmpty() && !S3Link.isEndpoint(access.endpoint())) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "The endpoint is not the address of a store.",
              "Write it as https://HOST or https://HOST:PORT, with no keys in it.")
          .with(Remedy.set("endpoint"));
    }
    this.access = access;
    this.settings = settings;
    this.progress = progress;
    this.transport = new S3Transport(clients, settings);
    this.link = new S3Link(access, transport);
  }

  @Override
  public Optional<Entry> find(String path) {
    return asking(
        path,
        () -> {
          try {
            HeadObjectResponse head =
                link.client().headObject(object -> object.bucket(access.bucket()).key(path));
            Entry file = file(path, head.contentLength(), head.lastModified(), head.eTag());
            // Some tools keep an empty object under a folder's name.
            return Optional.of(file.size() == 0 && isFolder(path) ? Entry.folder(path) : file);
          } catch (S3Exception e) {
            // A listing's refusal also says why, which that of a HEAD cannot.
            if (e.statusCode() < 500 && isFolder(path)) {
              return Optional.of(Entry.folder(path));
            }
            if (e.statusCode() == 404) {
              return Optional.empty();
            }
            throw e;
          }
        });
  }

  private boolean isFolder(String path) {
    return !link.client()
        .listObjectsV2(listing -> listing.bucket(access.bucket()).prefix(path + "/").maxKeys(1))
        .contents()
        .isEmpty();
  }

  @Override
  public List<Entry> list(String folder, Predicate<String> isWanted) {
    Predicate<String> wants = key -> isWanted.test(key.substring(folder.length()));
    return asking(
        folder,
        () -> {
          List<Entry> files = new ArrayList<>();
          List<String> inner = collect(folder, "/", wants, files);
          if (inner.size() > MOST_FOLDERS_APART) {
            files.clear();
            inner = List.of(folder);
          }
          inner.forEach(each -> collect(each, null, wants, files));
          return files;
        });
  }

  /** Adds the wanted files, and gives the wanted folders at which the delimiter stopped it. */
  private List<String> collect(
      String prefix, @Nullable String delimiter, Predicate<String> wants, List<Entry> files) {
    List<String> folders = new ArrayList<>();
    link.eachPage(
        ListObjectsV2Request.builder().prefix(prefix).delimiter(delimiter),
        page -> {
          progress.checkCancelled();
          page.commonPrefixes().stream()
              .map(CommonPrefix::prefix)
              .filter(wants)
              .forEach(folders::add);
          for (S3Object object : page.contents()) {
            if (!object.key().endsWith("/") && wants.test(object.key())) {
              files.add(file(object.key(), object.size(), object.lastModified(), object.eTag()));
            }
          }
        });
    return folders;
  }

  /** A listing may give the time finer than a header can, and the ETag without its quotes. */
  private static Entry file(
      String key, @Nullable Long size, @Nullable Instant modified, @Nullable String tag) {
    return Entry.file(
        key,
        Objects.requireNonNullElse(size, 0L),
        Objects.requireNonNullElse(modified, Instant.EPOCH).truncatedTo(ChronoUnit.SECONDS),
        Objects.toString(tag, "").replace("\"", ""));
  }

  @Override
  public void fetch(Entry file, Path target) {
    GetObjectRequest request =
        GetObjectRequest.builder()
            .bucket(access.bucket())
            .key(file.path())
            .ifMatch(file.tag().isEmpty() ? null : '"' + file.tag() + '"')
            .build();
    asking(
        file.path(),
        () -> {
          try (var body = link.client().getObject(request)) {
            new Receiver(settings, target, progress).save(body, file.size(), link.host(), target);
          }
          return target;
        });
  }

  @Override
  public String describe(String path) {
    return "s3://" + access.bucket() + "/" + path;
  }

  @Override
  public Duration quietTime() {
    return Duration.ZERO;
  }

  @Override
  public void close() {
    link.close();
  }

  private <T> T asking(String path, Request<T> request) {
    Watch watch = new Watch(progress, transport::breakOff);
    try (watch) {
      return request.send();
    } catch (S3Exception e) {
      throw refusal(path, e);
    } catch (SdkException | IOException e) {
      progress.checkCancelled();
      throw link.fault(e);
    }
  }

  private RowkeepException refusal(String path, S3Exception e) {
    String answer = S3Link.answer(e);
    String cause = "%s answered %s for %s.".formatted(link.host(), answer, describe(path));
    if (answer.endsWith("InvalidObjectState")) {
      return new RowkeepException(
          ErrorCode.FILE_UNREADABLE, cause, "It is archived. Restore it, or move it elsewhere.");
    }
    if (e.statusCode() == 401 || e.statusCode() == 403) {
      return new RowkeepException(
              ErrorCode.ACCESS_DENIED,
              cause,
              access.signer() instanceof BucketAccess.Nobody
                  ? "The bucket is not public. Give an access key or, at the command line, use this machine's credentials."
                  : "Check the access key and its secret, and that they may list the bucket and read its objects.")
          .with(Remedy.set("access-key-id").and("secret-access-key", null));
    }
    if (e.statusCode() == 404) {
      return new RowkeepException(
          ErrorCode.FILE_UNREADABLE, cause, "Check the bucket's name, the path and the endpoint.");
    }
    return new RowkeepException(
        ErrorCode.HTTP_STATUS,
        cause,
        e.statusCode() < 500 ? "Check the region and the endpoint." : "Sync again later.");
  }
}
