package dev.rowkeep.engine.store.files;

import dev.rowkeep.engine.base.http.S3Link;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.spi.BucketAccess;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Output;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.Delete;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Objects under one prefix of an S3-compatible bucket. */
final class S3Storage implements FileStorage, AutoCloseable {
  private static final Pattern ADDRESS =
      Pattern.compile("s3://([a-z0-9][a-z0-9._-]{1,62})((?:/[\\w=-][\\w.=-]*+)*+)/?");
  private static final int KEYS_PER_REQUEST = 1000;
  private static final int PART_BYTES = 8 << 20;
  private static final int MOST_PARTS = 10_000;

  private final String bucket;
  private final String prefix;
  private final S3Link link;
  private final Spool spool;

  /** Contacts nothing. */
  S3Storage(Settings settings, Spool spool) {
    Matcher address = ADDRESS.matcher(settings.text(Option.OUTPUTS));
    if (!address.matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_SETTING,
          "%s is not the address of a bucket.".formatted(Option.OUTPUTS.variable()),
          "Write it as s3://bucket/prefix, with only letters, digits, dots, dashes and underscores in the names.");
    }
    this.bucket = address.group(1);
    this.prefix = (address.group(2) + "/").substring(1);
    String endpoint = settings.text(Option.S3_ENDPOINT);
    if (!endpoint.isEmpty() && !S3Link.isEndpoint(endpoint)) {
      throw invalid(Option.S3_ENDPOINT, "Write it as https://host or http://host:port.");
    }
    String region = required(settings, Option.S3_REGION, "[\\w-]+");
    this.link =
        S3Link.unguarded(new BucketAccess(bucket, endpoint, region, signer(settings)), settings);
    this.spool = spool;
  }

  private static BucketAccess.Signer signer(Settings settings) {
    return (settings.text(Option.S3_ACCESS_KEY) + settings.text(Option.S3_SECRET_KEY)).isEmpty()
        ? new BucketAccess.Machine()
        : new BucketAccess.Keys(
            required(settings, Option.S3_ACCESS_KEY, "[ -~]+"),
            required(settings, Option.S3_SECRET_KEY, "[ -~]+"),
            "");
  }

  private static String required(Settings settings, Option option, String form) {
    if (!settings.text(option).matches(form)) {
      throw invalid(option, "Set it to what the storage's provider gave you, on one line.");
    }
    return settings.text(option);
  }

  /** Leaves out the value, which may be a secret. */
  private static RowkeepException invalid(Option option, String fix) {
    return new RowkeepException(
        ErrorCode.INVALID_SETTING,
        "%s names a bucket, but %s is missing or malformed."
            .formatted(Option.OUTPUTS.variable(), option.variable()),
        fix);
  }

  /** Through a file, so that content which fails half-way leaves nothing in the bucket. */
  @Override
  public void write(String name, Output.Content content) throws IOException {
    try (Spool.Scratch scratch = spool.scratch()) {
      Path file = scratch.get();
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
        content.writeTo(out);
      }
      String key = prefix + name;
      try (InputStream in = Files.newInputStream(file)) {
        if (Files.size(file) <= PART_BYTES) {
          link.client().putObject(object -> object.bucket(bucket).key(key), next(in, PART_BYTES));
        } else {
          writeInParts(key, in, Files.size(file));
        }
      } catch (SdkException | RowkeepException e) {
        throw failure(e);
      }
    }
  }

  private void writeInParts(String key, InputStream in, long size) throws IOException {
    S3Client s3 = link.client();
    int partBytes = (int) Math.max(PART_BYTES, size / MOST_PARTS + 1);
    String id = s3.createMultipartUpload(upload -> upload.bucket(bucket).key(key)).uploadId();
    try {
      List<CompletedPart> parts = new ArrayList<>();
      for (long sent = 0; sent < size; sent += partBytes) {
        int number = parts.size() + 1;
        String tag =
            s3.uploadPart(
                    part -> part.bucket(bucket).key(key).uploadId(id).partNumber(number),
                    next(in, partBytes))
                .eTag();
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
      }
      s3.completeMultipartUpload(
          upload ->
              upload.bucket(bucket).key(key).uploadId(id).multipartUpload(all -> all.parts(parts)));
    } catch (IOException | RuntimeException e) {
      try {
        // Parts that are left behind are charged for, and no listing shows them.
        s3.abortMultipartUpload(upload -> upload.bucket(bucket).key(key).uploadId(id));
      } catch (RuntimeException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  private static RequestBody next(InputStream in, int most) throws IOException {
    byte[] bytes = in.readNBytes(most);
    return RequestBody.fromContentProvider(
        ContentStreamProvider.fromByteArrayUnsafe(bytes), bytes.length, "application/octet-stream");
  }

  @Override
  public InputStream open(String name, long offset) throws IOException {
    String range = offset == 0 ? null : "bytes=" + offset + "-";
    try {
      var body =
          link.client().getObject(object -> object.bucket(bucket).key(prefix + name).range(range));
      if (range != null && body.response().contentRange() == null) {
        body.abort();
        throw SdkException.create("It sent the whole object when asked for a part.", null);
      }
      return body;
    } catch (SdkException | RowkeepException e) {
      throw unlessMissing(name, e);
    }
  }

  @Override
  public long size(String name) throws IOException {
    try {
      return link.client()
          .headObject(object -> object.bucket(bucket).key(prefix + name))
          .contentLength();
    } catch (SdkException | RowkeepException e) {
      throw unlessMissing(name, e);
    }
  }

  @Override
  public List<Entry> list() {
    List<Entry> entries = new ArrayList<>();
    try {
      eachPage("", entries::addAll);
    } catch (SdkException | RowkeepException e) {
      throw failure(e);
    }
    return entries;
  }

  @Override
  public void delete(List<String> names) {
    try {
      for (int from = 0; from < names.size(); from += KEYS_PER_REQUEST) {
        deleteAtOnce(names.subList(from, Math.min(names.size(), from + KEYS_PER_REQUEST)));
      }
    } catch (SdkException | RowkeepException e) {
      throw failure(e);
    }
  }

  private void deleteAtOnce(List<String> names) {
    List<ObjectIdentifier> objects =
        names.stream().map(name -> ObjectIdentifier.builder().key(prefix + name).build()).toList();
    Delete all = Delete.builder().quiet(true).objects(objects).build();
    // A key that could not be deleted is named in a reply of status 200.
    for (S3Error error : link.client().deleteObjects(r -> r.bucket(bucket).delete(all)).errors()) {
      if (!"NoSuchKey".equals(error.code())) {
        throw refusal(error.code());
      }
    }
  }

  @Override
  public void deleteFolder(String name) {
    try {
      eachPage(name + "/", page -> delete(page.stream().map(Entry::name).toList()));
    } catch (SdkException | RowkeepException e) {
      throw failure(e);
    }
  }

  @Override
  public String locate(String name) {
    return "s3://" + bucket + "/" + prefix + name;
  }

  @Override
  public void close() {
    link.close();
  }

  private void eachPage(String folder, Consumer<List<Entry>> visitor) {
    link.eachPage(
        ListObjectsV2Request.builder().prefix(prefix + folder),
        page ->
            visitor.accept(
                page.contents().stream()
                    // Some tools keep an empty object for each folder.
                    .filter(object -> !object.key().endsWith("/"))
                    .map(
                        object ->
                            new Entry(
                                object.key().substring(prefix.length()), object.lastModified()))
                    .toList()));
  }

  private RowkeepException unlessMissing(String name, RuntimeException e)
      throws NoSuchFileException {
    if (e instanceof S3Exception answer && answer.statusCode() == 404) {
      throw new NoSuchFileException(prefix + name);
    }
    return failure(e);
  }

  private RowkeepException failure(RuntimeException e) {
    if (e instanceof S3Exception answer) {
      return refusal(S3Link.answer(answer));
    }
    RowkeepException fault = link.fault(e);
    return fault.problem().code() == ErrorCode.STORE
        ? fault
        : new RowkeepException(
            ErrorCode.STORE,
            "The S3 storage failed. " + fault.problem().message(),
            "Check the ROWKEEP_S3_ settings, and that the storage is running.");
  }

  private RowkeepException refusal(String answer) {
    return new RowkeepException(
        ErrorCode.STORE,
        "The S3 storage at %s answered %s for the bucket %s."
            .formatted(link.host(), answer, bucket),
        "Check that the bucket exists, and that the ROWKEEP_S3_ settings may list, read, write and delete in it.");
  }
}
