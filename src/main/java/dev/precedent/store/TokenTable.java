package dev.precedent.store;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Json;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.support.Timestamps;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * The tokens of the server's callers, each known only by its hash. A sign-in through an identity
 * provider has a row too, which has no secret and goes when its session has ended.
 */
public final class TokenTable {
  private static final String SELECT =
      "SELECT name, role, created, revoked, expires, member_of FROM tokens ";
  private static final String ISSUED = "name NOT LIKE '" + Token.PROVIDED + "%'";

  /** The names whose time is up and that are not yet marked so. Its parameter is the time. */
  static final String EXPIRED =
      "SELECT name FROM tokens WHERE revoked IS NULL AND expires <= ? AND " + ISSUED;

  private final Handle handle;

  /** A token's hash, and another domain in which it is valid. */
  public record Copy(String token, String domain) {}

  TokenTable(Handle handle) {
    this.handle = handle;
  }

  public void add(String hash, Token token) {
    handle.execute(
        "INSERT INTO tokens (member_of, hash, name, role, created, expires) VALUES (?, ?, ?, ?, ?,"
            + " NULLIF(?, ''))",
        Json.write(token.groups()),
        hash,
        token.name(),
        token.role().name(),
        token.created(),
        requireNonNullElse(token.expires(), ""));
  }

  public Optional<Token> valid(String hash) {
    return read(handle.select(SELECT + "WHERE hash = ?", hash)).stream()
        .filter(Token::isValid)
        .findFirst();
  }

  /** Those that were issued, the ended ones too. */
  public List<Token> all() {
    return read(handle.select(SELECT + "WHERE " + ISSUED + " ORDER BY created, name"));
  }

  /** Whether tokens of this name were issued, and none of them is valid. */
  public boolean hasEnded(String name) {
    List<Token> named = read(handle.select(SELECT + "WHERE name = ? AND " + ISSUED, name));
    return !named.isEmpty() && named.stream().noneMatch(Token::isValid);
  }

  public List<String> expired() {
    return handle.select(EXPIRED, Timestamps.now()).mapTo(String.class).list();
  }

  public void markExpired(String name) {
    handle.execute("UPDATE tokens SET revoked = expires WHERE name = ? AND revoked IS NULL", name);
  }

  /** Tells whether there was a valid one of this name. */
  public boolean revoke(String name) {
    return handle.execute(
            "UPDATE tokens SET revoked = ? WHERE name = ? AND revoked IS NULL",
            Timestamps.now(),
            name)
        > 0;
  }

  /** Tells whether there is a valid one of this name. */
  public boolean regroup(String name, List<String> groups) {
    return handle.execute(
            "UPDATE tokens SET member_of = ? WHERE name = ? AND revoked IS NULL AND " + ISSUED,
            Json.write(groups),
            name)
        > 0;
  }

  public void addCopy(Copy copy) {
    handle.execute(
        "INSERT INTO token_copies VALUES (?, ?) ON CONFLICT DO NOTHING", copy.token, copy.domain);
  }

  /** The copies of tokens that have ended here. */
  public List<Copy> copiesToEnd() {
    return handle
        .select(
            "SELECT token, domain FROM token_copies JOIN tokens ON hash = token WHERE revoked IS"
                + " NOT NULL ORDER BY domain")
        .map((row, context) -> new Copy(row.getString(1), row.getString(2)))
        .list();
  }

  public boolean removeCopy(Copy copy) {
    return handle.execute(
            "DELETE FROM token_copies WHERE token = ? AND domain = ?", copy.token, copy.domain)
        > 0;
  }

  /** It also clears those that have expired. */
  public boolean addSession(String hash, String token, long expires) {
    handle.execute("DELETE FROM sessions WHERE expires < ?", System.currentTimeMillis());
    handle.execute(
        "DELETE FROM tokens WHERE expires <= ? AND NOT ("
            + ISSUED
            + ") AND hash != ? AND hash NOT IN (SELECT token FROM sessions)",
        Timestamps.now(),
        token);
    return handle.execute("INSERT INTO sessions VALUES (?, ?, ?)", hash, token, expires) > 0;
  }

  /** The hash of the token that a session stands for, unless the session has expired. */
  public Optional<String> behind(String session) {
    return handle
        .select(
            "SELECT token FROM sessions WHERE hash = ? AND expires >= ?",
            session,
            System.currentTimeMillis())
        .mapTo(String.class)
        .findOne();
  }

  public boolean endSession(String hash) {
    return handle.execute("DELETE FROM sessions WHERE hash = ?", hash) > 0;
  }

  private static List<Token> read(org.jdbi.v3.core.statement.Query query) {
    return query
        .map(
            (row, context) ->
                new Token(
                    row.getString(1),
                    Role.valueOf(row.getString(2)),
                    List.of(Json.read(row.getString(6), String[].class)),
                    row.getString(3),
                    row.getString(4),
                    row.getString(5)))
        .list();
  }
}
