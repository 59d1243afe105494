package dev.precedent.workbench;

import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.p;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.Bayes;
import dev.precedent.Maintenance;
import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Proposal;
import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.Spelling;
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

  static DomContent card(Visit visit) {
    return Parts.card(
        "Network",
        Parts.note(
            "Which findings depend on which. Retrieval "
                + (visit.reasoner().knowledge().domain().similarity().network().isPresent()
                    ? "uses it."
                    : "does not use it.")
                + " What it adds to the cases is marked, and can be undone under Quality."),
        Parts.box(
            "actions",
            Parts.action("Show the edges", visit.to("network/edges"), OUTPUT),
            Parts.action("Preview missing values", visit.to("network/fill"), OUTPUT),
            Parts.action("Propose cases", visit.to("network/propose"), OUTPUT)),
        Parts.output(OUTPUT));
  }

  private static Reply edges(Visit visit) {
    Words words = words(visit);
    Map<String, List<String>> parents =
        visit.reasoner().bayes().network().edges().stream()
            .collect(
                Collectors.groupingBy(
                    edge -> words.title(edge.get(1)),
                    TreeMap::new,
                    Collectors.mapping(edge -> words.title(edge.get(0)), Collectors.toList())));
    return Parts.reply(
        parents.isEmpty()
            ? Parts.empty("No edge", "The cases show no attribute to depend on another.")
            : Parts.grid(
                List.of("Attribute", "Depends on"),
                parents.entrySet().stream()
                    .map(
                        each ->
                            tr(
                                Parts.rowHeading(text(each.getKey())),
                                td(String.join(", ", each.getValue()))))));
  }

  private static Reply fill(Visit visit) {
    String basis = MaintenanceScreen.basis(visit);
    if (!visit.get("basis").isEmpty()) {
      MaintenanceScreen.requireAsPreviewed(visit);
      return Parts.reply(
          Parts.success(
              p(
                  "Filled in values of "
                      + Spelling.count(
                          visit
                              .reasoner()
                              .bayes()
                              .fill(Bayes.SURE, Maintenance.Mode.APPLY)
                              .proposals()
                              .size(),
                          "case")
                      + ".")));
    }
    Batch batch = visit.reasoner().bayes().fill(Bayes.SURE, Maintenance.Mode.PREVIEW);
    return Parts.reply(
        batch.proposals().isEmpty()
            ? Parts.empty(
                "Nothing to fill in",
                "No unknown value has a probability of "
                    + Numbers.percent(Bayes.SURE)
                    + " or more.")
            : p(
                Parts.action("Fill them in", visit.to("network/fill", "basis", basis), OUTPUT)
                    .withClass("primary")),
        MaintenanceScreen.changes(visit, words(visit), "proposed change", batch.proposals()),
        MaintenanceScreen.changes(visit, words(visit), "refused change", batch.refused()));
  }

  private static Reply propose(Visit visit) {
    String basis = MaintenanceScreen.basis(visit);
    List<Case> cases = visit.reasoner().bayes().propose(PROPOSED);
    if (cases.isEmpty()) {
      return Parts.reply(
          Parts.empty("Nothing to propose", "The base has a case like each that was drawn."));
    }
    Words words = words(visit);
    List<Integer> places = IntStream.rangeClosed(1, cases.size()).boxed().toList();
    return Parts.reply(
        form(
            Parts.hidden("basis", basis),
            Parts.grid(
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
                                    Parts.rowHeading(text(words.heading(name))),
                                    each(cases, each -> td(Words.bare(each.get(name)))))),
                    Stream.of(
                        tr(
                            td(),
                            each(
                                places,
                                place ->
                                    td(
                                        Parts.tick(
                                            "Accept " + place, "accept", "" + place, false))))))),
            Parts.action("Add the accepted cases", visit.to("network/accept"), "accepted")
                .withClass("primary"),
            Parts.output("accepted")));
  }

  private static Reply accept(Visit visit) {
    MaintenanceScreen.requireAsPreviewed(visit);
    Batch batch =
        visit
            .reasoner()
            .bayes()
            .accept(visit.all("accept").stream().map(NumberUtils::toInt).toList());
    return Parts.reply(
        Parts.success(
            p("Added " + Spelling.count(batch.proposals().size(), "artificial case") + ".")),
        Parts.warnings(batch.refused().stream().map(Proposal::reason).toList()));
  }

  private static Words words(Visit visit) {
    return new Words(visit.reasoner().domain().vocabulary());
  }
}
