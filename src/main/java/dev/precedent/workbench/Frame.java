package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.body;
import static j2html.TagCreator.button;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.li;
import static j2html.TagCreator.link;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.p;
import static j2html.TagCreator.script;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.title;
import static j2html.TagCreator.ul;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.Service;
import dev.precedent.model.Role;
import dev.precedent.model.words.Names;
import j2html.tags.DomContent;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What stands around every page; and the pages that belong to no domain. */
public final class Frame {
  /**
   * htmx may run nothing that a page holds, and shows a refusal where the answer would have gone.
   */
  private static final String HTMX =
      """
      {"allowEval": false, "allowScriptTags": false, "includeIndicatorStyles": false, "historyEnabled": false,
       "attributesToSettle": [], "defaultSettleDelay": 0,
       "responseHandling": [{"code": "204", "swap": false}, {"code": "...", "swap": true}]}\
      """;

  /** The entries of the menu. Those of one group share an entry, and have a second row. */
  public enum Tab {
    DIAGNOSE("", Role.ASKER),
    DECISIONS("", Role.ASKER),
    REVIEWS("", Role.REVIEWER),
    CASES("", Role.REVIEWER),
    PATTERNS("", Role.REVIEWER),
    ATTRIBUTES("Knowledge", Role.ADMIN),
    SIMILARITY("Knowledge", Role.CALLER, "chart.js", "plots.js"),
    RULES(
        "Knowledge",
        Role.ADMIN,
        "codemirror.css",
        "codemirror.js",
        "codemirror-simple.js",
        "codemirror-yaml.js",
        "codemirror-xml.js",
        "codemirror-hint.js",
        "editor.js"),
    PROCESS("Knowledge", Role.CALLER, "bpmn.js", "diagram.js"),
    VERSIONS("Knowledge", Role.ADMIN),
    QUALITY("", Role.ADMIN, "chart.js", "plots.js"),
    MONITOR("", Role.REVIEWER),
    PEOPLE("Admin", Role.ADMIN),
    CONNECTIONS("Admin", Role.ADMIN),
    DATA("Admin", Role.ADMIN),
    AUDIT("Admin", Role.ADMIN);

    private final String group;
    private final Role role;
    private final String assets;

    Tab(String group, Role role, String... assets) {
      this.group = group;
      this.role = role;
      this.assets = String.join(" ", assets);
    }

    String page() {
      return name().toLowerCase(Locale.ROOT);
    }

    String entry() {
      return group.isEmpty() ? Names.capitalized(page()) : group;
    }
  }

  private Frame() {}

  /**
   * Asks for a token, or offers the identity provider if there is one, and then goes on to an
   * address.
   */
  public static Reply signIn(String next, String error, boolean provider) {
    return bare(
        "Sign in",
        form(
                h1("Sign in"),
                iff(
                    provider,
                    p(
                        Widgets.linkButton(
                            "Sign in with your work account",
                            "/signin/provider?next=" + URLEncoder.encode(next, UTF_8)))),
                p(
                    (provider ? "Or paste" : "Paste")
                        + " the token that your administrator gave you."),
                iff(!error.isEmpty(), Widgets.alert(error)),
                Widgets.hidden("next", next),
                Widgets.labelled(
                    "Token",
                    input()
                        .withType("password")
                        .withName("token")
                        .attr("autocomplete", "current-password")
                        .isRequired()
                        .isAutofocus()),
                button("Sign in").withClass("primary"))
            .withMethod("post")
            .withAction("/signin")
            .withClass("card narrow"));
  }

  /** A page that could not be made. */
  public static Reply failure(String message) {
    return bare(
        "Not shown",
        div(
                h1("This page cannot be shown"),
                Widgets.alert(message),
                p(a("Back to the workbench").withHref("/")))
            .withClass("card narrow"));
  }

  /** The same for a part of a page, where what was typed stays as it is. */
  public static Reply refusal(String message, boolean signedOut) {
    return Widgets.reply(
        Widgets.alert(message),
        iff(
            signedOut,
            p(
                a("Sign in, in a new tab").withHref("/signin").withTarget("_blank"),
                text(", and then try again here."))));
  }

  public static Reply page(PageRequest request, Tab tab, String heading, DomContent... content) {
    String domain = request.service().name();
    boolean empty = domain.equals(Service.START);
    Map<String, List<Tab>> entries =
        Stream.of(Tab.values())
            .filter(each -> request.may(each.role))
            .collect(Collectors.groupingBy(Tab::entry, LinkedHashMap::new, Collectors.toList()));
    DomContent top =
        header(
                a("Skip to the content").withHref("#main").withClass("skip"),
                a("Precedent").withHref(PageRequest.home(domain)).withClass("brand"),
                empty
                    ? text("")
                    : each(
                        domains(request),
                        nav(each(
                                entries.entrySet(),
                                each ->
                                    entry(
                                        request,
                                        each.getKey(),
                                        each.getValue().get(0),
                                        each.getValue().contains(tab))))
                            .attr("aria-label", "Views")),
                form(
                        span(request.token().name()).withTitle("Role: " + request.token().role()),
                        button("Sign out").withClass("quiet"))
                    .withMethod("post")
                    .withAction("/signout")
                    .withClass("user"))
            .withClass("top");
    DomContent second =
        iff(
            !tab.group.isEmpty(),
            nav(each(
                    entries.getOrDefault(tab.group, List.of()),
                    each -> entry(request, Names.capitalized(each.page()), each, each == tab)))
                .withClass("second")
                .attr("aria-label", tab.group));
    return whole(
        empty ? heading : heading + " · " + domain,
        List.of(("workbench.js htmx.js " + tab.assets).strip().split(" ", -1)),
        top,
        main(second, each(content)).withId("main"));
  }

  private static DomContent entry(PageRequest request, String title, Tab target, boolean current) {
    long waiting = target == Tab.REVIEWS ? request.reasoner().reviews().count() : 0;
    return a(text(title), iff(waiting > 0, span(ValueLabels.count(waiting)).withClass("badge")))
        .withHref(request.to(target.page()))
        .condAttr(current, "aria-current", "page");
  }

  private static DomContent domains(PageRequest request) {
    return details(
            summary(request.service().name())
                .attr("aria-label", "Domain: " + request.service().name()),
            ul(
                each(
                    request.host().domains(request.session()),
                    name -> li(a(name).withHref(PageRequest.home(name)))),
                iff(
                    request.may(Role.ADMIN),
                    li(a("Start a new domain…").withHref(request.to("new"))))))
        .withClass("menu");
  }

  private static Reply bare(String heading, DomContent content) {
    return whole(
        heading,
        List.of(),
        header(span("Precedent").withClass("brand")).withClass("top"),
        main(content));
  }

  private static Reply whole(String heading, List<String> assets, DomContent... content) {
    return new Reply.Html(
        document(
            html(
                    head(
                        meta().withCharset("utf-8"),
                        meta()
                            .withName("viewport")
                            .withContent("width=device-width, initial-scale=1"),
                        meta().withName("htmx-config").withContent(HTMX),
                        title(heading + " · Precedent"),
                        link().withRel("icon").withHref("/assets/icon.svg"),
                        each(
                            Stream.concat(assets.stream(), Stream.of("workbench.css"))
                                .map(Frame::loading))),
                    body(content))
                .withLang("en")),
        assets.contains("bpmn.js"));
  }

  private static DomContent loading(String asset) {
    return asset.endsWith(".css")
        ? link().withRel("stylesheet").withHref("/assets/" + asset)
        : script().withSrc("/assets/" + asset).isDefer();
  }
}
