package dev.precedent.server;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.text.ParseException;
import java.util.Set;

/** Checks the tokens that an OpenID Connect provider has signed, and tells whom they stand for. */
record IdentityProvider(OidcOptions options, ProviderDiscovery discovery) {
  /** By how much the provider's clock may differ from ours. */
  private static final int SKEW_SECONDS = 30;

  /** From an access token, which must be meant for the API. */
  Identity bearer(String jwt) {
    if (options.audience().isEmpty()) {
      throw new HttpError(401, "this server's API takes no tokens of the identity provider.");
    }
    DefaultJWTClaimsVerifier<SecurityContext> claims =
        new DefaultJWTClaimsVerifier<>(
            options.audience(),
            new JWTClaimsSet.Builder().issuer(options.issuer().toString()).build(),
            Set.of("exp"));
    claims.setMaxClockSkew(SKEW_SECONDS);
    DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT,
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            null));
    processor.setJWSKeySelector(discovery.get().keys());
    processor.setJWTClaimsSetVerifier(claims);
    try {
      JWTClaimsSet verified = processor.process(jwt, null);
      if (verified.getExpirationTime() == null) {
        throw new BadJOSEException("no expiry");
      }
      return Identity.of(verified.getClaims(), options.claims());
    } catch (ParseException | BadJOSEException | JOSEException e) {
      throw refusal(e);
    }
  }

  /** From the ID token that ends a sign-in. */
  Identity signedIn(JWT idToken, ClientID client, Nonce nonce) {
    IDTokenValidator validator =
        new IDTokenValidator(new Issuer(options.issuer()), client, discovery.get().keys(), null);
    validator.setMaxClockSkew(SKEW_SECONDS);
    try {
      validator.validate(idToken, nonce);
      return Identity.of(idToken.getJWTClaimsSet().getClaims(), options.claims());
    } catch (ParseException | BadJOSEException | JOSEException e) {
      discovery.warn("ID token", e.getMessage());
      throw refusal(e);
    }
  }

  /** A token that names an unknown key has the keys fetched again, but only now and then. */
  private HttpError refusal(Exception cause) {
    if (cause instanceof KeySourceException
        && (discovery.lacksKeys() || !(cause instanceof RateLimitReachedException))) {
      return ProviderDiscovery.unavailable();
    }
    return new HttpError(
        401,
        cause instanceof ExpiredJWTException
            ? "the provider's token has expired."
            : "the provider's token is not valid here. Check its issuer, audience, times and"
                + " signature.");
  }
}
