package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.aside;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.small;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.textarea;

import dev.precedent.Amendment;
import dev.precedent.Internals;
import dev.precedent.Sources;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Role;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Edits the published knowledge. The browser keeps the edits until they are published. */
public final class RulesScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen("GET /rules", Role.ADMIN, RulesScreen::page),
          new Screen("POST /rules/file", Role.ADMIN, RulesScreen::newFile),
          new Screen(
              "POST /rules/check", Role.ADMIN, request -> trying(request, RuleResults::check)),
          new Screen(
              "POST /rules/test",
              Role.ADMIN,
              request -> trying(request, edits -> RuleResults.test(edits.test()))),
          new Screen(
              "POST /rules/impact",
              Role.ADMIN,
              request -> trying(request, edits -> RuleResults.impact(request, edits))),
          new Screen("POST /rules/publish", Role.ADMIN, RulesScreen::publish),
          new Screen(
              "POST /rules/grid",
              Role.ADMIN,
              request ->
                  Widgets.reply(
                      RuleGrid.editable(
                          request.get("grid"),
                          request.get(RuleDrafts.FILE + request.get("grid"))))));

  private static final String SCENARIO =
      "name: What it shows\nproblem: {}\nexpect: {status: needs-information}\n";
  private static final String RULE =
      """
      // A rule looks like this:
      //
      // rule "Its name"
      //     ruleflow-group "revise"
      // when
      //     Assessment( confidence < 0.7 )
      // then
      //     insert( new Review( "Why a person should look" ) );
      // end
      """;

  private static final String TABLE =
      """
      RULEFLOW-GROUP,revise
      RuleTable Reviews,
      CONDITION,ACTION
      Assessment,
      confidence < $param,"insert( new Review( ""$param"" ) );"
      Confidence below,Why a person should look
      ,
      """;

  private RulesScreen() {}

  private static Reply page(PageRequest request) {
    Sources sources = request.service().publisher().sources();
    List<String> paths =
        sources.paths().stream()
            .sorted(
                Comparator.comparing(sources::isBuiltIn)
                    .thenComparing(path -> !path.endsWith(".drl")))
            .toList();
    DomContent files =
        div(
            div(each(
                    paths,
                    path ->
                        file(
                            request,
                            path,
                            sources.text(path),
                            sources.text(path),
                            sources.isBuiltIn(path) ? "built in" : "",
                            path.equals(paths.get(0)))))
                .withId("files"),
            each(
                sources.workbooks().entrySet(),
                each -> RuleGrid.workbook(each.getKey(), each.getValue())),
            Widgets.box(
                "card",
                Widgets.box(
                    "toolbar",
                    Widgets.labelled(
                        "A new file",
                        input()
                            .withType("text")
                            .withName("path")
                            .withPlaceholder("dose.drl, dose.drl.csv, dose.yaml")),
                    Widgets.action("Add", request.to("rules/file"), "added")),
                Widgets.output("added"),
                Widgets.note(
                    "A file that you empty is removed. In a rule, Ctrl+Space completes a fact, an"
                        + " attribute or a value.")));
    DomContent side =
        aside(
                h2("Check"),
                Widgets.output("checked", Widgets.note("Checking…"))
                    .attr("hx-post", request.to("rules/check"))
                    .attr("hx-include", "closest form")
                    .attr("hx-trigger", "load, edited from:body delay:600ms")
                    .attr("hx-sync", "this:queue last"),
                Widgets.box(
                    "actions submit",
                    Widgets.action("Run tests", request.to("rules/test"), "tried"),
                    Widgets.action("See impact", request.to("rules/impact"), "tried"),
                    Widgets.action("Publish", request.to("rules/publish"), "tried")
                        .withClass("primary")),
                Widgets.output("tried"))
            .withClass("card side");
    return Frame.page(
        request,
        Frame.Tab.RULES,
        "Rules",
        Widgets.heading(
            "Rules",
            "Version "
                + Internals.knowledge(request.reasoner()).version()
                + " is published. Your edits change no answer until you publish them. This browser"
                + " keeps them until then.",
            VersionsScreen.stepBack(
                request, request.service().publisher().publications(), "returned")),
        VersionsScreen.folder(request),
        Widgets.output("returned"),
        div().withId("drafts").attr("role", "status"),
        form(files, side)
            .withClass("split rules")
            .withData("drafts", request.service().name() + "/" + request.by())
            .withData("adds", request.to("rules/file"))
            .withData("facts", Json.write(sources.facts())));
  }

  /** A parser drops the first line break in a textarea, so one stands before the text. */
  private static DomContent file(
      PageRequest request,
      String path,
      String published,
      String content,
      String remark,
      boolean open) {
    return details(
            summary(code(path), small(remark)),
            Widgets.hidden(RuleDrafts.BASE + path, RuleDrafts.hash(published)),
            iff(RuleGrid.suits(path), RuleGrid.place(request, path)),
            textarea("\n" + content)
                .withName(RuleDrafts.FILE + path)
                .withData("path", path)
                .attr("aria-label", path)
                .attr("spellcheck", "false")
                .attr("autocomplete", "off"))
        .withCondOpen(open)
        .withClass("card file")
        .withData("published", published);
  }

  private static Reply newFile(PageRequest request) {
    String typed = request.get("path").strip();
    boolean scenario = typed.endsWith(".yaml");
    String path =
        (Sources.isEditable(typed) || typed.contains("/") ? "" : scenario ? "tests/" : "rules/")
            + typed
            + (typed.matches("(?i).*\\.(drl|ya?ml|[ct]sv|dmn|bpmn|bif)") ? "" : ".drl");
    if (!Sources.isEditable(path)) {
      throw new InputException("give it a name like rules/dose.drl or tests/dose.yaml.");
    } else if (request.prefixed(RuleDrafts.FILE).keySet().stream()
        .anyMatch(path::equalsIgnoreCase)) {
      throw new InputException("there is already a file " + path + ".");
    }
    return Widgets.reply(
        div(file(
                request,
                path,
                "",
                scenario
                    ? SCENARIO
                    : RuleGrid.suits(path) ? TABLE : path.endsWith(".drl") ? RULE : "",
                "new",
                true))
            .withId("files")
            .attr("hx-swap-oob", "beforeend"));
  }

  /** Edits that are all published already are those of an earlier try, whose reply was lost. */
  private static Reply publish(PageRequest request) {
    RuleDrafts drafts = new RuleDrafts(request);
    if (!drafts.conflicts().isEmpty()) {
      return Widgets.reply(drafts.conflict());
    } else if (drafts.isEmpty()) {
      throw new InputException("nothing is edited yet.");
    }
    return RuleResults.publishing(
        () -> {
          drafts.amendment().publish(request.by());
          return new Reply.Redirect(request.to("rules"));
        });
  }

  private static Reply trying(PageRequest request, Function<Amendment, DomContent> trial) {
    RuleDrafts drafts = new RuleDrafts(request);
    return Widgets.reply(
        drafts.conflicts().isEmpty() ? trial.apply(drafts.amendment()) : drafts.conflict());
  }
}
