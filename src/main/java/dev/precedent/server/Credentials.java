package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Service;
import dev.precedent.model.access.Token;
import dev.precedent.support.Timestamps;
import io.javalin.http.Context;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.URIUtil;
import org.jspecify.annotations.Nullable;

/**
 * Finds who stands behind a request: by a token, by the identity provider's JWT, or by a session.
 */
record Credentials(Domains domains, Optional<IdentityProvider> provider) {
  private static final String HEADER = "Authorization";
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+) *");
  private static final Pattern JWT = Pattern.compile("[\\w-]+\\.[\\w-]+\\.[\\w-]*");
  private static final Pattern DOMAIN = Pattern.compile("/(w|api/v1/domains)/([^/]+)/");

  /** Who the bearer is in the first of some domains that knows them. */
  Token bearer(Context context, Collection<Service> among) {
    return bearer(context.header(HEADER), among);
  }

  /** The domains that a request's token or, without one, its session is valid for. */
  List<Service> opened(Context context) {
    String header = requireNonNullElse(context.header(HEADER), "");
    String session = Cookies.SESSION.in(context);
    Function<Service, Optional<Token>> holder =
        BEARER.matcher(header).matches()
            ? holder(header, domains.all())
            : service -> session.isEmpty() ? Optional.empty() : service.sessions().find(session);
    return domains.all().stream().filter(each -> holder.apply(each).isPresent()).toList();
  }

  /** How large a body the sender of a request may send; empty for a stranger. */
  Optional<IncomingBody.Allowance> allowance(Request request) {
    Matcher path = DOMAIN.matcher(request.getHttpURI().getPath());
    Service service =
        path.lookingAt() ? domains.find(URIUtil.decodePath(path.group(2))).orElse(null) : null;
    if (service == null) {
      return Optional.empty();
    }
    Optional<Token> sender =
        path.group(1).equals("w")
            ? service.sessions().find(Cookies.SESSION.in(request))
            : Optional.of(bearer(request.getHeaders().get(HEADER), List.of(service)));
    return sender.map(
        token -> new IncomingBody.Allowance(token.name(), Call.mostBytes(service, token)));
  }

  private Token bearer(@Nullable String header, Collection<Service> among) {
    Function<Service, Optional<Token>> holder = holder(requireNonNullElse(header, ""), among);
    return among.stream()
        .flatMap(service -> holder.apply(service).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new HttpError(
                    401,
                    "the token is not valid for this domain. It may have expired, or been"
                        + " revoked."));
  }

  private Function<Service, Optional<Token>> holder(String header, Collection<Service> among) {
    Matcher bearer = BEARER.matcher(header);
    if (!bearer.matches()) {
      throw new HttpError(401, "send the header Authorization: Bearer TOKEN.");
    }
    String secret = bearer.group(1);
    if (provider.isEmpty() || !JWT.matcher(secret).matches()) {
      return service -> service.tokens().find(secret);
    }
    Identity identity = provider.get().bearer(secret);
    if (among.stream().allMatch(service -> identity.roleIn(service.name()).isEmpty())) {
      throw new HttpError(
          403, "the token is valid, but its roles and groups give no role in this domain.");
    }
    return service ->
        identity
            .roleIn(service.name())
            .map(
                role ->
                    new Token(
                        identity.name(), role, identity.groups(), Timestamps.now(), null, null));
  }
}
