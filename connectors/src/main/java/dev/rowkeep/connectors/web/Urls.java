package dev.rowkeep.connectors.web;

import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and edits web addresses as people paste them, which {@code URI} would often refuse. */
public final class Urls {
  private static final Pattern PARTS =
      Pattern.compile("(?is)\\s*(https?)://(?:[^/?#\\\\]*@)?([^/?#\\\\]*)([^?#]*).*");

  private Urls() {}

  public static boolean isWeb(String address) {
    return PARTS.matcher(address).matches();
  }

  /** Scheme, host and port, in one spelling; empty for anything but a web address. */
  public static String origin(String address) {
    Matcher parts = PARTS.matcher(address);
    if (!parts.matches()) {
      return "";
    }
    String origin = (parts.group(1) + "://" + parts.group(2)).toLowerCase(Locale.ROOT);
    String usualPort = origin.startsWith("https:") ? ":443" : ":80";
    return origin.endsWith(usualPort)
        ? origin.substring(0, origin.length() - usualPort.length())
        : origin;
  }

  public static String host(String address) {
    return origin(address).replaceFirst("^https?://", "").replaceFirst(":\\d+$", "");
  }

  public static String path(String address) {
    Matcher parts = PARTS.matcher(address);
    return parts.matches() ? parts.group(3) : "";
  }

  /** A parameter of the query or the fragment; the last one wins. */
  public static Optional<String> parameter(String address, String name) {
    return Pattern.compile("[?&#]([^=?&#]+)=([^&#]*)")
        .matcher(address)
        .results()
        .filter(found -> decode(found.group(1)).equals(name))
        .map(found -> decode(found.group(2).replace('+', ' ')))
        .reduce((earlier, later) -> later);
  }

  /** The names in the query. */
  public static List<String> parameters(String address) {
    return Pattern.compile("[?&]([^=&]+)=")
        .matcher(address.split("#", 2)[0])
        .results()
        .map(found -> decode(found.group(1)))
        .toList();
  }

  /** The address with these query parameters, in place of any of the same names. */
  public static String withParameters(String address, Map<String, String> parameters) {
    if (parameters.isEmpty()) {
      return address;
    }
    String[] halves = address.split("#", 2)[0].split("\\?", 2);
    StringJoiner query = new StringJoiner("&", halves[0] + "?", "");
    for (String pair : halves.length == 2 ? halves[1].split("&") : new String[0]) {
      if (!pair.isEmpty() && !parameters.containsKey(decode(pair.split("=", 2)[0]))) {
        query.add(pair);
      }
    }
    return query.add(form(parameters)).toString();
  }

  /** Where a link, which may be relative, leads from {@code base}. */
  public static String resolve(String base, String link) {
    String origin = origin(base);
    String path = path(base).isEmpty() ? "/" : path(base);
    if (link.matches("(?s)[a-zA-Z][\\w+.-]*://.*")) {
      return link;
    }
    if (link.startsWith("//")) {
      return origin.substring(0, origin.indexOf("//")) + link;
    }
    if (link.startsWith("/")) {
      return origin + link;
    }
    return origin + (link.startsWith("?") ? path : path.replaceFirst("[^/]*$", "")) + link;
  }

  public static String form(Map<String, String> fields) {
    return fields.entrySet().stream()
        .map(field -> encode(field.getKey()) + "=" + encode(field.getValue()))
        .collect(joining("&"));
  }

  public static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }

  /** Undoes percent escapes; a stray percent sign and a plus stay as they are. */
  public static String decode(String text) {
    if (!text.contains("%")) {
      return text;
    }
    String strict = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return URLDecoder.decode(strict, StandardCharsets.UTF_8);
  }
}
