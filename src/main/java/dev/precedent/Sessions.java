package dev.precedent;

import dev.precedent.model.access.Token;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.support.Secrets;
import java.time.Duration;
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

  public Optional<Token> find(String session) {
    return store.read(
        tables -> tables.tokens().behind(Secrets.hash(session)).flatMap(tables.tokens()::valid));
  }

  public void end(String session) {
    store.write(tables -> tables.tokens().endSession(Secrets.hash(session)));
  }

  /** Makes a session and its token valid for another domain too. */
  void extendTo(Sessions other, String session) {
    String hash = store.read(tables -> tables.tokens().behind(Secrets.hash(session))).orElseThrow();
    Token token = store.read(tables -> tables.tokens().valid(hash)).orElseThrow();
    other.store.write(
        tables -> {
          tables.tokens().add(hash, token);
          tables
              .events()
              .add("token.created", token.name(), "", token.name(), token.role().toString());
          return open(tables, hash, session);
        });
  }

  private static boolean open(Tables tables, String token, String session) {
    return tables
        .tokens()
        .addSession(Secrets.hash(session), token, System.currentTimeMillis() + LIFE.toMillis());
  }
}
