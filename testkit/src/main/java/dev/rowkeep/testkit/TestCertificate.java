package dev.rowkeep.testkit;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A throwaway self-signed certificate for 127.0.0.1 and its key, as PEM text. */
public record TestCertificate(String certificate, String key) {
  /** The JDK makes certificates only through its keytool. */
  public static TestCertificate create(Path folder) throws IOException {
    Path store = folder.resolve("keys.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(
        List.of(
            "-genkeypair -alias test -keyalg EC -dname CN=127.0.0.1 -ext san=ip:127.0.0.1"
                .split(" ")));
    command.addAll(List.of("-storepass", "throwaway", "-keystore", store.toString()));
    new ProcessBuilder(command).start().onExit().join();
    try {
      char[] password = "throwaway".toCharArray();
      KeyStore keys = KeyStore.getInstance(store.toFile(), password);
      return new TestCertificate(
          pem("CERTIFICATE", keys.getCertificate("test").getEncoded()),
          pem("PRIVATE KEY", keys.getKey("test", password).getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  /** Shows and trusts the certificate that {@link #create} made in this folder. */
  public static SSLContext contextIn(Path folder) throws IOException, GeneralSecurityException {
    char[] password = "throwaway".toCharArray();
    KeyStore store = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), password);
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, password);
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return tls;
  }

  private static String pem(String kind, byte[] bytes) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
    return "-----BEGIN " + kind + "-----\n" + body + "\n-----END " + kind + "-----\n";
  }
}
