package dev.precedent.server;

import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Who may reach a server besides the holders of its tokens, and what is noted of them.
 *
 * @param origins those whose pages may call the API from a browser, such as {@code
 *     https://app.example.org}
 * @param auditReads whether the audit log notes who was shown each case and decision
 * @param oidc the identity provider; null if there is none
 */
public record AccessOptions(List<String> origins, boolean auditReads, @Nullable OidcOptions oidc) {
  /** Tokens alone. */
  public static final AccessOptions DEFAULT = new AccessOptions(List.of(), false, null);

  public AccessOptions {
    origins = origins.stream().map(AccessOptions::origin).toList();
  }

  /** As a browser spells it. */
  private static String origin(String given) {
    String origin =
        given
            .toLowerCase(Locale.ROOT)
            .replaceFirst("/$", "")
            .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    if (!origin.matches("https?://([a-z\\d.-]+|\\[[\\da-f:]+])(:\\d{1,5})?")) {
      throw new InputException(
          "an origin is like https://app.example.org, with no path and no wildcard, not "
              + Spelling.quote(given)
              + ".");
    }
    return origin;
  }
}
