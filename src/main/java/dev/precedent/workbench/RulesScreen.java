package dev.precedent.workbench;

import static j2html.TagCreator.aside;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.textarea;

import dev.precedent.Amendment;
import dev.precedent.Internals;
import dev.precedent.Publisher;
import dev.precedent.Sources;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import dev.precedent.support.Secrets;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Edits the published knowledge. The edits live in the page until they are published. */
final class RulesScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("GET /rules", Role.ADMIN, RulesScreen::page),
          new Screen("POST /rules/file", Role.ADMIN, RulesScreen::newFile),
          new Screen(
              "POST /rules/check",
              Role.ADMIN,
              request -> Widgets.reply(RuleResults.check(amendment(request)))),
          new Screen(
              "POST /rules/test",
              Role.ADMIN,
              request -> Widgets.reply(RuleResults.test(amendment(request).test()))),
          new Screen(
              "POST /rules/impact",
              Role.ADMIN,
              request -> Widgets.reply(RuleResults.impact(request, amendment(request)))),
          new Screen("POST /rules/publish", Role.ADMIN, RulesScreen::publish),
          new Screen("POST /rules/pull", Role.ADMIN, RulesScreen::pull));

  private static final String FILE = "file.";
  private static final String BASE = "base.";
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
                            path,
                            sources.text(path),
                            sources.isBuiltIn(path) ? "built in" : "",
                            path.equals(paths.get(0)))))
                .withId("files"),
            Widgets.box(
                "card",
                Widgets.box(
                    "toolbar",
                    Widgets.labelled(
                        "A new file",
                        input()
                            .withType("text")
                            .withName("path")
                            .withPlaceholder("rules/dose.drl, tests/dose.yaml")),
                    Widgets.action("Add", request.to("rules/file"), "added")),
                Widgets.output("added"),
                Widgets.note(
                    "A file that you empty is removed. Workbooks and what was learned are not"
                        + " edited here.")));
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
                + " is published. Your edits change no answer until you publish them."),
        Widgets.output("folder", folder(request)),
        form(
                each(paths, path -> Widgets.hidden(BASE + path, hash(sources.text(path)))),
                files,
                side)
            .withClass("split rules")
            .withData("guarded", ""));
  }

  /** How this node's folder stands to what is published. */
  private static DomContent folder(PageRequest request) {
    Publisher publisher = request.service().publisher();
    List<String> unpulled = publisher.unpulled();
    List<String> others =
        publisher.differences().stream().filter(path -> !unpulled.contains(path)).toList();
    return each(
        iff(
            !unpulled.isEmpty(),
            Widgets.box(
                "warning banner",
                p(
                    "Published from here, and not yet in the domain's folder: "
                        + Spelling.list(unpulled)
                        + ". Until then the folder cannot be published over it."),
                Widgets.action("Write to the folder", request.to("rules/pull"), "folder"))),
        Widgets.warnings(
            others.isEmpty()
                ? List.of()
                : List.of(
                    "The server's folder differs from the published version in "
                        + Spelling.list(others)
                        + ".")));
  }

  /** A parser drops the first line break in a textarea, so one stands before the text. */
  private static DomContent file(String path, String content, String remark, boolean open) {
    return details(
            summary(code(path), small(remark)),
            textarea("\n" + content)
                .withName(FILE + path)
                .withData("path", path)
                .attr("aria-label", path)
                .attr("spellcheck", "false")
                .attr("autocomplete", "off"))
        .withCondOpen(open)
        .withClass("card file");
  }

  private static Reply newFile(PageRequest request) {
    String typed = request.get("path").strip();
    boolean scenario = typed.endsWith(".yaml");
    String path =
        (typed.contains("/") ? "" : scenario ? "tests/" : "rules/")
            + typed
            + (scenario || typed.endsWith(".drl") ? "" : ".drl");
    if (!Sources.isEditable(path)) {
      throw new InputException("give it a name like rules/dose.drl or tests/dose.yaml.");
    } else if (request.prefixed(FILE).keySet().stream().anyMatch(path::equalsIgnoreCase)) {
      throw new InputException("there is already a file " + path + ".");
    }
    return Widgets.reply(
        div(file(path, scenario ? SCENARIO : RULE, "new", true))
            .withId("files")
            .attr("hx-swap-oob", "beforeend"));
  }

  private static Reply publish(PageRequest request) {
    Amendment amendment = amendment(request);
    if (amendment.changed().isEmpty()) {
      throw new InputException("nothing is edited yet.");
    }
    try {
      amendment.publish(request.token().name());
      return new Reply.Redirect(request.to("rules"));
    } catch (RuleException e) {
      return Widgets.reply(
          Widgets.alert("Nothing was published. The earlier version goes on answering."),
          RuleResults.faults(e.faults(), "problem"));
    }
  }

  private static Reply pull(PageRequest request) {
    List<String> written = request.service().publisher().pull(request.token().name());
    return Widgets.reply(
        Widgets.success(
            p(
                written.isEmpty()
                    ? "The folder has it all."
                    : "The folder now has " + Spelling.list(written) + ".")),
        folder(request));
  }

  private static Amendment amendment(PageRequest request) {
    Sources sources = request.service().publisher().sources();
    UnaryOperator<String> opened = path -> request.prefixed(BASE).getOrDefault(path, hash(""));
    Map<String, String> edited = request.prefixed(FILE);
    edited.entrySet().removeIf(file -> hash(file.getValue()).equals(opened.apply(file.getKey())));
    List<String> both =
        edited.keySet().stream()
            .filter(path -> !hash(sources.text(path)).equals(opened.apply(path)))
            .toList();
    if (!both.isEmpty()) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "someone else has changed "
              + Spelling.list(both)
              + " since you opened this page. Your edits are still here: open Rules in another tab,"
              + " and merge them there.");
    }
    return sources.amend(edited);
  }

  private static String hash(String text) {
    return Secrets.hash(text.replaceAll("\r\n?", "\n"));
  }
}
