package dev.precedent.calls;

import java.util.List;
import java.util.Map;

/**
 * Where the calls of a process go. They are kept in the store and not with the knowledge, since
 * they differ from one installation to the next, and may hold a secret.
 */
public interface Addresses {
  /**
   * The address of one call.
   *
   * @param name the call's, as under {@code calls} in {@code domain.yaml}
   * @param url it gets a POST; or a GET, if it has an attribute in braces, for whose value that
   *     stands
   * @param headers the names of those that are sent with it; their values are not shown again
   */
  record Address(String name, String url, List<String> headers) {}

  /** Sets one, in place of any earlier one. It serves from the next attempt on. */
  Address set(String name, String url, Map<String, String> headers, String by);

  List<Address> list();

  void remove(String name, String by);
}
