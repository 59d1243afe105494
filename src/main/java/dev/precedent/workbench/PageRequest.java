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
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

    /** Serves the domains that were begun beside one, without waiting for its next look. */
    void serveBegun(Service parent);

    /** Counts a stored decision. */
    void count(Service service, Decision decision);

    /** Notes the cases and decisions that someone is shown, if reads are audited. */
    void shown(Service service, Token reader, Object records);
  }

  /** The address of a domain's first page. */
  public static String home(String domain) {
    return address(domain, domain.equals(Service.START) ? "new" : "diagnose");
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

  public String to(String page, String... query) {
    return address(service.name(), page, query);
  }

  /** The address of a page, with some of this request's fields, and more names and values. */
  public String keeping(String page, List<String> names, String... more) {
    return to(
        page,
        Stream.concat(names.stream().flatMap(name -> Stream.of(name, get(name))), Stream.of(more))
            .toArray(String[]::new));
  }

  /** The parts of a field between commas or on its lines. */
  public List<String> items(String name) {
    return Pattern.compile("[,\\r\\n]")
        .splitAsStream(get(name))
        .map(String::strip)
        .filter(each -> !each.isEmpty())
        .toList();
  }

  /** The name under which its acts are recorded. */
  public String by() {
    return token.name();
  }

  /** Empty unless given. */
  public String get(String name) {
    return all(name).stream().findFirst().orElse("");
  }

  public List<String> all(String name) {
    return fields.getOrDefault(name, List.of());
  }

  public long number(String name) {
    if (!get(name).matches("\\d{0,18}")) {
      throw new InputException(name + " must be a whole number.");
    }
    return get(name).isEmpty() ? 0 : Long.parseLong(get(name));
  }

  /** The fields whose names begin so, by the rest of their names. */
  public Map<String, String> prefixed(String prefix) {
    Map<String, String> found = new LinkedHashMap<>();
    fields.keySet().stream()
        .filter(name -> name.startsWith(prefix))
        .forEach(name -> found.put(name.substring(prefix.length()), get(name)));
    return found;
  }

  public Upload upload() {
    return file.orElseThrow(() -> new InputException("choose a file first."));
  }

  /** Gives back cases or decisions that the page will show, once the audit log has had them. */
  public <T> T showing(T records) {
    host.shown(service, token, records);
    return records;
  }

  public boolean may(Role role) {
    return token.role().includes(role);
  }

  public Reasoner reasoner() {
    return service.reasoner(Caller.holding(token, ""));
  }

  /** One with which a form that is sent twice, as it stands, takes effect once. */
  public Reasoner once() {
    return service.reasoner(Caller.holding(token, Secrets.hash(Json.write(new TreeMap<>(fields)))));
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
