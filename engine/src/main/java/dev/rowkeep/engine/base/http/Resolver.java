package dev.rowkeep.engine.base.http;

import java.net.InetAddress;
import java.net.UnknownHostException;

/** Finds the addresses of a host name. */
interface Resolver {
  InetAddress[] addressesOf(String host) throws UnknownHostException;
}
