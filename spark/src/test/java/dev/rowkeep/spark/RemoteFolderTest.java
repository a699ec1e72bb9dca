package dev.rowkeep.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.testkit.SeaweedServer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Executors fetch their own files, and have Iceberg's copy of the AWS SDK for it. */
class RemoteFolderTest {
  @TempDir Path home;

  @Test
  void aBucketLands() {
    SeaweedServer server = SeaweedServer.shared();
    String bucket = server.newBucket();
    server.put(bucket, "in/a.csv", "id\n1\n");
    server.put(bucket, "in/b.csv", "id\n2\n");
    Map<String, String> keys =
        Map.of(
            "endpoint", server.endpoint(),
            "access-key-id", SeaweedServer.ACCESS_KEY,
            "secret-access-key", SeaweedServer.SECRET_KEY);
    try (LakeBench bench =
        LakeBench.inProcess(home, Map.of("ROWKEEP_ALLOW_HOSTS", "127.0.0.1"), lake -> lake)) {
      bench.connect("s3://" + bucket + "/in", keys, Workbench.choose(Mode.MIRROR, null, "id"));
      assertThat(bench.counts()).containsExactly(2L, 0L, 0L, 0L, 0L);
    }
  }
}
