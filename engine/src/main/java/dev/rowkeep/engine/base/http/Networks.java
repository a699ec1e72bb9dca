package dev.rowkeep.engine.base.http;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says whom a limit on a client's address counts against. */
public final class Networks {
  private static final Pattern IPV6_NETWORK = Pattern.compile("(?:\\p{XDigit}{1,4}:){4}|.*?::");

  private Networks() {}

  /** One IPv6 client has a whole /64 to choose addresses from. */
  public static String of(String address) {
    Matcher network = IPV6_NETWORK.matcher(address);
    return !address.contains(".") && network.lookingAt() ? network.group() : address;
  }
}
