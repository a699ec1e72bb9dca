package dev.rowkeep.engine.base.http;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A CIDR block, or a single address. */
public final class AddressRange {
  private static final Pattern FORM =
      Pattern.compile(
          "((?:(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)(?:\\.(?=\\d)|(?=/|$))){4}"
              + "|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*)(?:/(\\d{1,3}))?");

  private final int length;
  private final int hostBits;
  private final BigInteger network;

  private AddressRange(byte[] address, int hostBits) {
    this.length = address.length;
    this.hostBits = hostBits;
    this.network = new BigInteger(1, address).shiftRight(hostBits);
  }

  /** Empty unless the text is numeric, so that parsing never asks a name server. */
  public static Optional<AddressRange> parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      return Optional.empty();
    }
    try {
      byte[] address = InetAddress.getAllByName(form.group(1))[0].getAddress();
      int bits = address.length * 8;
      int prefix = form.group(2) == null ? bits : Integer.parseInt(form.group(2));
      return prefix > bits
          ? Optional.empty()
          : Optional.of(new AddressRange(address, bits - prefix));
    } catch (UnknownHostException e) {
      return Optional.empty();
    }
  }

  static List<AddressRange> all(String spaceSeparated) {
    return Stream.of(spaceSeparated.split(" ")).map(text -> parse(text).orElseThrow()).toList();
  }

  /** False for text that is not an IP address. */
  public boolean contains(String address) {
    return parse(address)
        .filter(
            one ->
                one.hostBits == 0
                    && one.length == length
                    && one.network.shiftRight(hostBits).equals(network))
        .isPresent();
  }

  boolean contains(byte[] address) {
    return address.length == length
        && new BigInteger(1, address).shiftRight(hostBits).equals(network);
  }
}
