package dev.rowkeep.spi;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code postgresql://} or {@code mysql://} address, as a JDBC driver wants it. Only listed
 * options pass, since drivers have others that load classes.
 */
public final class DatabaseAddress {
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?is)(?<scheme>postgres(?:ql)?|mysql|mariadb)://"
              // Lazy, so that the password ends at the first @ that a host can follow.
              + "(?:(?<user>[^:/?]*?)(?::(?<password>.*?))?@)??"
              + "(?<host>[\\p{L}\\d._-]+|\\[[\\da-f:.]+])(?::(?<port>\\d{1,5}))?"
              + "(?:/(?<database>[^?/@]*))?(?:\\?(?<options>[\\w-]+=.*)?)?");
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  /** From the name in an address, in lower case, to the driver's name for it. */
  private static final Map<String, String> POSTGRESQL_OPTIONS =
      Map.ofEntries(
          Map.entry("user", "user"),
          Map.entry("password", "password"),
          Map.entry("sslmode", "sslmode"),
          Map.entry("sslrootcert", "sslrootcert"),
          Map.entry("sslcert", "sslcert"),
          Map.entry("sslkey", "sslkey"),
          Map.entry("channel_binding", "channelBinding"),
          Map.entry("connect_timeout", "connectTimeout"),
          Map.entry("application_name", "ApplicationName"),
          Map.entry("currentschema", "currentSchema"),
          Map.entry("schema", "currentSchema"),
          Map.entry("options", "options"));

  private static final Map<String, String> MYSQL_OPTIONS =
      Map.of("user", "user", "password", "password", "sslmode", "sslMode", "ssl-mode", "sslMode");

  private final boolean postgresql;
  private final String server;
  private final String database;
  private final Map<String, String> options = new HashMap<>();

  private DatabaseAddress(Matcher parts) {
    postgresql = parts.group("scheme").toLowerCase(Locale.ROOT).startsWith("postgres");
    String port = Objects.requireNonNullElse(parts.group("port"), postgresql ? "5432" : "3306");
    if (Integer.parseInt(port) > 65535) {
      throw malformed();
    }
    server = parts.group("host") + ":" + port;
    database = decode(Objects.requireNonNullElse(parts.group("database"), ""));
    for (String name : List.of("user", "password")) {
      if (parts.group(name) != null) {
        options.put(name, decode(parts.group(name)));
      }
    }
    if (parts.group("options") != null) {
      readOptions(parts.group("options"));
    }
  }

  public static DatabaseAddress parse(String address) {
    Matcher parts = ADDRESS.matcher(address.strip());
    if (!parts.matches()) {
      throw malformed();
    }
    return new DatabaseAddress(parts);
  }

  /** Holds no user, password or option. */
  public String jdbcUrl() {
    return postgresql
        ? "jdbc:postgresql://" + server + "/" + URLEncoder.encode(database, StandardCharsets.UTF_8)
        : "jdbc:mariadb://" + server + "/";
  }

  /** A new copy of the user, password and options, under the driver's names. */
  public Properties properties() {
    Properties properties = new Properties();
    properties.putAll(options);
    if (!postgresql && !database.isEmpty()) {
      properties.setProperty("database", database);
    }
    return properties;
  }

  public String host() {
    return server.substring(0, server.lastIndexOf(':'));
  }

  public int port() {
    return Integer.parseInt(server.substring(server.lastIndexOf(':') + 1));
  }

  /** Empty when the address names none. */
  public String database() {
    return database;
  }

  /** {@code host:port/database}, which is safe to show. */
  @Override
  public String toString() {
    return server + "/" + database;
  }

  private void readOptions(String query) {
    Map<String, String> known = postgresql ? POSTGRESQL_OPTIONS : MYSQL_OPTIONS;
    for (String option : query.split("&")) {
      String[] pair = option.split("=", 2);
      String name = known.get(pair[0].toLowerCase(Locale.ROOT));
      if (name == null || pair.length < 2) {
        // Beside a password, what looks like an option may be a piece of it.
        boolean showable = !query.contains("@") && !query.matches("(?is).*password=.*");
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "The database address has an option that Rowkeep does not take"
                + (showable ? ": '" + pair[0] + "'." : "."),
            "Remove it. The options are " + String.join(", ", new TreeSet<>(known.keySet())) + ".");
      }
      options.put(name, decode(pair[1]));
    }
  }

  /** Only well-formed escapes are decoded, so a bare % or + in a password stays. */
  private static String decode(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            run ->
                Matcher.quoteReplacement(URLDecoder.decode(run.group(), StandardCharsets.UTF_8)));
  }

  private static RowkeepException malformed() {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "The database address cannot be understood.",
        "Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, or the same with mysql://."
            + " In a password, write @ as %40, / as %2F and ? as %3F.");
  }
}
