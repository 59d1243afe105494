package dev.precedent.workbench.admin;

import static j2html.TagCreator.button;
import static j2html.TagCreator.form;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.model.Page;
import dev.precedent.model.Role;
import dev.precedent.model.history.Event;
import dev.precedent.model.words.Names;
import dev.precedent.workbench.DecisionScreen;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.Widgets;
import java.util.List;
import java.util.Map;

/** Who did what and when, the latest first. */
public final class AuditScreen {
  public static final List<Screen> ALL =
      List.of(new Screen("GET /audit", Role.ADMIN, AuditScreen::page));

  private static final int ROWS = 50;

  private AuditScreen() {}

  private static Reply page(PageRequest request) {
    Map<String, String> kinds = Widgets.choices("", "Everything");
    Event.TYPES.stream()
        .map(type -> type.substring(0, type.indexOf('.')))
        .forEach(kind -> kinds.put(kind + ".", Names.capitalized(kind)));
    Page<Event> page =
        request.service().events().before(request.number("before"), ROWS, request.items("type"));
    return Frame.page(
        request,
        Frame.Tab.AUDIT,
        "Audit log",
        Widgets.heading(
            "Audit log", "Who did what, the latest first. It holds no value of a case."),
        section(
                form(
                        Widgets.labelled(
                            "About", Widgets.choice("type", kinds, request.get("type"))),
                        button("Show"))
                    .withClass("toolbar"),
                page.items().isEmpty()
                    ? Widgets.empty("Nothing of this kind", "Choose another.")
                    : Widgets.listing(
                        List.of("What", "When", "Who", "About"),
                        page.items().stream()
                            .map(
                                each ->
                                    tr(
                                        Widgets.rowHeading(
                                            text(
                                                Names.capitalized(
                                                    each.type().replaceAll("[.-]", " ")))),
                                        td(Widgets.when(each.at())),
                                        td(each.by()),
                                        td(
                                            each.decision().isEmpty()
                                                ? text(each.subject())
                                                : DecisionScreen.linkTo(
                                                    request,
                                                    each.decision(),
                                                    each.businessKey().isEmpty()
                                                        ? each.decision()
                                                        : each.businessKey()),
                                            small(each.detail()))))),
                Widgets.pager(
                    "",
                    "",
                    page.more()
                        ? request.keeping("audit", List.of("type"), "before", "" + page.next())
                        : ""))
            .withClass("card"));
  }
}
