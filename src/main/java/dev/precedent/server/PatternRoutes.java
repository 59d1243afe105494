package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Bayes;
import dev.precedent.Maintenance;
import dev.precedent.Novelties;
import dev.precedent.maintenance.Batch;
import dev.precedent.model.Case;
import dev.precedent.model.Role;
import dev.precedent.statistics.concepts.Branch;
import dev.precedent.statistics.novelty.NovelGroup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls on the network, on groups of novel problems, and on concepts. */
final class PatternRoutes {
  /**
   * Artificial cases, and what accepting some did.
   *
   * @param cases the likeliest first; empty when some were accepted
   * @param accepted null unless some were
   */
  record Proposed(List<Case> cases, @Nullable Batch accepted) {}

  static final List<Route> ALL =
      List.of(
          Route.of("GET /network", Role.ADMIN, "Get the network of the cases.")
              .gives(Bayes.Described.class, call -> call.reasoner().bayes().described()),
          Route.of(
                  "POST /network/fill",
                  Role.ADMIN,
                  "Fill in unknown values where the network is sure; only a preview unless"
                      + " applied.")
              .takes(Requests.Filling.class)
              .once()
              .gives(Batch.class, PatternRoutes::fill),
          Route.of(
                  "POST /network/proposals",
                  Role.ADMIN,
                  "List likely cases that the base lacks, or accept some by their places from 1.")
              .takes(Requests.Proposing.class)
              .once()
              .gives(Proposed.class, PatternRoutes::propose),
          Route.of(
                  "GET /novel-groups",
                  Role.REVIEWER,
                  "List the groups of novel problems, the largest first.")
              .lists(NovelGroup.class, call -> call.reasoner().novelties().groups()),
          Route.of(
                  "POST /novel-groups/{id}/class",
                  Role.ADMIN,
                  "Confirm each problem of a group, or just some decisions, as a class; and publish"
                      + " that if it is new.")
              .takes(Requests.Naming.class)
              .gives(Novelties.Named.class, PatternRoutes::name),
          Route.of("GET /concepts", Role.REVIEWER, "Get a concept, and those directly below it.")
              .query("path", "Such as 2.1; the top unless given.")
              .gives(Branch.class, call -> call.reasoner().concepts().at(call.query("path"), 1)));

  private PatternRoutes() {}

  private static Novelties.Named name(Call call) {
    Requests.Naming body = call.body(Requests.Naming.class);
    return body.decisions() == null
        ? call.service.nameClass(call.id(), body.name(), call.token.name())
        : call.service.nameClass(body.decisions(), body.name(), call.token.name());
  }

  private static Batch fill(Call call) {
    Requests.Filling body = call.body(Requests.Filling.class);
    return call.reasoner()
        .bayes()
        .fill(
            requireNonNullElse(body.least(), Bayes.SURE),
            requireNonNullElse(body.apply(), false)
                ? Maintenance.Mode.APPLY
                : Maintenance.Mode.PREVIEW);
  }

  private static Proposed propose(Call call) {
    Requests.Proposing body = call.body(Requests.Proposing.class);
    Bayes bayes = call.reasoner().bayes();
    return body.accept() == null
        ? new Proposed(bayes.propose(requireNonNullElse(body.count(), 5)), null)
        : new Proposed(List.of(), bayes.accept(body.accept()));
  }
}
