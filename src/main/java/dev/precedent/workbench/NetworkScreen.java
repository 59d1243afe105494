package dev.precedent.workbench;

import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.p;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.Bayes;
import dev.precedent.Internals;
import dev.precedent.Maintenance;
import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Proposal;
import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.words.Spelling;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The network of the cases: its edges, the values that it would fill in, and the cases that it
 * proposes.
 */
final class NetworkScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen("POST /network/edges", Role.ADMIN, NetworkScreen::edges),
          new Screen("POST /network/fill", Role.ADMIN, NetworkScreen::fill),
          new Screen("POST /network/propose", Role.ADMIN, NetworkScreen::propose),
          new Screen("POST /network/accept", Role.ADMIN, NetworkScreen::accept));

  private static final String OUTPUT = "network";
  private static final int PROPOSED = 5;

  private NetworkScreen() {}

  static DomContent card(PageRequest request) {
    return Widgets.card(
        "Network",
        Widgets.note(
            "Which findings depend on which. Retrieval "
                + (Internals.knowledge(request.reasoner())
                        .domain()
                        .similarity()
                        .network()
                        .isPresent()
                    ? "uses it."
                    : "does not use it.")
                + " What it adds to the cases is marked, and can be undone under Quality."),
        Widgets.box(
            "actions",
            Widgets.action("Show the edges", request.to("network/edges"), OUTPUT),
            Widgets.action("Preview missing values", request.to("network/fill"), OUTPUT),
            Widgets.action("Propose cases", request.to("network/propose"), OUTPUT)),
        Widgets.output(OUTPUT));
  }

  private static Reply edges(PageRequest request) {
    ValueLabels words = words(request);
    Map<String, List<String>> parents =
        request.reasoner().bayes().network().edges().stream()
            .collect(
                Collectors.groupingBy(
                    edge -> words.title(edge.get(1)),
                    TreeMap::new,
                    Collectors.mapping(edge -> words.title(edge.get(0)), Collectors.toList())));
    return Widgets.reply(
        parents.isEmpty()
            ? Widgets.empty("No edge", "The cases show no attribute to depend on another.")
            : Widgets.grid(
                List.of("Attribute", "Depends on"),
                parents.entrySet().stream()
                    .map(
                        each ->
                            tr(
                                Widgets.rowHeading(text(each.getKey())),
                                td(String.join(", ", each.getValue()))))));
  }

  private static Reply fill(PageRequest request) {
    String basis = MaintenanceScreen.basis(request);
    if (!request.get("basis").isEmpty()) {
      MaintenanceScreen.requireAsPreviewed(request);
      return Widgets.reply(
          Widgets.success(
              p(
                  "Filled in values of "
                      + Spelling.count(
                          request
                              .reasoner()
                              .bayes()
                              .fill(Bayes.SURE, Maintenance.Mode.APPLY)
                              .proposals()
                              .size(),
                          "case")
                      + ".")));
    }
    Batch batch = request.reasoner().bayes().fill(Bayes.SURE, Maintenance.Mode.PREVIEW);
    return Widgets.reply(
        batch.proposals().isEmpty()
            ? Widgets.empty(
                "Nothing to fill in",
                "No unknown value has a probability of "
                    + Numbers.percent(Bayes.SURE)
                    + " or more.")
            : p(
                Widgets.action("Fill them in", request.to("network/fill", "basis", basis), OUTPUT)
                    .withClass("primary")),
        MaintenanceScreen.changes(request, words(request), "proposed change", batch.proposals()),
        MaintenanceScreen.changes(request, words(request), "refused change", batch.refused()));
  }

  private static Reply propose(PageRequest request) {
    String basis = MaintenanceScreen.basis(request);
    List<Case> cases = request.reasoner().bayes().propose(PROPOSED);
    if (cases.isEmpty()) {
      return Widgets.reply(
          Widgets.empty("Nothing to propose", "The base has a case like each that was drawn."));
    }
    ValueLabels words = words(request);
    List<Integer> places = IntStream.rangeClosed(1, cases.size()).boxed().toList();
    return Widgets.reply(
        form(
            Widgets.hidden("basis", basis),
            Widgets.grid(
                Stream.concat(Stream.of("Artificial case"), places.stream().map(Object::toString))
                    .toList(),
                Stream.concat(
                    cases
                        .get(0)
                        .solution()
                        .with(cases.get(0).problem().known())
                        .known()
                        .keySet()
                        .stream()
                        .map(
                            name ->
                                tr(
                                    Widgets.rowHeading(text(words.heading(name))),
                                    each(cases, each -> td(ValueLabels.bare(each.get(name)))))),
                    Stream.of(
                        tr(
                            td(),
                            each(
                                places,
                                place ->
                                    td(
                                        Widgets.tick(
                                            "Accept " + place, "accept", "" + place, false))))))),
            Widgets.action("Add the accepted cases", request.to("network/accept"), "accepted")
                .withClass("primary"),
            Widgets.output("accepted")));
  }

  private static Reply accept(PageRequest request) {
    MaintenanceScreen.requireAsPreviewed(request);
    Batch batch =
        request
            .reasoner()
            .bayes()
            .accept(request.all("accept").stream().map(NumberUtils::toInt).toList());
    return Widgets.reply(
        Widgets.success(
            p("Added " + Spelling.count(batch.proposals().size(), "artificial case") + ".")),
        Widgets.warnings(batch.refused().stream().map(Proposal::reason).toList()));
  }

  private static ValueLabels words(PageRequest request) {
    return new ValueLabels(request.reasoner().domain().vocabulary());
  }
}
