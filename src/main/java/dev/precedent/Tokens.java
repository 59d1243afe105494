package dev.precedent;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.support.Secrets;
import dev.precedent.support.Timestamps;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Who may call a server about this domain. The store keeps only a hash of each secret. */
public final class Tokens {
  private static final String FIRST = "admin";

  private final Store store;

  /**
   * A new token.
   *
   * @param token its secret, which cannot be had again
   */
  public record Issued(String token, String name, Role role) {}

  Tokens(Store store) {
    this.store = store;
  }

  /** A secret that no token has yet. */
  public static String newSecret() {
    return "prec_" + Base64.getUrlEncoder().withoutPadding().encodeToString(Secrets.random());
  }

  /** Makes a token. The name of a revoked one may be used again, and keeps its idempotency keys. */
  public Issued create(String name, Role role, String by) {
    Limits.requireName("a token", name);
    return store.write(
        tables -> {
          if (tables.tokens().all().stream()
              .anyMatch(each -> each.revoked() == null && each.name().equals(name))) {
            throw new InputException(
                InputException.Kind.CONFLICT,
                "a token named " + name + " exists. Revoke it, or choose another name.");
          }
          return add(tables, new Issued(newSecret(), name, role), by);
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
            add(tables, new Issued(secret, taken ? "first-" + FIRST : FIRST, Role.ADMIN), "");
          }
          return first;
        });
  }

  /** The valid token that has this secret. */
  public Optional<Token> find(String secret) {
    String hash = Secrets.hash(secret);
    return store.read(tables -> tables.tokens().valid(hash));
  }

  /** The revoked ones too. */
  public List<Token> list() {
    return store.read(tables -> tables.tokens().all());
  }

  /** From the next call on, no node takes it. */
  public void revoke(String name, String by) {
    store.write(
        tables -> {
          if (!tables.tokens().revoke(name)) {
            throw new InputException(
                InputException.Kind.MISSING,
                "no valid token is named " + Spelling.quote(name) + ".");
          }
          tables.events().add("token.revoked", by, "", name, "");
          return name;
        });
  }

  private static Issued add(Tables tables, Issued issued, String by) {
    tables
        .tokens()
        .add(
            Secrets.hash(issued.token),
            new Token(issued.name, issued.role, Timestamps.now(), null));
    tables.events().add("token.created", by, "", issued.name, issued.role.toString());
    return issued;
  }
}
