package dev.rowkeep.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.network.SSLMode;
import dev.rowkeep.spi.DatabaseAddress;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.mariadb.jdbc.client.tls.MariaDbX509TrustingManager;

/**
 * Reaches the binary log by the same way, and as well protected, as the server's queries.
 *
 * @param properties the JDBC driver's
 */
record BinlogClients(DatabaseAddress address, Properties properties, Tls tls, Tunnel tunnel) {
  BinlogStream open(String file, long offset, BinlogChanges changes) {
    BinaryLogClient client =
        new BinaryLogClient(
            host(),
            address.port(),
            properties.getProperty("user", System.getProperty("user.name")),
            properties.getProperty("password", ""));
    client.setConnectTimeout(DatabaseSettings.CONNECT_TIMEOUT.toMillis());
    client.setSSLMode(
        switch (tls) {
          case DISABLE -> SSLMode.DISABLED;
          case PREFER -> SSLMode.PREFERRED;
          // The checks are in the socket.
          case REQUIRE, VERIFY_CA, VERIFY_FULL -> SSLMode.REQUIRED;
        });
    client.setSslSocketFactory(this::secure);
    return new BinlogStream(client, tunnel.socket(), file, offset, changes);
  }

  private String host() {
    return address.host().replaceAll("[\\[\\]]", "");
  }

  private SSLSocket secure(Socket plain) throws SocketException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust(), null);
      SSLSocket socket =
          (SSLSocket) context.getSocketFactory().createSocket(plain, host(), address.port(), true);
      if (tls == Tls.VERIFY_FULL) {
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
      }
      return socket;
    } catch (GeneralSecurityException | IOException e) {
      throw new SocketException("TLS could not be set up: " + e.getMessage());
    }
  }

  private TrustManager[] trust() throws GeneralSecurityException, IOException {
    if (!tls.verifies()) {
      return new TrustManager[] {new MariaDbX509TrustingManager()};
    }
    String pem = properties.getProperty("serverSslCert");
    KeyStore authorities = null;
    if (pem != null) {
      authorities = KeyStore.getInstance(KeyStore.getDefaultType());
      authorities.load(null, null);
      for (Certificate each :
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))) {
        authorities.setCertificateEntry("authority" + authorities.size(), each);
      }
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(authorities);
    return factory.getTrustManagers();
  }

  /** Leaves out the properties, which hold the password. */
  @Override
  public String toString() {
    return address.toString();
  }
}
