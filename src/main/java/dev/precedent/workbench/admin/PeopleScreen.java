package dev.precedent.workbench.admin;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.Tokens;
import dev.precedent.model.Role;
import dev.precedent.model.access.Expiry;
import dev.precedent.model.access.Token;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.EnumUtils;

/** Who may use the domain: each person's or program's token, its role and its groups. */
public final class PeopleScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen("GET /people", Role.ADMIN, PeopleScreen::page),
          new Screen("POST /people", Role.ADMIN, PeopleScreen::add),
          new Screen("POST /people/groups", Role.ADMIN, PeopleScreen::regroup),
          new Screen("POST /people/revoke", Role.ADMIN, PeopleScreen::revoke));

  private static final String LIST = "people";
  private static final String OUTPUT = "changed";

  private PeopleScreen() {}

  private static Reply page(PageRequest request) {
    Map<String, String> roles =
        Widgets.choices(
            "ASKER", "Asker", "CALLER", "Caller", "REVIEWER", "Reviewer", "ADMIN", "Administrator");
    return Frame.page(
        request,
        Frame.Tab.PEOPLE,
        "People",
        Widgets.heading(
            "People",
            "Each person or program has a token of its own. Its name is recorded as who acted."),
        Widgets.card(
            "Add a person or a program",
            form(
                Widgets.box(
                    "fields",
                    Widgets.entry("Name", "name", "", ""),
                    Widgets.labelled("Role", Widgets.choice("role", roles, "")),
                    Widgets.entry("Groups", "groups", "", "Optional: one, another"),
                    Widgets.entry("Ends", "expires", "", "Never; or 90d, 2030-01-31")),
                Widgets.note(
                    "An asker diagnoses, and sees only its own decisions. A caller sees all, and"
                        + " confirms outcomes. A reviewer also gives verdicts and edits cases. A"
                        + " group gets the reviews that the process gives to it."),
                Widgets.action("Make the token", request.to("people"), "added")
                    .withClass("primary")),
            Widgets.output("added")),
        Widgets.card(
            "Tokens",
            Widgets.output(OUTPUT),
            div(list(request)).withId(LIST),
            Widgets.note(
                "To change a role, or to replace a lost token, revoke it and add the name again;"
                    + " its decisions stay its own. People who sign in with a work account have no"
                    + " token, and get their roles and groups from there.")));
  }

  private static DomContent list(PageRequest request) {
    Map<Boolean, List<Token>> tokens =
        request.service().tokens().list().stream()
            .collect(Collectors.partitioningBy(Token::isValid));
    List<Token> valid = tokens.getOrDefault(true, List.of());
    List<Token> ended = tokens.getOrDefault(false, List.of());
    Map<String, List<String>> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    valid.forEach(
        token ->
            token
                .groups()
                .forEach(
                    group ->
                        members
                            .computeIfAbsent(group, any -> new ArrayList<>())
                            .add(token.name())));
    return each(
        Widgets.listing(
            List.of("Name", "Role", "Groups", "Ends", ""),
            valid.stream().map(token -> row(request, token))),
        Widgets.list(
            "Groups",
            members.entrySet().stream()
                .map(each -> each.getKey() + ": " + String.join(", ", each.getValue()))
                .toList()),
        iff(
            !ended.isEmpty(),
            details(
                summary(Spelling.count(ended.size(), "ended token")),
                Widgets.listing(
                    List.of("Name", "Role", "Ended"),
                    ended.stream()
                        .map(
                            token ->
                                tr(
                                    Widgets.rowHeading(text(token.name())),
                                    td(token.role().toString()),
                                    td(
                                        Widgets.when(
                                            requireNonNullElse(
                                                token.revoked(),
                                                String.valueOf(token.expires()))))))))));
  }

  private static DomContent row(PageRequest request, Token token) {
    return tr(
        Widgets.rowHeading(text(token.name())),
        td(Names.capitalized(token.role().toString())),
        td(
            form(
                    input()
                        .withType("text")
                        .withName("groups")
                        .withValue(String.join(", ", token.groups()))
                        .withPlaceholder("No group")
                        .attr("aria-label", "Groups of " + token.name()),
                    Widgets.action(
                            "Save", request.to("people/groups", "name", token.name()), OUTPUT)
                        .withClass("small")
                        .attr("aria-label", "Save the groups of " + token.name()))
                .withClass("picked")),
        td(token.expires() == null ? text("Never ends") : Widgets.when(token.expires())),
        td(
            Widgets.action("Revoke", request.to("people/revoke", "name", token.name()), OUTPUT)
                .withClass("small danger")
                .attr("aria-label", "Revoke " + token.name())
                .attr(
                    "hx-confirm",
                    "Revoke the token of "
                        + token.name()
                        + "? It stops working at once, and its claims are released.")));
  }

  private static Reply add(PageRequest request) {
    Tokens.Issued issued =
        request
            .service()
            .tokens()
            .create(
                request.get("name").strip(),
                EnumUtils.getEnum(Role.class, request.get("role"), Role.ASKER),
                request.items("groups"),
                request.by(),
                Optional.of(request.get("expires"))
                    .filter(text -> !text.isBlank())
                    .map(Expiry::parse));
    return Widgets.reply(
        Widgets.secret("The token of " + issued.name(), issued.token()),
        Widgets.replacing(LIST, list(request)));
  }

  private static Reply regroup(PageRequest request) {
    Token token =
        request
            .service()
            .tokens()
            .regroup(request.get("name"), request.items("groups"), request.by());
    return changed(
        request,
        token.name()
            + " is now in "
            + (token.groups().isEmpty() ? "no group" : Spelling.list(token.groups()))
            + ".");
  }

  private static Reply revoke(PageRequest request) {
    Tokens.Revoked revoked =
        request.service().tokens().revokeAs(request.token(), request.get("name"));
    return changed(
        request,
        "The token of "
            + revoked.name()
            + " is revoked"
            + (revoked.alsoIn().isEmpty()
                ? "."
                : ", also in " + Spelling.list(revoked.alsoIn()) + ".")
            + (revoked.notFound().isEmpty()
                ? ""
                : " It may still be valid in "
                    + Spelling.list(revoked.notFound())
                    + ", whose store was not found."));
  }

  private static Reply changed(PageRequest request, String message) {
    return Widgets.reply(Widgets.success(p(message)), Widgets.replacing(LIST, list(request)));
  }
}
