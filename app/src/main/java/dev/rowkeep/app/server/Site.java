package dev.rowkeep.app.server;

import dev.rowkeep.engine.base.http.AddressRange;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.Caller;
import io.javalin.http.Context;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the server is reached: its names, its public address and the proxies in front of it. */
public final class Site {
  private static final Pattern PUBLIC_URL =
      Pattern.compile("https?://([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?");
  private static final Pattern HOST =
      Pattern.compile("\\[?([\\w.-]+|(?<=\\[)[\\p{XDigit}:.]+)]?(:\\d+)?");

  private final String publicUrl;
  private final Set<String> names = new HashSet<>(Set.of("localhost"));
  private final List<AddressRange> proxies;
  private final Caller caller;

  /** {@code environment} is the server's own. */
  public Site(Settings settings, Map<String, String> environment) {
    caller = Caller.remote(settings.home(), environment);
    publicUrl = settings.text(Option.PUBLIC_URL).toLowerCase(Locale.ROOT).replaceFirst("/$", "");
    Matcher url = PUBLIC_URL.matcher(publicUrl);
    if (url.matches()) {
      names.add(url.group(1));
    } else if (!publicUrl.isEmpty()) {
      throw settings.invalid(
          Option.PUBLIC_URL, "an address with no path, such as https://data.example.com");
    }
    names.add(settings.text(Option.LISTEN).toLowerCase(Locale.ROOT));
    settings.list(Option.HOST_NAMES).forEach(name -> names.add(name.toLowerCase(Locale.ROOT)));
    proxies =
        settings.list(Option.TRUSTED_PROXIES).stream()
            .map(
                text ->
                    AddressRange.parse(text)
                        .orElseThrow(
                            () ->
                                settings.invalid(
                                    Option.TRUSTED_PROXIES,
                                    "IP addresses or CIDRs, such as 10.0.0.0/8")))
            .toList();
  }

  /** What pages and API routes give the engine as the caller. It is held to what HTTP may ask. */
  public Caller caller() {
    return caller;
  }

  /** The operator's ROWKEEP_PUBLIC_URL, with no slash at its end. */
  public Optional<String> publicUrl() {
    return Optional.of(publicUrl).filter(url -> !url.isEmpty());
  }

  /** What links for others start with: the public URL, or else the address of this request. */
  public String baseUrl(Context context) {
    return publicUrl()
        .orElseGet(() -> (isSecure(context) ? "https://" : "http://") + context.host());
  }

  /** The last address in X-Forwarded-For that a trusted proxy vouches for, or else the peer's. */
  public String clientAddress(Context context) {
    String address = peer(context);
    if (!isProxy(address)) {
      return address;
    }
    String[] hops =
        String.join(",", Collections.list(context.req().getHeaders("X-Forwarded-For"))).split(",");
    for (int i = hops.length - 1; i >= 0 && isProxy(address) && !hops[i].isBlank(); i--) {
      address = hops[i].strip();
    }
    return address;
  }

  boolean isSecure(Context context) {
    return publicUrl.equalsIgnoreCase("https://" + context.host())
        || (isProxy(peer(context)) && "https".equals(context.header("X-Forwarded-Proto")));
  }

  /** Only a name can be pointed at this server by a stranger, so any IP address passes. */
  boolean answersTo(String hostHeader) {
    Matcher host = HOST.matcher(hostHeader.toLowerCase(Locale.ROOT));
    return host.matches()
        && (names.contains(host.group(1)) || AddressRange.parse(host.group(1)).isPresent());
  }

  private boolean isProxy(String address) {
    return proxies.stream().anyMatch(range -> range.contains(address));
  }

  private static String peer(Context context) {
    return context.req().getRemoteAddr().replaceAll("[\\[\\]]", "");
  }
}
