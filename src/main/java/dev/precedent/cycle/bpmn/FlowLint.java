package dev.precedent.cycle.bpmn;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the steps of a process that stand where they could not do their work. */
final class FlowLint {
  private final ProcessModel process;
  private final ProcessFaults faults;
  private final List<Step> reviews;

  FlowLint(ProcessModel process, ProcessFaults faults) {
    this.process = process;
    this.faults = faults;
    reviews = process.where(step -> step.work() instanceof Work.Review);
  }

  void check() {
    boolean cycle = process.path.equals(Knowledge.PROCESS);
    if (process.starts(false).size() != 1 || process.starts(true).size() > (cycle ? 1 : 0)) {
      faults.add(
          process.line,
          "the process needs one start event without a trigger"
              + (cycle ? ", and may have one for the message \"outcome\"." : "."));
      return;
    } else if (cycle && process.starts(true).isEmpty()) {
      faults.warn(
          process.line,
          "the process has no start event for the message \"outcome\", so confirm will fail.");
    }
    Set<Step> reached =
        process.after(
            Stream.concat(process.starts(false).stream(), process.starts(true).stream()).toList());
    for (Step step : process.steps()) {
      boolean entered =
          process.steps().stream().anyMatch(other -> process.next(other).contains(step));
      if (!entered
          && !reached.contains(step)
          && !(step.work() instanceof Work.Start && step.parent().isEmpty())) {
        refuse(step, "is never reached. Draw a flow to it, or take it out.");
      } else if (process.path.equals(Knowledge.RENEWAL)) {
        inRenewal(step);
      } else if (!cycle
          && (step.waits()
              || step.work() instanceof Work.Send
              || step.work() instanceof Work.Throw)) {
        refuse(step, "cannot be part of maintenance, which neither waits nor calls out.");
      }
      boundary(step);
      flows(step);
      appeals(step);
      strangers(step);
      if (step.work() instanceof Work.Serve serve) {
        operation(step, serve.operation());
      } else if (step.work() instanceof Work.Sub
          && process
                  .where(
                      inner ->
                          inner.parent().equals(step.id())
                              && inner.work().equals(new Work.Start(false)))
                  .size()
              != 1) {
        refuse(step, "needs one start event without a trigger.");
      } else if (step.work() instanceof Work.Race && process.boundariesOf(step.id()).isEmpty()) {
        refuse(step, "waits for nothing. Draw flows from it to messages and timers.");
      }
    }
  }

  private void inRenewal(Step step) {
    Work work = step.work();
    if ((step.waits() && !(work instanceof Work.Review))
        || work instanceof Work.Send
        || work instanceof Work.Throw
        || work instanceof Work.Rules
        || work instanceof Work.Script) {
      refuse(
          step,
          "cannot be part of a renewal, which has only its own operations, user tasks and"
              + " gateways.");
    }
  }

  private void boundary(Step event) {
    if (!event.isBoundary()) {
      return;
    }
    Step host = process.step(event.attachedTo());
    List<Step> within = process.where(each -> each.equals(host) || isWithin(each, host));
    if (event.work() instanceof Work.Catch) {
      if (within.stream()
          .noneMatch(
              each -> each.work() instanceof Work.Call || each.work() instanceof Work.Throw)) {
        refuse(
            event,
            "never gets an error. Only a call of your own, or an error end event in a sub-process,"
                + " gives one.");
      }
    } else if (within.stream().noneMatch(Step::waits) || host.isBoundary()) {
      refuse(
          event,
          "can never occur, since "
              + Spelling.quote(host.id())
              + " does not wait. Put it on a user task, a receive task or a call.");
    }
  }

  private boolean isWithin(Step step, Step sub) {
    return !step.parent().isEmpty()
        && (step.parent().equals(sub.id()) || isWithin(process.step(step.parent()), sub));
  }

  private void flows(Step step) {
    List<Flow> leaving = process.leaving(step);
    if (!(step.work() instanceof Work.Gateway gateway)) {
      return;
    }
    List<Flow> plain = leaving.stream().filter(flow -> flow.condition().isEmpty()).toList();
    if (gateway.kind() == Work.Gateway.Kind.PARALLEL) {
      leaving.stream()
          .filter(flow -> flow.condition().isPresent())
          .forEach(
              flow ->
                  faults.add(
                      flow.line(),
                      "a parallel gateway takes every flow, whatever its condition. Use an"
                          + " inclusive gateway."));
    } else if (gateway.kind() == Work.Gateway.Kind.EXCLUSIVE && plain.size() > 1) {
      faults.add(
          plain.stream().filter(flow -> !flow.isDefault()).findFirst().orElseThrow().line(),
          "only one flow from "
              + Spelling.quote(step.id())
              + " can do without a condition. Give this one a condition, such as status =="
              + " \"needs-review\".");
    }
  }

  /** A rejection ends the reviews of every branch, so no single branch can take it back. */
  private void appeals(Step fork) {
    boolean splits =
        fork.work() instanceof Work.Gateway gateway
            ? gateway.kind() != Work.Gateway.Kind.EXCLUSIVE
            : process.leaving(fork).stream()
                    .filter(flow -> flow.condition().isEmpty() && !flow.isDefault())
                    .count()
                > 1;
    List<Set<Step>> branches = new ArrayList<>();
    for (Flow flow : splits ? process.leaving(fork) : List.<Flow>of()) {
      Set<Step> branch = process.after(List.of(process.step(flow.to())), fork::equals);
      branch.add(process.step(flow.to()));
      branches.add(branch);
    }
    List<List<Step>> own =
        branches.stream()
            .map(
                branch ->
                    branch.stream()
                        .filter(
                            step ->
                                branches.stream().filter(each -> each.contains(step)).count() == 1)
                        .toList())
            .filter(branch -> branch.stream().anyMatch(reviews::contains))
            .toList();
    for (List<Step> branch : own.size() > 1 ? own : List.<List<Step>>of()) {
      branch.stream()
          .filter(
              step ->
                  process.after(List.of(step), fork::equals).stream()
                      .anyMatch(later -> reviews.contains(later) && branch.contains(later)))
          .flatMap(step -> process.leaving(step).stream())
          .filter(flow -> flow.condition().filter(Code::tellsRejection).isPresent())
          .forEach(
              flow ->
                  faults.add(
                      flow.line(),
                      "an appeal on one branch could override the rejection of another. Ask for the"
                          + " verdict after the branches have joined."));
    }
  }

  /** An outcome that waits can overturn what the reviews of the answer have settled. */
  private void strangers(Step step) {
    Predicate<Step> open =
        each -> each.work() instanceof Work.Review review && review.groups().isEmpty();
    if (open.test(step)
        && !reviews.stream().allMatch(open)
        && reviews.stream().filter(open).count() == 1
        && process.after(process.starts(true), reviews::contains).contains(step)) {
      faults.warn(
          step.line(),
          Spelling.quote(step.id())
              + " has no group, so any reviewer can accept an outcome that overturns the other"
              + " reviews. Give it one.");
    }
  }

  private void operation(Step step, Operation operation) {
    List<Step> before = process.before(step);
    boolean judged =
        before.stream()
            .anyMatch(each -> reviews.contains(each) || process.starts(true).contains(each));
    Predicate<Operation> follows =
        other -> before.stream().anyMatch(each -> each.work().equals(new Work.Serve(other)));
    if (judged && (operation == Operation.RETRIEVE || operation == Operation.COMBINE)) {
      refuse(
          step,
          "would answer anew after a review or an outcome. A user task reviews the answer; to wait"
              + " for findings, use a receive task.");
    } else if (operation == Operation.COMBINE && !follows.test(Operation.RETRIEVE)) {
      refuse(step, "has nothing to combine. Put a task with the operation retrieve before it.");
    } else if (operation == Operation.COMBINE) {
      requireRevision(step);
    } else if (operation == Operation.STORE && !judged) {
      refuse(step, "would store an answer that nobody has confirmed. Put a user task before it.");
    } else if (operation == Operation.ESCALATE && before.stream().noneMatch(reviews::contains)) {
      refuse(step, "has no review to escalate. Let a timer on a user task lead to it.");
    } else if (operation == Operation.COMPARE && !follows.test(Operation.LEARN)) {
      refuse(step, "has nothing to compare. Put a task with the operation learn before it.");
    } else if (operation == Operation.PUBLISH && !follows.test(Operation.COMPARE)) {
      refuse(
          step,
          "would publish what nobody has compared. Put a task with the operation compare before"
              + " it.");
    } else if (judged && (operation == Operation.LEARN || operation == Operation.COMPARE)) {
      refuse(step, "would change what has been approved. Put it before the user tasks.");
    } else if (operation == Operation.APPLY && !follows.test(Operation.VET)) {
      refuse(step, "has nothing to apply. Put a task with the operation vet before it.");
    }
  }

  private void requireRevision(Step combine) {
    Predicate<Step> revises = each -> each.work().equals(new Work.Rules("revise", false));
    process
        .after(
            List.of(combine),
            revises
                .or(reviews::contains)
                .or(each -> each.work().equals(new Work.Serve(Operation.RETRIEVE))))
        .stream()
        .filter(
            end ->
                end.work() instanceof Work.End
                    && end.parent().isEmpty()
                    && !process.where(revises).isEmpty())
        .filter(
            end ->
                process
                    .where(
                        each ->
                            each.work() instanceof Work.Gateway gateway
                                && gateway.kind() == Work.Gateway.Kind.PARALLEL)
                    .isEmpty())
        .forEach(
            end ->
                faults.warn(
                    end.line(),
                    "an answer can reach "
                        + Spelling.quote(end.id())
                        + " past \"revise\", and so past every built-in safety rule."));
  }

  private void refuse(Step step, String message) {
    faults.add(step.line(), Spelling.quote(step.id()) + " " + message);
  }
}
