package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** A database server's address as the fields of source/database.jte. */
public record DatabaseForm(String kind, String host, String port, String database, String tls) {
  private static final Set<String> KINDS = Set.of("postgresql", "mysql");

  public static Map<String, String> tlsOptions() {
    Map<String, String> options = new LinkedHashMap<>();
    options.put("", "If the server offers it");
    options.put("require", "Required");
    options.put("verify-full", "Required, with its certificate checked");
    options.put("disable", "Off");
    return options;
  }

  /** Empty unless the fields can hold all of the address, so that saving them keeps it. */
  static Optional<DatabaseForm> of(String kind, String address) {
    if (!KINDS.contains(kind)) {
      return Optional.empty();
    }
    return address.isEmpty()
        ? Optional.of(new DatabaseForm(kind, "", "", "", ""))
        : parse(address)
            .map(parsed -> of(kind, address, parsed))
            .filter(form -> form.address().equals(address));
  }

  private static DatabaseForm of(String kind, String address, DatabaseAddress parsed) {
    Properties options = parsed.properties();
    String tls = options.getProperty("sslmode", options.getProperty("sslMode", ""));
    return new DatabaseForm(
        kind,
        parsed.host(),
        address.contains(parsed.host() + ":" + parsed.port()) ? "" + parsed.port() : "",
        parsed.database(),
        tlsOptions().containsKey(tls) ? tls : "");
  }

  /**
   * The address that was sent. One pasted as the host gives its user and password to the settings.
   */
  static String read(Context context, String kind, Map<String, String> settings) {
    String host = Requests.field(context, "host").strip();
    if (!host.contains("://")) {
      return host.isEmpty()
          ? ""
          : new DatabaseForm(
                  kind,
                  host,
                  Requests.field(context, "port").strip(),
                  Requests.field(context, "database").strip(),
                  Requests.field(context, "tls"))
              .address();
    }
    String pasted = host.replaceFirst("^jdbc:", "");
    DatabaseAddress parsed = parse(pasted).orElse(null);
    if (parsed == null
        || parsed.jdbcUrl().startsWith("jdbc:postgresql") != kind.equals("postgresql")) {
      return host;
    }
    DatabaseForm form = of(kind, pasted, parsed);
    Properties beyond = parsed.properties();
    beyond
        .entrySet()
        .removeAll(
            parse(form.address())
                .map(DatabaseAddress::properties)
                .orElseGet(Properties::new)
                .entrySet());
    if (!Set.of("user", "password").containsAll(beyond.keySet())) {
      return pasted;
    }
    beyond.stringPropertyNames().forEach(name -> settings.put(name, beyond.getProperty(name)));
    return form.address();
  }

  private static Optional<DatabaseAddress> parse(String address) {
    try {
      return Optional.of(DatabaseAddress.parse(address));
    } catch (RowkeepException e) {
      // The source says what is wrong with it when it is opened.
      return Optional.empty();
    }
  }

  public String usualPort() {
    return "" + DatabaseAddress.parse(kind + "://host").port();
  }

  String address() {
    return "%s://%s%s/%s%s"
        .formatted(
            kind,
            host,
            port.isEmpty() ? "" : ":" + port,
            Responses.escape(database),
            tls.isEmpty() ? "" : "?sslmode=" + tls);
  }
}
