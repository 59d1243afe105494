package dev.precedent;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.store.TokenTable;
import dev.precedent.support.Secrets;
import dev.precedent.support.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Sign-ins from a browser. Each stands for a token, and ends with it, or after twelve hours. */
public final class Sessions {
  /** How long one lasts. */
  public static final Duration LIFE = Duration.ofHours(12);

  private final Store store;

  Sessions(Store store) {
    this.store = store;
  }

  /** Makes a secret stand for a token, and tells whether the token is valid. */
  public boolean open(String token, String session) {
    String hash = Secrets.hash(token);
    return store
        .read(tables -> tables.tokens().valid(hash))
        .map(
            valid ->
                store.write(
                    tables -> {
                      tables.events().add("token.signed-in", valid.name(), "", valid.name(), "");
                      return open(tables, hash, session);
                    }))
        .isPresent();
  }

  /**
   * Makes a secret stand for someone whom an identity provider has vouched for.
   *
   * @param name theirs, which begins with {@link Token#PROVIDED}
   */
  public void openFor(String name, Role role, List<String> groups, String session) {
    Limits.requireLabel("a name", name);
    if (!name.startsWith(Token.PROVIDED)) {
      throw new InputException("the name must begin with " + Token.PROVIDED);
    }
    String hash = Secrets.hash(Tokens.newSecret());
    String expires = Instant.now().plus(LIFE).truncatedTo(ChronoUnit.SECONDS).toString();
    store.write(
        tables -> {
          tables.tokens().add(hash, new Token(name, role, groups, Timestamps.now(), null, expires));
          tables.events().add("token.signed-in", name, "", name, role.toString());
          return open(tables, hash, session);
        });
  }

  public Optional<Token> find(String session) {
    return store.read(
        tables -> tables.tokens().behind(Secrets.hash(session)).flatMap(tables.tokens()::valid));
  }

  public void end(String session) {
    store.write(tables -> tables.tokens().endSession(Secrets.hash(session)));
  }

  /** Makes a session and its token valid for another domain too, for as long as they are here. */
  void extendTo(Sessions other, String domain, String session) {
    String hash =
        store
            .read(tables -> tables.tokens().behind(Secrets.hash(session)))
            .orElseThrow(Sessions::ended);
    // Within this store's write, so that a revocation comes either before the copy or after it.
    store.write(
        here -> {
          Token token = here.tokens().valid(hash).orElseThrow(Sessions::ended);
          here.tokens().addCopy(new TokenTable.Copy(hash, domain));
          return other.store.write(
              there -> {
                there.tokens().add(hash, token);
                there
                    .events()
                    .add("token.created", token.name(), "", token.name(), token.role().toString());
                return open(there, hash, session);
              });
        });
  }

  private static InputException ended() {
    return new InputException(InputException.Kind.CONFLICT, "your session has ended.");
  }

  private static boolean open(Tables tables, String token, String session) {
    return tables
        .tokens()
        .addSession(Secrets.hash(session), token, System.currentTimeMillis() + LIFE.toMillis());
  }
}
