package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Caller;
import dev.precedent.Job;
import dev.precedent.Renewals;
import dev.precedent.model.Note;
import dev.precedent.model.Role;
import dev.precedent.model.words.Names;
import dev.precedent.renewal.HeadToHead;
import dev.precedent.renewal.Renewal;
import dev.precedent.renewal.RenewalWording;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;

/** Begins a renewal, shows its comparison, and takes its approval. */
final class RenewalScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen(
              "POST /renewals",
              Role.ADMIN,
              request ->
                  following(
                      request,
                      request
                          .service()
                          .jobs()
                          .renew("", "", Caller.named(request.token().name())))),
          new Screen(
              "GET /renewal-jobs/{id}",
              Role.ADMIN,
              request -> following(request, request.service().jobs().get(request.get("id")))),
          new Screen("GET /renewals/{id}", Role.ADMIN, RenewalScreen::page),
          new Screen(
              "POST /renewals/{id}/shadow",
              Role.ADMIN,
              request -> Widgets.reply(comparison(renewals(request).shadow(request.number("id"))))),
          new Screen(
              "POST /renewals/{id}/approve",
              Role.ADMIN,
              request ->
                  to(
                      request,
                      renewals(request).approve(request.number("id"), note(request)).number())),
          new Screen(
              "POST /renewals/{id}/reject",
              Role.ADMIN,
              request ->
                  to(
                      request,
                      renewals(request).reject(request.number("id"), note(request)).number())),
          new Screen(
              "POST /renewals/{id}/undo",
              Role.ADMIN,
              request ->
                  to(
                      request,
                      renewals(request).undo(request.number("id"), note(request)).number())));

  private static final int ROWS = 10;

  private RenewalScreen() {}

  static DomContent card(PageRequest request) {
    List<Renewal> renewals = renewals(request).list();
    return section(
            Widgets.box(
                "heading",
                h2("Renewal"),
                Widgets.action("Try a renewal", request.to("renewals"), Job.RENEWAL)),
            Widgets.note(
                "It learns a candidate, and compares that with the serving version on the latest"
                    + " outcomes. Nothing changes until you approve."),
            Widgets.output(
                Job.RENEWAL,
                each(
                    request.service().jobs().latest(Job.RENEWAL).filter(Job::running).stream()
                        .map(job -> running(request, job)))),
            iff(
                !renewals.isEmpty(),
                Widgets.grid(
                    List.of("Renewal", "Begun", "Status", "The candidate is", "Why"),
                    renewals.stream()
                        .limit(ROWS)
                        .map(
                            each ->
                                tr(
                                    Widgets.rowHeading(
                                        a("Renewal " + each.number())
                                            .withHref(request.to("renewals/" + each.number()))),
                                    td(Widgets.when(each.history().get(0).at())),
                                    td(Names.capitalized(each.status().toString())),
                                    td(
                                        each.comparison() == null
                                            ? ""
                                            : each.comparison().conclusion().toString()),
                                    td(each.history().get(0).reason()))))))
        .withClass("card");
  }

  private static Reply page(PageRequest request) {
    Renewal renewal = renewals(request).get(request.number("id"));
    String own = "renewals/" + renewal.number();
    boolean waits = renewal.status() == Renewal.State.WAITING;
    return Frame.page(
        request,
        Frame.Tab.MONITOR,
        "Renewal " + renewal.number(),
        Widgets.heading("Renewal " + renewal.number(), RenewalWording.standing(renewal)),
        iff(
            waits || renewal.status() == Renewal.State.PUBLISHED,
            section(
                    form(
                            Widgets.labelled("Reason", input().withName("reason")),
                            waits
                                ? each(
                                    Widgets.action(
                                            "Approve", request.to(own + "/approve"), "judged")
                                        .withClass("primary"),
                                    Widgets.action("Reject", request.to(own + "/reject"), "judged"))
                                : Widgets.action(
                                    "Go back to the earlier version",
                                    request.to(own + "/undo"),
                                    "judged"))
                        .withClass("toolbar"),
                    Widgets.output("judged"))
                .withClass("card")),
        renewal.comparison() == null
            ? text("")
            : each(
                Widgets.card(
                    "On the latest outcomes",
                    each(
                        Optional.ofNullable(renewal.learning())
                            .map(report -> report.method().recent())
                            .stream()
                            .map(recent -> p(recent.described()))),
                    comparison(renewal.comparison())),
                section(
                        Widgets.box(
                            "heading",
                            h2("In the shadow of live decisions"),
                            Widgets.action("Show", request.to(own + "/shadow"), "shadow")),
                        Widgets.output(
                            "shadow",
                            Widgets.note(
                                "What the candidate would have answered since it was made.")))
                    .withClass("card")),
        section(Widgets.titledGrid(RenewalWording.history(List.of(renewal)))).withClass("card"));
  }

  private static DomContent comparison(HeadToHead found) {
    return each(p(found.described()), each(RenewalWording.tables(found), Widgets::titledGrid));
  }

  private static Reply following(PageRequest request, Job job) {
    JsonNode report = job.report();
    return report != null
        ? to(request, report.path("number").asLong())
        : Widgets.reply(
            job.running()
                ? running(request, job)
                : Widgets.alert("There is no candidate: " + job.error()));
  }

  private static DomContent running(PageRequest request, Job job) {
    return Widgets.running(job, request.to("renewal-jobs/" + job.id()), text(""));
  }

  private static Reply to(PageRequest request, long number) {
    return new Reply.Redirect(request.to("renewals/" + number));
  }

  private static Renewals renewals(PageRequest request) {
    return request.service().renewals(Caller.holding(request.token(), ""));
  }

  private static Note note(PageRequest request) {
    return new Note("", request.get("reason"));
  }
}
