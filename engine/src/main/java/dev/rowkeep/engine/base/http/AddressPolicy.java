package dev.rowkeep.engine.base.http;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which addresses may be connected to. It opens no socket and looks up no name. */
final class AddressPolicy {
  /** The allow list that lets every address pass. */
  static final String ANYWHERE = "0.0.0.0/0 ::/0";

  /** IPv4 blocks that do not reach the public internet, and Azure's host address. */
  private static final List<AddressRange> SPECIAL_V4 =
      AddressRange.all(
          "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16 169.254.0.0/16"
              + " 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16"
              + " 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3");

  private static final List<AddressRange> GLOBAL_V6 = AddressRange.all("2000::/3");

  /** Teredo, 6to4 and documentation blocks; the tunnels can end at any IPv4 address. */
  private static final List<AddressRange> SPECIAL_V6 =
      AddressRange.all("2001::/23 2001:db8::/32 2002::/16 3fff::/20");

  private static final List<AddressRange> NAT64 = AddressRange.all("64:ff9b::/96");

  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:\\[([0-9a-f:.]+)]|([a-z0-9_.-]+))(?::(\\d{1,5}))?");
  private static final int ANY_PORT = -1;

  private record Allowed(String host, @Nullable AddressRange range, int port) {
    boolean coversPort(int wanted) {
      return port == ANY_PORT || port == wanted;
    }
  }

  private final List<Allowed> allowed;

  AddressPolicy(String allowHosts) {
    allowed =
        Stream.of(allowHosts.toLowerCase(Locale.ROOT).split("[,\\s]+"))
            .filter(entry -> !entry.isEmpty())
            .map(AddressPolicy::parse)
            .toList();
  }

  private static Allowed parse(String entry) {
    Optional<AddressRange> range = AddressRange.parse(entry);
    if (range.isPresent()) {
      return new Allowed(entry, range.get(), ANY_PORT);
    }
    Matcher form = HOST_AND_PORT.matcher(entry);
    if (!form.matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_SETTING,
          Option.ALLOW_HOSTS.variable() + " has an entry that is not a host, host:port or CIDR.",
          "Write entries like files.example.com, 10.1.2.3:8080 or 10.0.0.0/8, without http://.");
    }
    String host = form.group(1) == null ? form.group(2) : form.group(1);
    int port = form.group(3) == null ? ANY_PORT : Integer.parseInt(form.group(3));
    return new Allowed(host, AddressRange.parse(host).orElse(null), port);
  }

  /** Whether the operator has allowed this address, reached under this name. */
  boolean allows(String host, InetAddress address, int port) {
    return allowed.stream()
        .filter(entry -> entry.coversPort(port))
        .anyMatch(
            entry ->
                entry.range() == null
                    ? entry.host().equalsIgnoreCase(host)
                    : entry.range().contains(address.getAddress()));
  }

  /** False when no address of this host could be allowed, so that there is no need to look. */
  boolean mayAllow(String host, int port) {
    return allowed.stream()
        .filter(entry -> entry.coversPort(port))
        .anyMatch(entry -> entry.range() != null || entry.host().equalsIgnoreCase(host));
  }

  static boolean isPublic(byte[] address) {
    if (address.length == 4) {
      return !within(SPECIAL_V4, address);
    }
    if (within(NAT64, address)) {
      return isPublic(Arrays.copyOfRange(address, 12, 16));
    }
    return within(GLOBAL_V6, address) && !within(SPECIAL_V6, address);
  }

  private static boolean within(List<AddressRange> ranges, byte[] address) {
    return ranges.stream().anyMatch(range -> range.contains(address));
  }
}
