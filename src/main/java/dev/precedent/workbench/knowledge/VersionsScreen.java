package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.del;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.ins;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import dev.precedent.Publisher;
import dev.precedent.Sources;
import dev.precedent.authoring.FileChange;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import j2html.tags.specialized.ButtonTag;
import java.util.List;
import java.util.stream.IntStream;

/** The versions that were published: who, when, what changed, and the way back. */
public final class VersionsScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen("GET /versions", Role.ADMIN, VersionsScreen::page),
          new Screen(
              "GET /versions/changes",
              Role.ADMIN,
              request ->
                  Widgets.reply(
                      changes(
                          request
                              .service()
                              .authoring()
                              .history()
                              .diff(request.get("from"), request.get("to"))))),
          new Screen("POST /versions/return", Role.ADMIN, VersionsScreen::goBack),
          new Screen("POST /versions/pull", Role.ADMIN, VersionsScreen::pull));

  private static final int ROWS = 20;
  private static final int MOST_LINES = 400;
  private static final String OUTPUT = "returned";

  private VersionsScreen() {}

  /**
   * A button that takes back the latest change that someone made, with what the server has learned
   * since.
   */
  static DomContent stepBack(PageRequest request, List<KnowledgeUse> all, String output) {
    int made =
        IntStream.range(0, all.size() - 1)
            .filter(i -> !all.get(i).by().isEmpty())
            .findFirst()
            .orElse(0);
    return all.size() < 2
        ? text("")
        : returning(request, "Go back one step", all.get(0), all.get(made + 1), output)
            .attr(
                "hx-confirm",
                "Take back what "
                    + author(all.get(made))
                    + " published at "
                    + Texts.time(all.get(made).at())
                    + " UTC"
                    + (made > 0 ? ", and what the server has learned since?" : "?"));
  }

  /** How this node's folder stands to what is published. */
  static DomContent folder(PageRequest request) {
    return Widgets.output("folder", standing(request));
  }

  static DomContent changes(List<FileChange> files) {
    List<FileChange> authored =
        files.stream()
            .filter(each -> Sources.isEditable(each.file()) || each.file().endsWith(".xlsx"))
            .toList();
    return each(
        iff(authored.size() < files.size(), Widgets.note("What was learned or measured differs.")),
        each(
            authored,
            file ->
                each(
                    h3(file.file() + " was " + file.change()),
                    pre(each(
                            file.diff().stream()
                                .skip(2)
                                .limit(MOST_LINES)
                                .map(
                                    line ->
                                        line.startsWith("+")
                                            ? ins(line)
                                            : line.startsWith("-")
                                                ? del(line)
                                                : span(line.startsWith("@@") ? "…" : line))))
                        .withClass("diff"),
                    iff(
                        file.diff().size() - 2 > MOST_LINES,
                        Widgets.note("These are the first " + MOST_LINES + " lines.")))));
  }

  private static Reply page(PageRequest request) {
    List<KnowledgeUse> all = request.service().publisher().publications();
    int from = (int) Math.min(request.number("from"), all.size() - 1);
    int to = Math.min(all.size(), from + ROWS);
    return Frame.page(
        request,
        Frame.Tab.VERSIONS,
        "Versions",
        Widgets.heading(
            "Versions",
            "Everything that was published, the latest first. Going back is one more step, and"
                + " loses nothing.",
            stepBack(request, all, OUTPUT)),
        folder(request),
        Widgets.output(OUTPUT),
        section(
                ol(each(IntStream.range(from, to).mapToObj(i -> step(request, all, i))))
                    .withClass("timeline"),
                Widgets.pager(
                    "",
                    from == 0 ? "" : request.to("versions", "from", "" + Math.max(0, from - ROWS)),
                    to == all.size() ? "" : request.to("versions", "from", "" + to)))
            .withClass("card"));
  }

  private static DomContent step(PageRequest request, List<KnowledgeUse> all, int place) {
    KnowledgeUse use = all.get(place);
    boolean serves = use.version().equals(all.get(0).version());
    return li(
        Widgets.box(
            "heading",
            p(
                strong("Version " + use.version()),
                text(" by " + author(use) + " · "),
                Widgets.when(use.at()),
                text(" "),
                iff(place == 0, Widgets.chip("Serving", "solved"))),
            iff(
                !serves,
                returning(request, "Go back to this", all.get(0), use, OUTPUT).withClass("small"))),
        place == all.size() - 1
            ? Widgets.note("The first that was published.")
            : details(summary("What changed"), div(Widgets.note("Loading…")))
                .attr(
                    "hx-get",
                    request.to(
                        "versions/changes",
                        "from",
                        "" + all.get(place + 1).number(),
                        "to",
                        "" + use.number()))
                .attr("hx-trigger", "toggle once")
                .attr("hx-target", "find div"));
  }

  private static ButtonTag returning(
      PageRequest request, String title, KnowledgeUse present, KnowledgeUse wanted, String output) {
    return Widgets.action(
            title,
            request.to("versions/return", "from", present.version(), "to", wanted.version()),
            output)
        .attr(
            "hx-confirm",
            "Publish version "
                + wanted.version()
                + " again, in place of "
                + present.version()
                + "?");
  }

  private static String author(KnowledgeUse use) {
    return use.by().isEmpty() ? "the server" : use.by();
  }

  private static Reply goBack(PageRequest request) {
    Publisher publisher = request.service().publisher();
    if (publisher
        .published()
        .filter(use -> List.of(request.get("from"), request.get("to")).contains(use.version()))
        .isEmpty()) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "another version was published since you opened this page. Load it again, to see which.");
    }
    return RuleResults.publishing(
        () -> {
          publisher.publishVersion(request.get("to"), request.by());
          return new Reply.Redirect(request.to("versions"));
        });
  }

  private static Reply pull(PageRequest request) {
    List<String> written = request.service().publisher().pull(request.by());
    return Widgets.reply(
        Widgets.success(
            p(
                written.isEmpty()
                    ? "The folder has it all."
                    : "The folder now has " + named(written) + ".")),
        standing(request));
  }

  private static DomContent standing(PageRequest request) {
    Publisher publisher = request.service().publisher();
    List<String> unpulled = publisher.unpulled();
    List<String> others =
        publisher.differences().stream().filter(path -> !unpulled.contains(path)).toList();
    return each(
        iff(
            !unpulled.isEmpty(),
            Widgets.box(
                "warning banner",
                p("Published, and not yet in the domain's folder: " + named(unpulled) + "."),
                Widgets.action("Write to the folder", request.to("versions/pull"), "folder"))),
        Widgets.warnings(
            others.isEmpty()
                ? List.of()
                : List.of(
                    "The server's folder differs from the published version in "
                        + named(others)
                        + ".")));
  }

  private static String named(List<String> paths) {
    return Spelling.list(
        paths.stream()
            .map(path -> path.startsWith(Learned.FOLDER) ? Learned.FOLDER : path)
            .distinct()
            .toList());
  }
}
