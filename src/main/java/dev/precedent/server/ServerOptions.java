package dev.precedent.server;

import dev.precedent.model.InputException;

/**
 * How a server runs.
 *
 * @param host the address to listen on
 * @param port the port; 0 takes a free one
 * @param watch whether a folder is published whenever it is saved
 * @param maxRequests how many calls may be under way at once; one more gets 429
 * @param accessLog whether every call is logged, and not only one that fails
 * @param access the allowed origins, the audit of reads, and the identity provider
 */
public record ServerOptions(
    String host,
    int port,
    boolean watch,
    int maxRequests,
    boolean accessLog,
    AccessOptions access) {
  /** On loopback alone. */
  public static final ServerOptions DEFAULT =
      new ServerOptions("127.0.0.1", 8080, false, 128, false, AccessOptions.DEFAULT);

  public ServerOptions {
    if (port < 0 || port > 65_535 || maxRequests < 1 || maxRequests > 5_000) {
      throw new InputException(
          "the port must be from 0 to 65535, and the most requests from 1 to 5000.");
    }
  }

  public ServerOptions onPort(int other) {
    return new ServerOptions(host, other, watch, maxRequests, accessLog, access);
  }

  public ServerOptions with(AccessOptions other) {
    return new ServerOptions(host, port, watch, maxRequests, accessLog, other);
  }
}
