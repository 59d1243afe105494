package dev.precedent.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.Upload;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.support.Secrets;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One request of someone who has signed in.
 *
 * @param service the domain
 * @param token whose session it is
 * @param session the session's secret
 * @param fields those of the path, the query and the form
 * @param file the file that the form holds
 * @param host the server
 */
public record PageRequest(
    Service service,
    Token token,
    String session,
    Map<String, List<String>> fields,
    Optional<Upload> file,
    Host host) {

  /** What the workbench needs of the server. */
  public interface Host {
    /** The domains for which a session is valid. */
    List<String> domains(String session);

    boolean serves(String domain);

    /** Serves one more, and closes it in the end. */
    void serve(Service service);

    /** Counts a stored decision. */
    void count(Service service, Decision decision);

    /** Notes the cases and decisions that someone is shown, if reads are audited. */
    void shown(Service service, Token reader, Object records);
  }

  /** The address of a domain's first page. */
  public static String home(String domain) {
    return address(domain, "diagnose");
  }

  /** The address of a page of a domain, with the names and values of its query. */
  static String address(String domain, String page, String... query) {
    StringBuilder address = new StringBuilder("/w/" + encoded(domain) + "/" + page);
    String separator = "?";
    for (int i = 0; i < query.length; i += 2) {
      if (!query[i + 1].isEmpty()) {
        address
            .append(separator)
            .append(encoded(query[i]))
            .append('=')
            .append(encoded(query[i + 1]));
        separator = "&";
      }
    }
    return address.toString();
  }

  String to(String page, String... query) {
    return address(service.name(), page, query);
  }

  /** Empty unless given. */
  String get(String name) {
    return all(name).stream().findFirst().orElse("");
  }

  List<String> all(String name) {
    return fields.getOrDefault(name, List.of());
  }

  long number(String name) {
    if (!get(name).matches("\\d{0,18}")) {
      throw new InputException(name + " must be a whole number.");
    }
    return get(name).isEmpty() ? 0 : Long.parseLong(get(name));
  }

  /** The fields whose names begin so, by the rest of their names. */
  Map<String, String> prefixed(String prefix) {
    Map<String, String> found = new LinkedHashMap<>();
    fields.keySet().stream()
        .filter(name -> name.startsWith(prefix))
        .forEach(name -> found.put(name.substring(prefix.length()), get(name)));
    return found;
  }

  Upload upload() {
    return file.orElseThrow(() -> new InputException("choose a file first."));
  }

  /** Gives back cases or decisions that the page will show, once the audit log has had them. */
  <T> T showing(T records) {
    host.shown(service, token, records);
    return records;
  }

  boolean may(Role role) {
    return token.role().includes(role);
  }

  Reasoner reasoner() {
    return service.reasoner(Caller.holding(token, ""));
  }

  /** One with which a form that is sent twice, as it stands, takes effect once. */
  Reasoner once() {
    return service.reasoner(Caller.holding(token, Secrets.hash(Json.write(new TreeMap<>(fields)))));
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
