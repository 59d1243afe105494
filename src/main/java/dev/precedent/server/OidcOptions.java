package dev.precedent.server;

import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.words.Spelling;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a server takes the word of an OpenID Connect provider.
 *
 * @param issuer the provider's address, exactly as its tokens spell it
 * @param client how the workbench signs people in; null if it does not
 * @param audience what a bearer JWT must be meant for; empty if the API takes none
 * @param claims how a name and roles are read from a token
 */
public record OidcOptions(URI issuer, @Nullable Client client, String audience, Claims claims) {
  public OidcOptions {
    if (!isProtected(issuer)) {
      throw new InputException(
          "the issuer must be an https:// address, or an http:// one on loopback.");
    } else if (client == null && audience.isEmpty()) {
      throw new InputException(
          "an identity provider needs a client id for the workbench, an audience for the API, or"
              + " both.");
    }
  }

  /**
   * The workbench as the provider knows it.
   *
   * @param id its client id
   * @param secret its secret; empty for a public client
   * @param publicUrl the server's address in a browser; null for the one that it listens on
   * @param scopes what it asks for besides {@code openid}
   */
  public record Client(String id, String secret, @Nullable URI publicUrl, List<String> scopes) {
    public Client {
      scopes = List.copyOf(scopes);
      if (id.isBlank() || scopes.stream().anyMatch(String::isBlank)) {
        throw new InputException("a client id or a scope cannot be empty.");
      } else if (publicUrl != null && !publicUrl.toString().matches("https?://[^/?#@]+/?")) {
        throw new InputException(
            "the public URL is like https://precedent.example.org, with no path.");
      }
    }

    /** Without the secret. */
    @Override
    public String toString() {
      return "Client[" + id + "]";
    }
  }

  /**
   * The claims that are read.
   *
   * @param name the one that names the person or the program
   * @param roles those that list roles or groups; a dot leads into an object
   * @param grants what their values are worth. Someone whom none matches has no role
   */
  public record Claims(String name, List<String> roles, List<Grant> grants) {
    public Claims {
      roles = List.copyOf(roles);
      grants = List.copyOf(grants);
    }

    /** With the name in {@code sub}, and the values in {@code roles} and {@code groups}. */
    public static Claims granting(List<Grant> grants) {
      return new Claims("sub", List.of("roles", "groups"), grants);
    }
  }

  /**
   * A role for those who have a value among their roles or groups.
   *
   * @param domain the name of the domain in which they have it, or {@code *} for all
   * @param role what they may do there
   * @param value the provider's name for the role or the group
   */
  public record Grant(String domain, Role role, String value) {
    private static final Pattern TEXT = Pattern.compile("(.+?):(asker|caller|reviewer|admin)=(.+)");

    /** From {@code DOMAIN:ROLE=VALUE}. */
    public static Grant parse(String text) {
      Matcher parts = TEXT.matcher(text);
      if (!parts.matches()) {
        throw new InputException(
            "a grant is DOMAIN:ROLE=VALUE, as in pumps:reviewer=engineers, with the role asker,"
                + " caller, reviewer or admin; not "
                + Spelling.quote(text)
                + ".");
      }
      return new Grant(
          parts.group(1), Role.valueOf(parts.group(2).toUpperCase(Locale.ROOT)), parts.group(3));
    }
  }

  /** Whether nobody on the network can read or change what is exchanged with an address. */
  static boolean isProtected(@Nullable URI address) {
    return address != null
        && address.getHost() != null
        && ("https".equals(address.getScheme())
            || ("http".equals(address.getScheme())
                && address.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]")));
  }
}
