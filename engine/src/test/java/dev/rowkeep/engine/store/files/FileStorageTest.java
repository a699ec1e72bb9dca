package dev.rowkeep.engine.store.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.SeaweedServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileStorageTest {
  private static final int MB = 1 << 20;

  @TempDir Path home;

  @Test
  void aFolderKeepsFiles() throws IOException {
    keepsFiles(new FolderStorage(home.resolve("files")));
  }

  @Test
  void thePostgresqlStoreKeepsFiles() throws IOException {
    try (Workbench bench = new Workbench(StoreKind.POSTGRESQL, home)) {
      FileStorage storage = new StoreStorage(bench.engine.store());
      keepsFiles(storage);

      storage.write("going", out -> out.write(new byte[2 * MB]));
      try (InputStream in = storage.open("going", 1)) {
        storage.delete(List.of("going"));
        assertThatThrownBy(in::readAllBytes).isInstanceOf(NoSuchFileException.class);
      }
    }
  }

  @Test
  void aBucketKeepsFilesUnderItsPrefixOverSeveralPages() throws IOException {
    SeaweedServer server = SeaweedServer.shared();
    String bucket = server.newBucket();
    try (Spool spool = Spool.open(home);
        S3Storage storage = s3("s3://" + bucket + "/a/b", server.variables(), spool);
        S3Storage neighbour = s3("s3://" + bucket + "/a/bb/", server.variables(), spool)) {
      neighbour.write("7/theirs", out -> out.write(1));
      keepsFiles(storage);
      byte[] video = new byte[17 * MB];
      new Random(1).nextBytes(video);
      storage.write("7/0", out -> out.write(video));
      try (InputStream in = storage.open("7/0", 0)) {
        assertThat(Arrays.mismatch(in.readAllBytes(), video)).isEqualTo(-1);
      }
      for (int i = 0; i < 1005; i++) {
        storage.write("7/" + i, out -> {});
      }
      assertThat(storage.list()).hasSize(1005).doesNotHaveDuplicates();
      storage.deleteFolder("7");
      assertThat(server.keys(bucket)).containsExactly("a/bb/7/theirs");
    }
  }

  @Test
  void aWrongKeyIsNamedByItsCodeAlone() throws IOException {
    SeaweedServer server = SeaweedServer.shared();
    Map<String, String> variables = new HashMap<>(server.variables());
    variables.put("ROWKEEP_S3_SECRET_KEY", "not-the-secret");
    try (Spool spool = Spool.open(home);
        S3Storage storage = s3("s3://" + server.newBucket(), variables, spool)) {
      assertThatThrownBy(() -> storage.write("a", out -> out.write(1)))
          .hasMessageContaining("403 SignatureDoesNotMatch")
          .hasMessageNotContainingAny("not-the-secret", SeaweedServer.ACCESS_KEY);
    }
  }

  @Test
  void busyStorageIsAskedAgainAndAKeyThatStaysIsAnError() throws IOException {
    try (LoopbackOrigin mock = new LoopbackOrigin();
        Spool spool = Spool.open(home);
        S3Storage storage = s3("s3://clips", keysFor("http://127.0.0.1:" + mock.port()), spool)) {
      mock.serve(Answer.status(503), Answer.status(200));
      storage.write("a", out -> out.write('x'));
      assertThat(mock.requests()).hasSize(2);

      mock.serve(
          "<DeleteResult><Error><Key>a</Key><Code>AccessDenied</Code></Error></DeleteResult>");
      assertThatThrownBy(() -> storage.delete(List.of("a"))).hasMessageContaining("AccessDenied");
    }
  }

  @Test
  void anUploadInPartsThatFailsIsAborted() throws IOException {
    try (LoopbackOrigin mock = new LoopbackOrigin();
        Spool spool = Spool.open(home);
        S3Storage storage = s3("s3://clips", keysFor("http://127.0.0.1:" + mock.port()), spool)) {
      mock.serve(
          Answer.csv("<Result><UploadId>u1</UploadId></Result>"),
          Answer.status(200),
          Answer.status(403),
          Answer.status(204));
      assertThatThrownBy(() -> storage.write("a", out -> out.write(new byte[9 * MB])))
          .hasMessageContaining("403");
      assertThat(mock.requests())
          .map(r -> r.method() + " " + r.parameter("uploadId") + r.parameter("partNumber"))
          .containsExactly("POST ", "PUT u11", "PUT u12", "DELETE u1");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/srv/outputs, http://127.0.0.1, ROWKEEP_OUTPUTS",
    "s3://clips/../other, http://127.0.0.1, ROWKEEP_OUTPUTS",
    "s3://id:hush@clips, http://127.0.0.1, ROWKEEP_OUTPUTS",
    "s3://clips, http://id:hush@127.0.0.1, ROWKEEP_S3_ENDPOINT",
    "s3://clips, 127.0.0.1:9000, ROWKEEP_S3_ENDPOINT"
  })
  void aMalformedSettingIsNamedAndNotQuoted(String address, String endpoint, String variable)
      throws IOException {
    try (Spool spool = Spool.open(home)) {
      assertThatThrownBy(() -> s3(address, keysFor(endpoint), spool))
          .hasMessageContaining(variable)
          .hasMessageNotContaining("hush");
    }
  }

  private static void keepsFiles(FileStorage storage) throws IOException {
    assertThat(storage.list()).isEmpty();
    for (int size : List.of(0, MB, 2 * MB + 7, 3)) {
      byte[] bytes = new byte[size];
      new Random(size).nextBytes(bytes);
      storage.write("1/0/a.bin", out -> out.write(bytes));
      assertThat(storage.size("1/0/a.bin")).isEqualTo(size);
      for (int offset : List.of(0, size * 2 / 3)) {
        try (InputStream in = storage.open("1/0/a.bin", offset)) {
          assertThat(Arrays.mismatch(in.readAllBytes(), Arrays.copyOfRange(bytes, offset, size)))
              .isEqualTo(-1);
        }
      }
    }
    storage.write("12/0/a b+c&d.bin", out -> out.write(1));
    storage.deleteFolder("1");
    assertThat(storage.list())
        .extracting(FileStorage.Entry::name)
        .containsExactly("12/0/a b+c&d.bin");
    assertThatThrownBy(() -> storage.size("1/0/a.bin")).isInstanceOf(NoSuchFileException.class);
    assertThatThrownBy(() -> storage.open("1/0/a.bin", 0)).isInstanceOf(NoSuchFileException.class);
    storage.delete(List.of("12/0/a b+c&d.bin", "12/0/never.bin"));
    assertThat(storage.list()).isEmpty();
  }

  private static Map<String, String> keysFor(String endpoint) {
    return Map.of(
        "ROWKEEP_S3_ENDPOINT",
        endpoint,
        "ROWKEEP_S3_ACCESS_KEY",
        "id",
        "ROWKEEP_S3_SECRET_KEY",
        "hush");
  }

  private S3Storage s3(String address, Map<String, String> variables, Spool spool) {
    return new S3Storage(
        Settings.load(Map.of(Option.HOME, home.toString(), Option.OUTPUTS, address), variables),
        spool);
  }
}
