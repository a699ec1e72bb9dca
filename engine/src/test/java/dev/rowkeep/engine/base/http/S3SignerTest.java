package dev.rowkeep.engine.base.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import okhttp3.Request;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class S3SignerTest {
  /** The example request of Amazon's guide to Signature Version 4. Nothing is sent. */
  @Test
  void theSignatureIsTheDocumentedOne() {
    Request request =
        new Request.Builder()
            .url("https://examplebucket.s3.amazonaws.com/test.txt")
            .header("Range", "bytes=0-9")
            .build();
    S3Signer signer = new S3Signer("us-east-1", "ID", "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY");
    assertThat(
            signer
                .sign(
                    request,
                    S3Signer.digest("SHA-256").digest(),
                    Instant.parse("2013-05-24T00:00:00Z"))
                .header("Authorization"))
        .endsWith("Signature=f0e8bdb87c964420e857bd35b5d6ed310bd44f0170aba48dd91039c6036bdb41");
  }

  @ParameterizedTest
  @CsvSource({
    "'', clips, https://clips.s3.eu-west-1.amazonaws.com/",
    "'', my.clips, https://s3.eu-west-1.amazonaws.com/my.clips",
    "http://storage:8333/, clips, http://storage:8333/clips"
  })
  void onlyAmazonHasTheBucketInTheHostName(
      String endpoint, String bucket, String root, @TempDir Path home) {
    Map<Option, String> flags =
        Map.of(
            Option.HOME,
            home.toString(),
            Option.S3_ENDPOINT,
            endpoint,
            Option.S3_REGION,
            "eu-west-1");
    assertThat(S3Bucket.root(Settings.load(flags, Map.of()), bucket)).hasToString(root);
  }
}
