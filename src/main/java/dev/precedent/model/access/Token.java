package dev.precedent.model.access;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.precedent.model.Role;
import dev.precedent.support.Timestamps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A token, without its secret.
 *
 * @param name who has it; the audit log knows them by this
 * @param role what it may do
 * @param groups those of its holder, which say what reviews are theirs
 * @param created when, in ISO 8601
 * @param revoked when it was revoked or expired; null while it is valid
 * @param expires when it ends by itself; null if never
 */
public record Token(
    String name,
    Role role,
    List<String> groups,
    String created,
    @Nullable String revoked,
    @Nullable String expires) {
  /** What the name of someone whom an identity provider vouches for begins with. No token's can. */
  public static final String PROVIDED = "oidc:";

  @JsonIgnore
  public boolean isValid() {
    return revoked == null && (expires == null || expires.compareTo(Timestamps.now()) > 0);
  }
}
