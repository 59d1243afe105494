package dev.precedent.cli.hosting;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.InputException;
import dev.precedent.server.AccessOptions;
import dev.precedent.server.OidcOptions;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options of {@code serve} for browser origins, the audit of reads, and an identity provider.
 */
final class AccessFlags {
  private static final String SECRET = "PRECEDENT_OIDC_SECRET";

  @Option(
      names = "--allow-origin",
      paramLabel = "ORIGIN",
      description = "Let pages from here call the API, as in https://app.example.org.")
  List<String> origins = new ArrayList<>();

  @Option(
      names = "--audit-reads",
      description = "Note in the audit log who is shown each case and decision.")
  boolean auditReads;

  @Option(
      names = "--oidc-issuer",
      paramLabel = "URL",
      description = "An OpenID Connect provider whose word counts.")
  @Nullable URI issuer;

  @Option(
      names = "--oidc-client",
      paramLabel = "ID",
      description = "The workbench's client id there. Its secret is in " + SECRET + ".")
  @Nullable String client;

  @Option(
      names = "--oidc-public-url",
      paramLabel = "URL",
      description = "This server's address in a browser, if it is behind a proxy.")
  @Nullable URI publicUrl;

  @Option(
      names = "--oidc-scope",
      paramLabel = "SCOPE",
      description = "A scope to ask for besides openid.")
  List<String> scopes = new ArrayList<>();

  @Option(
      names = "--oidc-audience",
      paramLabel = "NAME",
      description = "Take the provider's bearer tokens that are meant for this.")
  String audience = "";

  @Option(
      names = "--oidc-grant",
      paramLabel = "GRANT",
      description =
          "DOMAIN:ROLE=VALUE gives a role to those with this role or group; * is every domain.")
  List<String> grants = new ArrayList<>();

  @Option(
      names = "--oidc-role-claim",
      paramLabel = "CLAIM",
      description = "Where those are listed; roles and groups unless given.")
  List<String> roleClaims = new ArrayList<>();

  @Option(
      names = "--oidc-name-claim",
      paramLabel = "CLAIM",
      description = "What names a person; sub unless given.")
  @Nullable String nameClaim;

  AccessOptions options() {
    if (client == null && (publicUrl != null || !scopes.isEmpty())) {
      throw new InputException("--oidc-public-url and --oidc-scope need --oidc-client.");
    } else if (issuer != null) {
      return new AccessOptions(origins, auditReads, oidc(issuer));
    } else if (client != null
        || nameClaim != null
        || !audience.isEmpty()
        || !grants.isEmpty()
        || !roleClaims.isEmpty()) {
      throw new InputException("the other --oidc options need --oidc-issuer.");
    }
    return new AccessOptions(origins, auditReads, null);
  }

  private OidcOptions oidc(URI provider) {
    if (grants.isEmpty()) {
      throw new InputException(
          "nobody from the provider would have a role. Add --oidc-grant, as in"
              + " pumps:reviewer=engineers.");
    }
    OidcOptions.Claims usual =
        OidcOptions.Claims.granting(grants.stream().map(OidcOptions.Grant::parse).toList());
    return new OidcOptions(
        provider,
        client == null
            ? null
            : new OidcOptions.Client(
                client, requireNonNullElse(System.getenv(SECRET), ""), publicUrl, scopes),
        audience,
        new OidcOptions.Claims(
            requireNonNullElse(nameClaim, usual.name()),
            roleClaims.isEmpty() ? usual.roles() : roleClaims,
            usual.grants()));
  }
}
