package dev.rowkeep.engine.base.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pure checks on numbers: nothing here opens a socket or asks a name server. */
class AddressPolicyTest {
  private static InetAddress literal(String text) throws IOException {
    return InetAddress.getByName(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "127.0.0.1",
        "127.255.0.9",
        "10.0.0.1",
        "172.16.0.1",
        "172.31.255.255",
        "192.168.1.1",
        "169.254.169.254",
        "100.100.100.200",
        "168.63.129.16",
        "192.0.0.192",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "fe80::1",
        "fd00:ec2::254",
        "fec0::1",
        "ff02::1",
        "::ffff:10.0.0.1",
        "::ffff:a9fe:a9fe",
        "::10.0.0.1",
        "::ffff:0:a00:1",
        "64:ff9b::a9fe:a9fe",
        "64:ff9b:1::1",
        "2002:a00:1::",
        "2001::1"
      })
  void specialAddressesAreNotPublic(String address) throws IOException {
    assertThat(AddressPolicy.isPublic(literal(address).getAddress())).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "11.0.0.0",
        "172.15.255.255",
        "172.32.0.0",
        "100.128.0.0",
        "223.255.255.255",
        "2a00::1",
        "2001:4000::1",
        "::ffff:11.0.0.1",
        "64:ff9b::b00:1"
      })
  void theirNeighboursAre(String address) throws IOException {
    assertThat(AddressPolicy.isPublic(literal(address).getAddress())).isTrue();
  }

  @Test
  void theAllowListTakesNamesPortsAndBlocks() throws IOException {
    AddressPolicy policy =
        new AddressPolicy("Files.test, api.test:8080,10.1.0.0/16,[fd00::1]:81,fd01::/16");
    InetAddress other = literal("10.2.0.1");

    assertThat(policy.allows("files.test", other, 1)).isTrue();
    assertThat(policy.allows("sub.files.test", other, 1)).isFalse();
    assertThat(policy.allows("api.test", other, 8080)).isTrue();
    assertThat(policy.allows("api.test", other, 80)).isFalse();
    assertThat(policy.allows("any.test", literal("10.1.255.1"), 80)).isTrue();
    assertThat(policy.allows("any.test", literal("fd00::1"), 81)).isTrue();
    assertThat(policy.allows("any.test", literal("fd00::1"), 82)).isFalse();
    assertThat(policy.allows("any.test", literal("fd01:5::9"), 82)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://files.test", "10.0.0.0/33", "*", "files.test/data"})
  void aBadEntryIsAnErrorAndNotAnOpenDoor(String entry) {
    assertThatThrownBy(() -> new AddressPolicy(entry)).hasMessageContaining("ROWKEEP_ALLOW_HOSTS");
  }
}
