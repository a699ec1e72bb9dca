package dev.rowkeep.connectors.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.FakeSourceContext;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.RecordingSink;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every request goes to a mock on loopback, whichever host it names. */
class ShareLinkTest {
  private static final String STOCK = "sku,stock\n007,3\n";
  private static final String ON_GITHUB = "https://github.com/shop/data/blob/main/stock.csv";

  @TempDir Path folder;
  @AutoClose final LoopbackOrigin mock = new LoopbackOrigin();
  private final List<String> asked = new ArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          https://www.dropbox.com/scl/fi/abc/stock.csv?rlkey=k1&st=s&dl=0 https://www.dropbox.com/scl/fi/abc/stock.csv?rlkey=k1&st=s&dl=1
          https://www.dropbox.com/scl/fi/abc/stock.csv?rlkey=k1&amp;dl=0 https://www.dropbox.com/scl/fi/abc/stock.csv?rlkey=k1&dl=1
          https://dropbox.com/s/abc/stock.csv https://dropbox.com/s/abc/stock.csv?dl=1
          https://drive.google.com/file/d/1a-B_c/view?usp=sharing https://drive.usercontent.google.com/download?id=1a-B_c&export=download&confirm=t
          https://drive.google.com/file/u/1/d/0B1/edit?resourcekey=0-x https://drive.usercontent.google.com/download?id=0B1&export=download&confirm=t&resourcekey=0-x
          https://drive.google.com/open?id=1a https://drive.usercontent.google.com/download?id=1a&export=download&confirm=t
          https://1drv.ms/x/s!Ab-c?e=f https://1drv.ms/x/s!Ab-c?e=f&download=1
          https://shop-my.sharepoint.com/:x:/g/personal/a_shop_com/EQ-b?e=f https://shop-my.sharepoint.com/personal/a_shop_com/_layouts/15/download.aspx?share=EQ-b
          https://shop.sharepoint.com/:x:/s/Sales/EQ-b https://shop.sharepoint.com/sites/Sales/_layouts/15/download.aspx?share=EQ-b
          https://shop.sharepoint.com/:x:/r/sites/a/b.csv?d=w1 https://shop.sharepoint.com/:x:/r/sites/a/b.csv?d=w1&download=1
          https://github.com/shop/blob/blob/main/a%20b.csv?plain=1#L2 https://raw.githubusercontent.com/shop/blob/main/a%20b.csv
          https://dropbox.com.example.com/s/abc/stock.csv?dl=0 https://dropbox.com.example.com/s/abc/stock.csv?dl=0
          https://github.com/shop/data/releases/download/v1/a.csv https://github.com/shop/data/releases/download/v1/a.csv
          """)
  void aPastedLinkBecomesItsDownload(String link, String download) {
    mock.serve(STOCK);
    assertThat(read(link, Map.of()).files().get(0).path()).hasContent(STOCK);
    assertThat(asked).containsExactly(download);
  }

  @ParameterizedTest
  @CsvSource({
    "https://www.dropbox.com/s/hush/a.csv, 200, downloads on and no password",
    "https://drive.google.com/file/d/hush/view, 200, General access",
    "https://1drv.ms/x/s!hush, 403, In OneDrive",
    "https://shop.sharepoint.com/:x:/s/Sales/hush, 200, administrator",
    "https://github.com/shop/hush/blob/main/a.csv, 404, private repository"
  })
  void aPageInPlaceOfTheFileSaysHowToShareIt(String link, int status, String advice) {
    mock.serve(Answer.html("<html>Sign in</html>").withStatus(status));
    assertThatThrownBy(() -> read(link, Map.of()))
        .isInstanceOfSatisfying(
            RowkeepException.class,
            e -> {
              assertThat(e.problem().code().code()).isEqualTo("not-shared");
              assertThat(e.problem().fix()).contains(advice);
              assertThat(e.problem().toString()).doesNotContain("hush");
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://drive.google.com/drive/u/0/folders/1a",
        "https://1drv.ms/f/s!a",
        "https://shop.sharepoint.com/:f:/s/Sales/a",
        "https://github.com/shop/data/tree/main/exports"
      })
  void aFolderIsRefusedUnasked(String link) {
    assertThatThrownBy(() -> read(link, Map.of())).hasMessageContaining("link to a folder");
    assertThat(asked).isEmpty();
  }

  @Test
  void aTokenReachesGitHubsHostOfFiles() {
    mock.serve(STOCK);
    read(ON_GITHUB, Map.of("bearer", "hush"));
    assertThat(mock.requests().get(0).header("authorization")).isEqualTo("Bearer hush");
  }

  @Test
  void aPointerToALargeFileIsNoTable() {
    mock.serve("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n");
    assertThatThrownBy(() -> read(ON_GITHUB, Map.of())).hasMessageContaining("Git LFS");
  }

  private RecordingSink read(String link, Map<String, String> settings) {
    SourceContext real = new FakeSourceContext(folder);
    Http diverted =
        new Http() {
          @Override
          public Reply send(Request request, Progress progress) {
            throw new AssertionError("A file is downloaded.");
          }

          @Override
          public Reply download(Request request, Path target, Progress progress) {
            asked.add(request.address());
            return real.http().download(request.at(mock.url("file")), target, progress);
          }
        };
    SourceContext context =
        (SourceContext)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {SourceContext.class},
                (self, method, given) ->
                    method.getName().equals("http") ? diverted : method.invoke(real, given));
    RecordingSink sink = new RecordingSink();
    try (Source source = new UrlConnector().open(new SourceConfig(link, settings), context)) {
      source.discover();
      source.read(ReadRequest.all(StreamInfo.LONE), sink);
    }
    return sink;
  }
}
