package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jwt.JWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.precedent.Tokens;
import dev.precedent.support.Secrets;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.apache.commons.codec.binary.Base64;

/**
 * Signs a browser in at the identity provider, by the authorization code flow with PKCE. The state,
 * the nonce and the verifier all derive from one secret in a cookie, so any node can finish the
 * flow.
 */
final class ProviderSignIn {
  static final String CALLBACK = "/signin/callback";

  private static final Duration LIFE = Duration.ofMinutes(10);

  /** Anyone can cause an exchange, and each holds a thread until the provider answers. */
  private static final int EXCHANGES = 16;

  private final IdentityProvider provider;
  private final OidcOptions.Client client;
  private final Supplier<URI> listening;
  private final Semaphore exchanges = new Semaphore(EXCHANGES);

  /** Who has signed in, and the address that they had asked for. */
  record Arrival(Identity identity, String next) {}

  ProviderSignIn(IdentityProvider provider, OidcOptions.Client client, Supplier<URI> listening) {
    this.provider = provider;
    this.client = client;
    this.listening = listening;
  }

  /** Where the provider sends a browser back to. */
  URI callback() {
    return requireNonNullElse(client.publicUrl(), listening.get()).resolve(CALLBACK);
  }

  /** Gives the provider's address for the browser to open. */
  String begin(Context context, String next) {
    String secret = Tokens.newSecret();
    Scope scope = new Scope("openid");
    client.scopes().forEach(scope::add);
    AuthenticationRequest request =
        new AuthenticationRequest.Builder(
                ResponseType.CODE, scope, new ClientID(client.id()), callback())
            .endpointURI(provider.discovery().get().metadata().getAuthorizationEndpointURI())
            .state(new State(Secrets.hash("state", secret)))
            .nonce(nonce(secret))
            .codeChallenge(verifier(secret), CodeChallengeMethod.S256)
            .build();
    String kept = secret + "." + Base64.encodeBase64URLSafeString(next.getBytes(UTF_8));
    Cookies.SIGN_IN.set(context, kept, LIFE, callback().toString());
    return request.toURI().toString();
  }

  /** Takes the provider's answer, if it is to the request that this browser made. */
  Arrival finish(Context context) {
    String kept = Cookies.SIGN_IN.in(context);
    String secret = kept.replaceFirst("\\..*", "");
    String state = requireNonNullElse(context.queryParam("state"), "");
    if (!kept.matches("[\\w-]{40,}\\.[\\w-]*")
        || !MessageDigest.isEqual(
            state.getBytes(UTF_8), Secrets.hash("state", secret).getBytes(UTF_8))) {
      throw new HttpError(
          400, "this sign-in was not begun in this browser, or took too long. Sign in again.");
    }
    Cookies.SIGN_IN.set(context, "", Duration.ZERO, callback().toString());
    String code = requireNonNullElse(context.queryParam("code"), "");
    if (code.isBlank()) {
      throw new HttpError(401, "the identity provider did not sign you in.");
    }
    Identity identity =
        provider.signedIn(exchange(code, secret), new ClientID(client.id()), nonce(secret));
    return new Arrival(
        identity, new String(Base64.decodeBase64(kept.substring(secret.length() + 1)), UTF_8));
  }

  private JWT exchange(String code, String secret) {
    HTTPRequest request =
        tokenRequest(
                new AuthorizationCodeGrant(
                    new AuthorizationCode(code), callback(), verifier(secret)))
            .toHTTPRequest();
    request.setConnectTimeout(ProviderDiscovery.TIMEOUT_MILLIS);
    request.setReadTimeout(ProviderDiscovery.TIMEOUT_MILLIS);
    request.setFollowRedirects(false);
    if (!exchanges.tryAcquire()) {
      throw new HttpError(429, "too many sign-ins are under way. Try again shortly.");
    }
    try {
      TokenResponse response = OIDCTokenResponseParser.parse(request.send());
      if (response instanceof OIDCTokenResponse tokens
          && tokens.getOIDCTokens().getIDToken() != null) {
        return tokens.getOIDCTokens().getIDToken();
      }
      provider
          .discovery()
          .warn(
              "code",
              response.indicatesSuccess()
                  ? "no ID token"
                  : response.toErrorResponse().getErrorObject().getCode());
      throw new HttpError(
          401, "the identity provider did not confirm this sign-in. Sign in again.");
    } catch (IOException | ParseException e) {
      // A parser's message may quote a token.
      provider
          .discovery()
          .warn("code", e instanceof IOException ? e.getMessage() : "its answer is malformed");
      throw ProviderDiscovery.unavailable();
    } finally {
      exchanges.release();
    }
  }

  private TokenRequest tokenRequest(AuthorizationCodeGrant grant) {
    OIDCProviderMetadata metadata = provider.discovery().get().metadata();
    URI endpoint = metadata.getTokenEndpointURI();
    ClientID id = new ClientID(client.id());
    if (client.secret().isEmpty()) {
      return new TokenRequest.Builder(endpoint, id, grant).build();
    }
    List<ClientAuthenticationMethod> methods = metadata.getTokenEndpointAuthMethods();
    Secret secret = new Secret(client.secret());
    boolean basic =
        methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
    return new TokenRequest.Builder(
            endpoint,
            basic ? new ClientSecretBasic(id, secret) : new ClientSecretPost(id, secret),
            grant)
        .build();
  }

  private static Nonce nonce(String secret) {
    return new Nonce(Secrets.hash("nonce", secret));
  }

  private static CodeVerifier verifier(String secret) {
    return new CodeVerifier(Secrets.hash("verifier", secret));
  }
}
