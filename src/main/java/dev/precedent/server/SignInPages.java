package dev.precedent.server;

import dev.precedent.Service;
import dev.precedent.Sessions;
import dev.precedent.Tokens;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Begins and ends sessions of the workbench, with a token or through the identity provider. */
record SignInPages(Domains domains, Optional<ProviderSignIn> provider) {
  private static final Pattern OWN_ADDRESS = Pattern.compile("/w/[\\w%.*/?=&-]{1,2000}");

  Reply form(Context context) {
    return Frame.signIn(next(context.queryParam("next")), "", provider.isPresent());
  }

  Reply withToken(Context context) {
    BodyCollector.requireWhole(context);
    Map<String, List<String>> form = Pages.form(context);
    String token = String.join("", form.getOrDefault("token", List.of())).strip();
    String next = next(String.join("", form.getOrDefault("next", List.of())));
    String session = Tokens.newSecret();
    List<Service> opened =
        domains.entrances().stream().filter(each -> each.sessions().open(token, session)).toList();
    if (opened.isEmpty()) {
      context.status(401);
      return Frame.signIn(
          next,
          "This token is not valid here. It may be mistyped, revoked or expired.",
          provider.isPresent());
    }
    Cookies.SESSION.set(context, session, Sessions.LIFE, context.header("Origin"));
    return onward(next, opened);
  }

  Reply toProvider(Context context) {
    return new Reply.Redirect(flow().begin(context, next(context.queryParam("next"))));
  }

  Reply fromProvider(Context context) {
    ProviderSignIn.Arrival arrival = flow().finish(context);
    Identity identity = arrival.identity();
    List<Service> opened =
        domains.entrances().stream()
            .filter(each -> identity.roleIn(each.name()).isPresent())
            .toList();
    if (opened.isEmpty()) {
      throw new HttpError(
          403,
          "you are known as "
              + identity.name()
              + ", but have no role here. Ask your administrator for one.");
    }
    String session = Tokens.newSecret();
    opened.forEach(
        each ->
            each.sessions()
                .openFor(
                    identity.name(),
                    identity.roleIn(each.name()).orElseThrow(),
                    identity.groups(),
                    session));
    Cookies.SESSION.set(context, session, Sessions.LIFE, flow().callback().toString());
    return onward(next(arrival.next()), opened);
  }

  Reply signOut(Context context) {
    String session = Cookies.SESSION.in(context);
    domains.entrances().stream()
        .map(Service::sessions)
        .filter(each -> each.find(session).isPresent())
        .forEach(each -> each.end(session));
    Cookies.SESSION.set(context, "", Duration.ZERO, context.header("Origin"));
    return new Reply.Redirect("/signin");
  }

  private ProviderSignIn flow() {
    return provider.orElseThrow(() -> new HttpError(404, "this server has no identity provider."));
  }

  /** Empty unless it is a page of the workbench. */
  private static String next(@Nullable String asked) {
    return asked != null && OWN_ADDRESS.matcher(asked).matches() ? asked : "";
  }

  private static Reply onward(String next, List<Service> opened) {
    return new Reply.Redirect(next.isEmpty() ? PageRequest.home(opened.get(0).name()) : next);
  }
}
