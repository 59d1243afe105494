package dev.precedent;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Page;
import dev.precedent.model.access.Webhook;
import dev.precedent.model.history.Event;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import dev.precedent.store.WebhookTable;
import dev.precedent.support.Secrets;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The addresses to which a server sends events: in order, and each at least once. */
public final class Webhooks {
  /** What a secret begins with, as Standard Webhooks has it. The rest is Base64. */
  public static final String SECRET = "whsec_";

  /** A sender must give up on one event within this time. */
  public static final Duration TIMEOUT = Duration.ofSeconds(5);

  private static final int URL_CHARS = 2_000;
  private static final long TURN_MILLIS = 2_000;
  private static final long LEASE_MILLIS = TURN_MILLIS + TIMEOUT.toMillis() + 3_000;
  private static final long FIRST_WAIT_MILLIS = 1_000;
  private static final long LONGEST_WAIT_MILLIS = 300_000;

  private final Store store;

  /**
   * A new webhook.
   *
   * @param secret what its deliveries are signed with; it is not shown again
   */
  public record Added(@JsonUnwrapped Webhook webhook, String secret) {}

  /** Sends one event. */
  @FunctionalInterface
  public interface Sender {
    /** Gives why the receiver did not take it, if it did not. */
    Optional<String> send(Webhook to, String secret, Event event);
  }

  Webhooks(Store store) {
    this.store = store;
  }

  /**
   * Adds one, for the events from now on.
   *
   * @param types the starts of the wanted types; none for those of decisions and reviews
   */
  public Added add(String name, String url, List<String> types, String by) {
    Limits.requireName("a webhook", name);
    requireHttp(url);
    List<String> wanted = types.isEmpty() ? Event.BUSINESS : types;
    Event.typesFrom(wanted);
    String secret = SECRET + Base64.getEncoder().encodeToString(Secrets.random());
    return store.write(
        tables -> {
          tables.events().add("webhook.added", by, "", name, "");
          Webhook webhook = new Webhook(name, url, wanted, tables.events().latest(), 0, "");
          if (!tables.webhooks().add(webhook, secret)) {
            throw new InputException(
                InputException.Kind.CONFLICT, "a webhook named " + name + " exists.");
          }
          return new Added(webhook, secret);
        });
  }

  public List<Webhook> list() {
    return store.read(tables -> tables.webhooks().all()).stream()
        .map(WebhookTable.Row::webhook)
        .toList();
  }

  /** What it has not yet taken stays in the feed. */
  public void remove(String name, String by) {
    store.write(
        tables -> {
          if (!tables.webhooks().remove(name)) {
            throw new InputException(
                InputException.Kind.MISSING, "no webhook is named " + Spelling.quote(name) + ".");
          }
          tables.events().add("webhook.removed", by, "", name, "");
          return name;
        });
  }

  /**
   * One turn of delivering for each webhook that is behind, and that is not waiting after a
   * failure. Each turn is now reserved, so that no other node takes it; it is to be run at once.
   */
  public List<Runnable> turns(Sender sender) {
    long now = System.currentTimeMillis();
    List<Runnable> turns = new ArrayList<>();
    for (WebhookTable.Row row : store.read(tables -> tables.webhooks().all())) {
      WebhookTable.Row leased =
          new WebhookTable.Row(row.webhook(), row.secret(), now + LEASE_MILLIS);
      if (row.nextTry() <= now
          && store.read(tables -> tables.events().latest()) > row.webhook().delivered()
          && store.writeWithOthers(tables -> tables.webhooks().advance(row, leased))) {
        turns.add(() -> deliver(leased, sender));
      }
    }
    return turns;
  }

  private void deliver(WebhookTable.Row leased, Sender sender) {
    Webhook to = leased.webhook();
    long end = leased.nextTry() - LEASE_MILLIS + TURN_MILLIS;
    Page<Event> page = new Events(store).after(to.delivered(), Page.MOST, to.types());
    long delivered = to.delivered();
    Optional<String> failure = Optional.empty();
    Iterator<Event> events = page.items().iterator();
    while (events.hasNext()
        && failure.isEmpty()
        && (delivered == to.delivered() || System.currentTimeMillis() < end)) {
      Event event = events.next();
      failure = sender.send(to, leased.secret(), event);
      delivered = failure.isEmpty() ? event.id() : delivered;
    }
    int failures = failure.isEmpty() ? 0 : 1 + (delivered == to.delivered() ? to.failures() : 0);
    long wait =
        failures == 0
            ? 0
            : Math.min(LONGEST_WAIT_MILLIS, FIRST_WAIT_MILLIS << Math.min(failures - 1, 20));
    WebhookTable.Row next =
        new WebhookTable.Row(
            new Webhook(
                to.name(),
                to.url(),
                to.types(),
                failure.isEmpty() && !events.hasNext() ? page.next() : delivered,
                failures,
                failure.orElse("")),
            leased.secret(),
            System.currentTimeMillis() + wait);
    store.writeWithOthers(tables -> tables.webhooks().advance(leased, next));
  }

  private static void requireHttp(String url) {
    try {
      URI address = new URI(url);
      if (url.length() <= URL_CHARS
          && url.matches("(?i)https?://.*")
          && address.getHost() != null
          && address.getUserInfo() == null
          && address.getPort() < 65_536) {
        return;
      }
    } catch (URISyntaxException e) {
      throw new InputException("the webhook's address is not a URL: " + e.getReason() + ".", e);
    }
    throw new InputException(
        "a webhook's address is like https://HOST/PATH, without a user name or a password.");
  }
}
