package dev.precedent.model.process;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.support.Timestamps;
import java.util.List;
import java.util.Optional;

/**
 * What ended a wait for a call, a message or a timer. A replay takes it from here.
 *
 * @param task the id of the BPMN element
 * @param name that of the call or the message, or the timer's label
 * @param kind which of the three it is
 * @param findings what it added to the problem
 * @param error the code of a call that failed, or empty
 * @param note why it failed, or what was not read of its reply; or empty
 * @param conflict how it contradicts what was known, for which a person must look; or empty
 * @param by who sent a message, or empty
 * @param at when, in ISO 8601
 * @param step how many nodes of the decision's path had run before it
 */
public record TaskResult(
    String task,
    String name,
    Wait.Kind kind,
    Values findings,
    String error,
    String note,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY) String conflict,
    String by,
    String at,
    int step) {

  /** The end of a wait, as of now. */
  public static TaskResult of(Wait wait, Values findings, String note, String by) {
    return new TaskResult(
        wait.task(), wait.name(), wait.kind(), findings, "", note, "", by, Timestamps.now(), 0);
  }

  /** A call that has failed, as of now. */
  public static TaskResult failed(Wait call, String code, String why) {
    return new TaskResult(
        call.task(), call.name(), call.kind(), Values.NONE, code, why, "", "", Timestamps.now(), 0);
  }

  /** This result for some wait, at some step. */
  public TaskResult ending(Wait wait, int newStep) {
    return new TaskResult(
        wait.task(), wait.name(), wait.kind(), findings, error, note, conflict, by, at, newStep);
  }

  /**
   * This result beside what a decision knows. A call only adds to what people have given. A message
   * may replace a finding, but not unseen once someone has judged the answer. Neither can be about
   * another subject.
   *
   * @throws InputException if a message is
   */
  public TaskResult against(Decision decision, Vocabulary vocabulary) {
    boolean call = kind == Wait.Kind.CALL;
    Values known =
        !call
            ? decision.given()
            : decision.process().tasks().stream()
                .filter(each -> each.kind == Wait.Kind.MESSAGE)
                .map(TaskResult::findings)
                .reduce(decision.asked(), (all, more) -> all.with(more.known()));
    String subject = vocabulary.subject().map(Attribute::name).orElse("");
    String source = "The " + kind + " " + Spelling.quote(name);
    Optional<String> own = vocabulary.subjectOf(decision.given());
    if (own.isPresent()
        && vocabulary.subjectOf(findings).filter(other -> !other.equals(own.get())).isPresent()) {
      if (!call) {
        throw new InputException(
            "the message names another " + subject + " than the decision does.");
      }
      return with(
          Values.NONE,
          source + " answered for another " + subject + ", so its findings were not taken");
    }
    List<String> differing =
        findings.known().keySet().stream()
            .filter(
                each ->
                    !each.equals(subject)
                        && known.get(each) instanceof Value.Point
                        && !Spelling.fold(known.get(each).toString())
                            .equals(Spelling.fold(findings.get(each).toString())))
            .toList();
    if (differing.isEmpty() || (!call && decision.outcomes().isEmpty())) {
      return this;
    }
    String told =
        differing.stream()
            .map(
                each ->
                    "%s = %s, where the problem %s %s"
                        .formatted(
                            each,
                            Texts.value(findings.get(each)),
                            call ? "keeps" : "had",
                            Texts.value(known.get(each))))
            .collect(joining("; "));
    return with(call ? findings.without(differing) : findings, source + " gave " + told);
  }

  private TaskResult with(Values taken, String newConflict) {
    return new TaskResult(task, name, kind, taken, error, note, newConflict, by, at, step);
  }
}
