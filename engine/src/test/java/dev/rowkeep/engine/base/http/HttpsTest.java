package dev.rowkeep.engine.base.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server on loopback with a certificate for files.test; every name resolves to it. */
class HttpsTest {
  private static final String PASSWORD = "throwaway";
  private static final String TRUST_STORE = "javax.net.ssl.trustStore";

  @TempDir static Path folder;
  private static HttpsServer server;

  @BeforeAll
  static void serve() throws Exception {
    Path store = folder.resolve("server.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    Collections.addAll(
        command, "-genkeypair -keyalg EC -dname CN=files.test -ext san=dns:files.test".split(" "));
    Collections.addAll(command, "-storepass", PASSWORD, "-keystore", store.toString());
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    server = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/",
        exchange -> {
          byte[] body = "id\n1\n".getBytes(StandardCharsets.UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  /** As an operator would for a private authority. */
  private static void trustTheCertificate() {
    System.setProperty(TRUST_STORE, folder.resolve("server.p12").toString());
    System.setProperty(TRUST_STORE + "Password", PASSWORD);
  }

  @AfterEach
  void forgetTheCertificate() {
    System.clearProperty(TRUST_STORE);
    System.clearProperty(TRUST_STORE + "Password");
  }

  private static Http.Reply get(String host) {
    Settings settings =
        Settings.load(
            Map.of(Option.HOME, folder.toString(), Option.ALLOW_HOSTS, "127.0.0.1"), Map.of());
    Resolver loopbackOnly =
        name -> new InetAddress[] {InetAddress.getByAddress(new byte[] {127, 0, 0, 1})};
    try (GuardedHttp http = new GuardedHttp(settings, loopbackOnly)) {
      String address = "https://" + host + ":" + server.getAddress().getPort() + "/a.csv";
      return http.send(Http.Request.get(address), Progress.NONE);
    }
  }

  private static ErrorCode failure(String host) {
    return catchThrowableOfType(RowkeepException.class, () -> get(host)).problem().code();
  }

  @Test
  void aTrustedCertificateIsAcceptedForItsOwnNameOnly() {
    trustTheCertificate();

    assertThat(get("files.test").body().text()).isEqualTo("id\n1\n");
    assertThat(failure("other.test")).isEqualTo(ErrorCode.CERTIFICATE);
  }

  @Test
  void anUntrustedCertificateIsNamed() {
    assertThat(failure("files.test")).isEqualTo(ErrorCode.CERTIFICATE);
  }
}
