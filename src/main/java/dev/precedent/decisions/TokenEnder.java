package dev.precedent.decisions;

import dev.precedent.model.InputException;
import dev.precedent.model.Status;
import dev.precedent.model.access.Token;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.store.TokenTable;
import dev.precedent.workspace.DomainFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Ends tokens, with the claims that they hold and their copies in other domains. */
public final class TokenEnder {
  private final Path folder;
  private final Optional<String> url;
  private final Store store;

  /** For the domain in a folder, whose store is there or at a JDBC URL. */
  public TokenEnder(Path folder, Optional<String> url, Store store) {
    this.folder = folder.toAbsolutePath().normalize();
    this.url = url;
    this.store = store;
  }

  /** Gives each domain that had a copy, and whether its store was found. */
  public Map<String, Boolean> revoke(String name, String by) {
    return endCopies(
        store.write(
            tables -> {
              if (!revoke(tables, name, by)) {
                throw new InputException(
                    InputException.Kind.MISSING,
                    "no valid token is named " + Spelling.quote(name) + ".");
              }
              return tables.tokens().copiesToEnd();
            }),
        by);
  }

  /** Notes the tokens that have expired, and ends the copies that an earlier attempt has left. */
  public void catchUp() {
    if (!store.read(tables -> tables.tokens().expired()).isEmpty()) {
      store.write(TokenEnder::expire);
    }
    endCopies(store.read(tables -> tables.tokens().copiesToEnd()), "");
  }

  /** Notes the tokens that have expired, and gives their names. */
  public static List<String> expire(Tables tables) {
    List<String> names = tables.tokens().expired();
    for (String name : names) {
      tables.tokens().markExpired(name);
      tables.events().add("token.expired", "", "", name, "");
      releaseClaims(tables, name, "");
    }
    return names;
  }

  /** Someone whom a provider vouches for may hold claims, and have no session. */
  private static boolean revoke(Tables tables, String name, String by) {
    expire(tables);
    if (!tables.tokens().revoke(name)
        && (!name.startsWith(Token.PROVIDED) || tables.reviews().claimedBy(name).isEmpty())) {
      return false;
    }
    tables.events().add("token.revoked", by, "", name, "");
    releaseClaims(tables, name, by);
    return true;
  }

  public static void releaseClaims(Tables tables, String claimant, String by) {
    for (String id : tables.reviews().claimedBy(claimant)) {
      tables.reviews().release(id, claimant);
      tables.events().add("review.released", by, id, "", Status.NEEDS_REVIEW.toString());
    }
  }

  /** A copy stays noted until it has ended, so a failure of the other store loses none. */
  private Map<String, Boolean> endCopies(List<TokenTable.Copy> copies, String by) {
    Map<String, Boolean> found = new LinkedHashMap<>();
    for (TokenTable.Copy copy : copies) {
      found.putAll(endCopy(copy, by));
      store.write(tables -> tables.tokens().removeCopy(copy));
    }
    return found;
  }

  private Map<String, Boolean> endCopy(TokenTable.Copy copy, String by) {
    Path beside = folder.resolveSibling(copy.domain());
    Optional<String> shared = DomainFiles.urlBeside(url, beside, copy.domain());
    if (shared.isEmpty() && !Files.exists(beside.resolve(Store.FILE))) {
      return Map.of(copy.domain(), false);
    }
    try (Store other = DomainFiles.store(beside, copy.domain(), shared)) {
      List<TokenTable.Copy> further =
          other.write(
              tables -> {
                tables
                    .tokens()
                    .valid(copy.token())
                    .ifPresent(token -> revoke(tables, token.name(), by));
                return tables.tokens().copiesToEnd();
              });
      Map<String, Boolean> found = new LinkedHashMap<>(Map.of(copy.domain(), true));
      found.putAll(new TokenEnder(beside, shared, other).endCopies(further, by));
      return found;
    }
  }
}
