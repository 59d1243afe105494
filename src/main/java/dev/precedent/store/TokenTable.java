package dev.precedent.store;

import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.support.Timestamps;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The tokens of the server's callers, each known only by its hash. */
public final class TokenTable {
  private static final String SELECT = "SELECT name, role, created, revoked FROM tokens ";

  private final Handle handle;

  TokenTable(Handle handle) {
    this.handle = handle;
  }

  public void add(String hash, Token token) {
    handle.execute(
        "INSERT INTO tokens (hash, name, role, created) VALUES (?, ?, ?, ?)",
        hash,
        token.name(),
        token.role().name(),
        token.created());
  }

  public Optional<Token> valid(String hash) {
    return read(handle.select(SELECT + "WHERE hash = ? AND revoked IS NULL", hash)).stream()
        .findFirst();
  }

  /** The revoked ones too. */
  public List<Token> all() {
    return read(handle.select(SELECT + "ORDER BY created, name"));
  }

  /** Tells whether there was a valid one of this name. */
  public boolean revoke(String name) {
    return handle.execute(
            "UPDATE tokens SET revoked = ? WHERE name = ? AND revoked IS NULL",
            Timestamps.now(),
            name)
        > 0;
  }

  /** It also clears those that have expired. */
  public boolean addSession(String hash, String token, long expires) {
    handle.execute("DELETE FROM sessions WHERE expires < ?", System.currentTimeMillis());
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
                    row.getString(3),
                    row.getString(4)))
        .list();
  }
}
