package dev.rowkeep.engine.store.files;

import static java.util.stream.Collectors.joining;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.rowkeep.engine.base.http.S3Bucket;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Output;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Objects under one prefix of an S3-compatible bucket. */
final class S3Storage implements FileStorage, AutoCloseable {
  private static final Pattern ADDRESS =
      Pattern.compile("s3://([a-z0-9][a-z0-9._-]{1,62})((?:/[\\w=-][\\w.=-]*+)*+)/?");
  private static final int KEYS_PER_REQUEST = 1000;
  private static final long LARGEST_OBJECT = 5L << 30;

  private final String bucketName;
  private final String prefix;
  private final S3Bucket bucket;
  private final Spool spool;

  S3Storage(Settings settings, Spool spool) {
    Matcher address = ADDRESS.matcher(settings.text(Option.OUTPUTS));
    if (!address.matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_SETTING,
          "%s is not the address of a bucket.".formatted(Option.OUTPUTS.variable()),
          "Write it as s3://bucket/prefix, with only letters, digits, dots, dashes and underscores in the names.");
    }
    this.bucketName = address.group(1);
    this.prefix = (address.group(2) + "/").substring(1);
    this.bucket = new S3Bucket(settings, bucketName);
    this.spool = spool;
  }

  /** Through a file, since a request states its length and hash first, and may be repeated. */
  @Override
  public void write(String name, Output.Content content) throws IOException {
    try (Spool.Scratch scratch = spool.scratch()) {
      Path file = scratch.get();
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
        content.writeTo(out);
      }
      if (Files.size(file) > LARGEST_OBJECT) {
        throw new RowkeepException(
            ErrorCode.TOO_LARGE,
            "The output is larger than the 5 GB that S3 storage takes in one piece.",
            "Make it smaller.");
      }
      bucket.put(prefix + name, file);
    }
  }

  @Override
  public InputStream open(String name, long offset) throws IOException {
    return bucket.get(prefix + name, offset);
  }

  @Override
  public long size(String name) throws IOException {
    return bucket.size(prefix + name);
  }

  @Override
  public List<Entry> list() {
    List<Entry> entries = new ArrayList<>();
    eachPage("", entries::addAll);
    return entries;
  }

  @Override
  public void delete(List<String> names) {
    for (int from = 0; from < names.size(); from += KEYS_PER_REQUEST) {
      String request =
          names.subList(from, Math.min(names.size(), from + KEYS_PER_REQUEST)).stream()
              .map(name -> (prefix + name).replace("&", "&amp;").replace("<", "&lt;"))
              .map("<Object><Key>%s</Key></Object>"::formatted)
              .collect(joining("", "<Delete><Quiet>true</Quiet>", "</Delete>"));
      // A key that could not be deleted is named in a reply of status 200.
      for (String code : texts(bucket.deleteObjects(request), "Code")) {
        if (!code.equals("NoSuchKey")) {
          throw bucket.refusal(code);
        }
      }
    }
  }

  @Override
  public void deleteFolder(String name) {
    eachPage(name + "/", page -> delete(page.stream().map(Entry::name).toList()));
  }

  @Override
  public String locate(String name) {
    return "s3://" + bucketName + "/" + prefix + name;
  }

  @Override
  public void close() {
    bucket.close();
  }

  private void eachPage(String folder, Consumer<List<Entry>> visitor) {
    List<String> token = List.of("");
    while (!token.isEmpty()) {
      byte[] page = bucket.listObjects(prefix + folder, token.get(0));
      List<String> keys = texts(page, "Key");
      List<String> times = texts(page, "LastModified");
      visitor.accept(
          IntStream.range(0, keys.size())
              // Some tools keep an empty object for each folder.
              .filter(i -> !keys.get(i).endsWith("/"))
              .mapToObj(
                  i ->
                      new Entry(
                          keys.get(i).substring(prefix.length()), Instant.parse(times.get(i))))
              .toList());
      token =
          texts(page, "IsTruncated").contains("true")
              ? texts(page, "NextContinuationToken")
              : List.of();
    }
  }

  /** The text of each element with this name. */
  private List<String> texts(byte[] xml, String element) {
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    List<String> texts = new ArrayList<>();
    try {
      XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(xml));
      while (reader.hasNext()) {
        if (reader.next() == XMLStreamReader.START_ELEMENT
            && reader.getLocalName().equals(element)) {
          texts.add(reader.getElementText());
        }
      }
    } catch (XMLStreamException e) {
      throw bucket.refusal("with something other than XML");
    }
    return texts;
  }
}
