package dev.precedent.workbench.admin;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.textarea;
import static j2html.TagCreator.tr;

import dev.precedent.Webhooks;
import dev.precedent.calls.Addresses;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.access.Webhook;
import dev.precedent.model.history.Event;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** What the server sends to other systems: events to webhooks, and the calls of the process. */
public final class ConnectionsScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen("GET /connections", Role.ADMIN, ConnectionsScreen::page),
          new Screen("POST /connections/webhook", Role.ADMIN, ConnectionsScreen::addWebhook),
          new Screen(
              "POST /connections/webhook/remove",
              Role.ADMIN,
              request -> {
                request.service().webhooks().remove(request.get("name"), request.by());
                return Widgets.reply(Widgets.replacing("webhooks", webhooks(request)));
              }),
          new Screen("POST /connections/address", Role.ADMIN, ConnectionsScreen::setAddress),
          new Screen(
              "POST /connections/address/remove",
              Role.ADMIN,
              request -> {
                request.service().addresses().remove(request.get("name"), request.by());
                return Widgets.reply(Widgets.replacing("addresses", addresses(request)));
              }));

  private ConnectionsScreen() {}

  private static Reply page(PageRequest request) {
    return Frame.page(
        request,
        Frame.Tab.CONNECTIONS,
        "Connections",
        Widgets.heading(
            "Connections",
            "What this server sends to other systems.",
            Widgets.linkButton("The API", "/docs")),
        Widgets.card(
            "Webhooks",
            div(webhooks(request)).withId("webhooks"),
            form(
                Widgets.box(
                    "fields",
                    Widgets.entry("Name", "name", "", ""),
                    Widgets.entry("Address", "url", "", "https://…"),
                    Widgets.entry(
                        "Events that begin with", "types", "", String.join(", ", Event.BUSINESS))),
                Widgets.action("Add the webhook", request.to("connections/webhook"), "hooked")
                    .withClass("primary")),
            Widgets.output("hooked")),
        Widgets.card(
            "Calls of the process",
            div(addresses(request)).withId("addresses"),
            form(
                Widgets.box(
                    "fields",
                    Widgets.entry("Call", "name", "", "As the process names it"),
                    Widgets.entry("Its address", "url", "", "https://…"),
                    Widgets.labelled(
                        "Headers, one on each line",
                        textarea()
                            .withName("headers")
                            .withRows("1")
                            .withPlaceholder("Name: value")
                            .attr("autocomplete", "off"))),
                Widgets.action("Set the address", request.to("connections/address"), "addressed")),
            Widgets.output("addressed")));
  }

  private static DomContent webhooks(PageRequest request) {
    List<Webhook> all = request.service().webhooks().list();
    return all.isEmpty()
        ? Widgets.note("None yet. A webhook gets each event in order, and at least once.")
        : Widgets.listing(
            List.of("Name", "Address", "Events", "Deliveries", ""),
            all.stream()
                .map(
                    each ->
                        tr(
                            Widgets.rowHeading(text(each.name())),
                            td(each.url()),
                            td(String.join(", ", each.types())),
                            td(
                                each.failures() == 0
                                    ? Widgets.chip("No failure", "solved")
                                    : each(
                                        Widgets.chip(
                                            Spelling.count(each.failures(), "failure"), "bad"),
                                        small(each.error()))),
                            removal(request, "webhook", each.name(), "hooked"))));
  }

  private static DomContent addresses(PageRequest request) {
    List<Addresses.Address> all = request.service().addresses().list();
    return all.isEmpty()
        ? Widgets.note("None yet. Only a process with a call of its own needs one.")
        : Widgets.listing(
            List.of("Call", "Address", "Headers", ""),
            all.stream()
                .map(
                    each ->
                        tr(
                            Widgets.rowHeading(text(each.name())),
                            td(each.url()),
                            td(String.join(", ", each.headers())),
                            removal(request, "address", each.name(), "addressed"))));
  }

  private static DomContent removal(PageRequest request, String kind, String name, String output) {
    return td(
        Widgets.action(
                "Remove", request.to("connections/" + kind + "/remove", "name", name), output)
            .withClass("small danger")
            .attr("aria-label", "Remove " + name)
            .attr("hx-confirm", "Remove the " + kind + " " + name + "?"));
  }

  private static Reply addWebhook(PageRequest request) {
    Webhooks.Added added =
        request
            .service()
            .webhooks()
            .add(
                request.get("name").strip(),
                request.get("url").strip(),
                request.items("types"),
                request.by());
    return Widgets.reply(
        Widgets.secret("The secret that signs its deliveries", added.secret()),
        Widgets.replacing("webhooks", webhooks(request)));
  }

  private static Reply setAddress(PageRequest request) {
    Map<String, String> headers = new LinkedHashMap<>();
    for (String line : request.get("headers").lines().filter(each -> !each.isBlank()).toList()) {
      if (!line.contains(":")) {
        throw new InputException("write each header as Name: value.");
      }
      headers.put(
          StringUtils.substringBefore(line, ":").strip(),
          StringUtils.substringAfter(line, ":").strip());
    }
    Addresses.Address set =
        request
            .service()
            .addresses()
            .set(request.get("name").strip(), request.get("url").strip(), headers, request.by());
    return Widgets.reply(
        Widgets.success(p("The call " + set.name() + " goes there from its next attempt on.")),
        Widgets.replacing("addresses", addresses(request)));
  }
}
