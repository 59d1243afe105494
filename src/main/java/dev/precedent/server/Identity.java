package dev.precedent.server;

import dev.precedent.model.Limits;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Someone whom the identity provider has vouched for.
 *
 * @param name as the audit log knows them
 * @param grants those that their claims match
 * @param groups all the values of those claims
 */
record Identity(String name, List<OidcOptions.Grant> grants, List<String> groups) {
  /** From the claims of a token that has been verified. */
  static Identity of(Map<String, Object> claims, OidcOptions.Claims wanted) {
    if (!(find(claims, wanted.name()) instanceof String name)
        || name.isBlank()
        || Token.PROVIDED.length() + name.length() > Limits.LABEL_CHARS
        || name.chars().anyMatch(Character::isISOControl)) {
      throw new HttpError(
          401, "the provider's token has no usable name in the claim " + wanted.name() + ".");
    } else if (wanted.name().equals("email")
        && String.valueOf(claims.get("email_verified")).equals("false")) {
      throw new HttpError(401, "the provider has not verified this email address.");
    }
    List<Object> values =
        wanted.roles().stream().flatMap(claim -> values(find(claims, claim))).toList();
    return new Identity(
        Token.PROVIDED + name,
        wanted.grants().stream().filter(grant -> values.contains(grant.value())).toList(),
        values.stream().map(String::valueOf).distinct().toList());
  }

  /** The highest that they are granted there. */
  Optional<Role> roleIn(String domain) {
    return grants.stream()
        .filter(grant -> grant.domain().equals("*") || grant.domain().equals(domain))
        .map(OidcOptions.Grant::role)
        .max(Comparator.naturalOrder());
  }

  private static Stream<Object> values(@Nullable Object claim) {
    return claim instanceof Collection<?> list
        ? list.stream().map(Object.class::cast)
        : Stream.ofNullable(claim);
  }

  /** A claim's own name may hold dots too, as one that is a URL does. */
  private static @Nullable Object find(Map<?, ?> claims, String path) {
    int dot = path.indexOf('.');
    if (dot < 0 || claims.containsKey(path)) {
      return claims.get(path);
    }
    return claims.get(path.substring(0, dot)) instanceof Map<?, ?> inner
        ? find(inner, path.substring(dot + 1))
        : null;
  }
}
