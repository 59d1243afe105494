package dev.precedent.server;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds an identity provider's addresses and keys when they are first needed. So a server starts,
 * and takes its own tokens, while the provider is away.
 */
final class ProviderDiscovery {
  static final int TIMEOUT_MILLIS = 5_000;

  /** How long a request waits for what another is fetching. */
  private static final long WAIT_MILLIS = 2_000;

  private static final long RETRY_MILLIS = 10_000;
  private static final Duration KEYS_LIFE = Duration.ofMinutes(5);
  private static final Duration OUTAGE = Duration.ofHours(1);
  private static final int KEYS_BYTES = 1 << 20;

  private final URI issuer;
  private final Log log;
  private final ReentrantLock fetching = new ReentrantLock();
  private volatile @Nullable Discovered known;
  private volatile long retryAt;
  private volatile boolean keysMissing;

  /** The provider's description of itself, and its keys for signatures. */
  record Discovered(OIDCProviderMetadata metadata, JWSKeySelector<SecurityContext> keys) {}

  ProviderDiscovery(URI issuer, Log log) {
    this.issuer = issuer;
    this.log = log;
  }

  static HttpError unavailable() {
    return new HttpError(503, "the identity provider cannot be reached. Try again shortly.");
  }

  Discovered get() {
    Discovered found = known;
    if (found != null) {
      return found;
    }
    try {
      if (fetching.tryLock(WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
        try {
          return fetch();
        } finally {
          fetching.unlock();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw unavailable();
  }

  /** Whether the latest attempt to fetch the keys failed. */
  boolean lacksKeys() {
    return keysMissing;
  }

  void warn(String step, @Nullable String cause) {
    log.write(
        "warning",
        "the identity provider failed",
        Map.of("step", step, "cause", String.valueOf(cause)));
  }

  private Discovered fetch() {
    Discovered found = known;
    if (found != null) {
      return found;
    } else if (System.currentTimeMillis() < retryAt) {
      throw unavailable();
    }
    try {
      OIDCProviderMetadata metadata =
          OIDCProviderMetadata.resolve(new Issuer(issuer), TIMEOUT_MILLIS, TIMEOUT_MILLIS);
      if (!Stream.of(
              metadata.getJWKSetURI(),
              metadata.getAuthorizationEndpointURI(),
              metadata.getTokenEndpointURI())
          .filter(Objects::nonNull)
          .allMatch(OidcOptions::isProtected)) {
        throw new GeneralException("one of its addresses is not https");
      }
      found = new Discovered(metadata, keys(metadata.getJWKSetURI().toURL()));
      known = found;
      return found;
    } catch (GeneralException | IOException e) {
      retryAt = System.currentTimeMillis() + RETRY_MILLIS;
      warn("discovery", e.getMessage());
      throw unavailable();
    }
  }

  /** Only public keys count: with a shared secret, whoever can check a token can also make one. */
  private JWSKeySelector<SecurityContext> keys(URL address) {
    Set<JWSAlgorithm> algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);
    algorithms.addAll(JWSAlgorithm.Family.EC);
    return new JWSVerificationKeySelector<>(
        algorithms,
        JWKSourceBuilder.<SecurityContext>create(address, this::fetchKeys)
            .refreshAheadCache(false)
            .cache(KEYS_LIFE.toMillis(), WAIT_MILLIS)
            .rateLimited(RETRY_MILLIS)
            .outageTolerant(OUTAGE.toMillis())
            .build());
  }

  private Resource fetchKeys(URL address) throws IOException {
    try {
      Resource keys =
          new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, KEYS_BYTES)
              .retrieveResource(address);
      keysMissing = false;
      return keys;
    } catch (IOException e) {
      keysMissing = true;
      warn("keys", e.getMessage());
      throw e;
    }
  }
}
