package dev.precedent;

import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.decisions.TokenEnder;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.support.Secrets;
import dev.precedent.support.Timestamps;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who may call a server about this domain. The store keeps only a hash of each secret. */
public final class Tokens {
  private static final String FIRST = "admin";
  private static final int GROUPS = 200;
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

  private final Store store;
  private final TokenEnder ender;

  /**
   * A new token.
   *
   * @param token its secret, which cannot be had again
   * @param expires when it ends, in ISO 8601; null if never
   */
  public record Issued(
      String token,
      String name,
      Role role,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> groups,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String expires) {}

  /**
   * A token that has been revoked.
   *
   * @param alsoIn the domains that its holder began with it, where it has ended too
   * @param notFound those whose store is no longer beside this domain's. If one still exists,
   *     revoke the token there
   */
  public record Revoked(
      String name,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> alsoIn,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notFound) {}

  Tokens(Store store, TokenEnder ender) {
    this.store = store;
    this.ender = ender;
  }

  /** A secret that no token has yet. */
  public static String newSecret() {
    return "prec_" + Base64.getUrlEncoder().withoutPadding().encodeToString(Secrets.random());
  }

  /**
   * Makes a token. The name of one that has ended may be used again, and keeps its idempotency keys
   * and its decisions.
   */
  public Issued create(String name, Role role, String by) {
    return create(name, role, List.of(), by, Optional.empty());
  }

  /** Makes one that ends at a time, to the second. Its sessions and claims end with it. */
  public Issued create(String name, Role role, String by, Instant expires) {
    return create(name, role, List.of(), by, Optional.of(expires));
  }

  /** Makes one whose holder is in some groups, and so may give their reviews. */
  public Issued create(
      String name, Role role, List<String> groups, String by, Optional<Instant> expires) {
    Optional<Instant> end = expires.map(time -> time.truncatedTo(ChronoUnit.SECONDS));
    if (end.filter(time -> !time.isAfter(Instant.now()) || time.isAfter(LATEST)).isPresent()) {
      throw new InputException("a token must expire in the future, and before the year 10000.");
    }
    return issue(
        new Issued(newSecret(), name, role, sound(groups), end.map(Instant::toString).orElse(null)),
        by);
  }

  /** Gives a token's holder other groups, from the next call on. Their claims are released. */
  public Token regroup(String name, List<String> groups, String by) {
    List<String> sound = sound(groups);
    return store.write(
        tables -> {
          TokenEnder.expire(tables);
          if (!tables.tokens().regroup(name, sound)) {
            throw new InputException(
                InputException.Kind.MISSING,
                "no valid token is named " + Spelling.quote(name) + ".");
          }
          tables.events().add("token.regrouped", by, "", name, String.join(", ", sound));
          TokenEnder.releaseClaims(tables, name, by);
          return tables.tokens().all().stream()
              .filter(each -> each.name().equals(name) && each.revoked() == null)
              .findAny()
              .orElseThrow();
        });
  }

  private static List<String> sound(List<String> groups) {
    groups.forEach(group -> Limits.requireLabel("a group", group));
    if (groups.size() > GROUPS) {
      throw new InputException("a token can be in " + GROUPS + " groups at most.");
    }
    return groups.stream()
        .map(Spelling::clean)
        .filter(group -> !group.isEmpty())
        .distinct()
        .toList();
  }

  private Issued issue(Issued issued, String by) {
    String name = issued.name;
    Limits.requireName("a token", name);
    return store.write(
        tables -> {
          TokenEnder.expire(tables);
          if (tables.tokens().all().stream()
              .anyMatch(each -> each.revoked() == null && each.name().equals(name))) {
            throw new InputException(
                InputException.Kind.CONFLICT,
                "a token named " + name + " exists. Revoke it, or choose another name.");
          }
          return add(tables, issued, by);
        });
  }

  /** Makes a secret an administrator's token if there never was one, and tells whether it did. */
  public boolean begin(String secret) {
    return store.write(
        tables -> {
          List<Token> all = tables.tokens().all();
          boolean first = all.stream().noneMatch(each -> each.role() == Role.ADMIN);
          if (first) {
            boolean taken = all.stream().anyMatch(each -> each.name().equals(FIRST));
            add(
                tables,
                new Issued(secret, taken ? "first-" + FIRST : FIRST, Role.ADMIN, List.of(), null),
                "");
          }
          return first;
        });
  }

  /** The same, in place of the first administrator's token if there is one. */
  public boolean beginAnew(String secret) {
    return store.write(
        tables -> {
          tables.tokens().revoke(FIRST);
          add(tables, new Issued(secret, FIRST, Role.ADMIN, List.of(), null), "");
          return true;
        });
  }

  /** The valid token that has this secret. */
  public Optional<Token> find(String secret) {
    String hash = Secrets.hash(secret);
    return store.read(tables -> tables.tokens().valid(hash));
  }

  /** Those that have ended too. */
  public List<Token> list() {
    return store.read(tables -> tables.tokens().all());
  }

  /**
   * From the next call on, no node takes it, here or in a domain that its holder began with it. Its
   * claims are released. The name of someone who signed in through a provider ends their sessions.
   */
  public Revoked revoke(String name, String by) {
    Map<Boolean, List<String>> domains =
        ender.revoke(name, by).entrySet().stream()
            .collect(partitioningBy(Map.Entry::getValue, mapping(Map.Entry::getKey, toList())));
    return new Revoked(
        name, domains.getOrDefault(true, List.of()), domains.getOrDefault(false, List.of()));
  }

  /** The same on a server, where the only administrator cannot lock everyone out. */
  public Revoked revokeAs(Token holder, String name) {
    List<String> administrators =
        list().stream()
            .filter(each -> each.role() == Role.ADMIN && each.isValid())
            .map(Token::name)
            .toList();
    if (name.equals(holder.name()) && administrators.equals(List.of(name))) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "this is the only administrator's token. Make another first.");
    }
    return revoke(name, holder.name());
  }

  /**
   * Writes the events of tokens that have expired, and finishes any revocation that could not reach
   * another domain's store. A server calls it by itself.
   */
  public void catchUp() {
    ender.catchUp();
  }

  private static Issued add(Tables tables, Issued issued, String by) {
    tables
        .tokens()
        .add(
            Secrets.hash(issued.token),
            new Token(
                issued.name, issued.role, issued.groups, Timestamps.now(), null, issued.expires));
    tables.events().add("token.created", by, "", issued.name, issued.role.toString());
    return issued;
  }
}
