package dev.precedent.cycle.bpmn;

import dev.precedent.cycle.bpmn.Code.Language;
import dev.precedent.formats.Element;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells who gives a user task's review, and how many must. */
final class ReviewReader {
  private static final Pattern OWNER = Pattern.compile("(?i)(?:group|user)\\s*\\((.*)\\)");

  private final WorkReader work;
  private final ProcessFaults faults;

  /** By a step's id, the innermost lane that holds it or its sub-process. */
  private final Map<String, String> lanes = new HashMap<>();

  ReviewReader(Element process, WorkReader work, ProcessFaults faults) {
    this.work = work;
    this.faults = faults;
    process
        .tree()
        .filter(lane -> lane.tag().equals("lane") && !lane.get("name").isEmpty())
        .forEach(
            lane ->
                lane.all("flowNodeRef")
                    .forEach(step -> lanes.put(step.content(), lane.get("name"))));
    process
        .tree()
        .filter(sub -> sub.tag().equals("subProcess"))
        .forEach(
            sub ->
                Optional.ofNullable(lanes.get(sub.get("id")))
                    .ifPresent(
                        lane ->
                            sub.children()
                                .forEach(step -> lanes.putIfAbsent(step.get("id"), lane))));
  }

  /** An assignee stands before the candidates, and those before the lane. */
  Work.Review read(Element task, Map<String, String> inputs) {
    Element assignment = WorkReader.extension(task, "assignmentDefinition").orElse(task);
    List<Code> groups =
        owners(
            task,
            Stream.concat(
                Stream.of(assignment.get("assignee")), roles(task, "humanPerformer|performer")));
    if (groups.isEmpty()) {
      groups =
          owners(
              task,
              Stream.concat(
                  Stream.of(
                      assignment.get("candidateGroups"),
                      assignment.get("candidateUsers"),
                      inputs.getOrDefault("GroupId", ""),
                      inputs.getOrDefault("ActorId", "")),
                  roles(task, "potentialOwner")));
    }
    String lane = lanes.get(task.get("id"));
    return new Work.Review(
        groups.isEmpty() && lane != null
            ? List.of(new Code(lane, Language.TEXT, task.line()))
            : groups,
        task.first("multiInstanceLoopCharacteristics").map(this::repeat));
  }

  private Stream<String> roles(Element task, String tags) {
    return task.children().stream()
        .filter(role -> role.tag().matches(tags))
        .map(
            role ->
                role.first("resourceRef")
                    .map(resource -> work.nameOf(resource.content()))
                    .orElseGet(
                        () ->
                            role.tree()
                                .map(Element::content)
                                .filter(text -> !text.isEmpty())
                                .findFirst()
                                .orElse(role.get("name"))));
  }

  private static List<Code> owners(Element task, Stream<String> written) {
    return written
        .map(each -> Code.of(each, Language.TEXT, task.line()))
        .flatMap(
            code ->
                code.language() != Language.TEXT
                    ? Stream.of(code)
                    : Stream.of(code.text().split(",", -1))
                        .map(
                            name ->
                                Code.of(
                                    OWNER.matcher(name.strip()).replaceFirst("$1"),
                                    Language.TEXT,
                                    task.line())))
        .filter(code -> !code.text().isEmpty())
        .distinct()
        .toList();
  }

  private Work.Repeat repeat(Element loop) {
    Optional<Element> zeebe = WorkReader.extension(loop, "loopCharacteristics");
    String collection =
        zeebe.map(each -> each.get("inputCollection")).orElse(loop.get("collection"));
    Code over =
        collection.isEmpty()
            ? loop.first("loopCardinality")
                .map(count -> work.code(count, count.get("language")))
                .orElse(new Code("", Language.MVEL, loop.line()))
            : Code.of(collection, Language.MVEL, loop.line());
    if (over.text().isEmpty() || over.text().matches("0|\\d{3,}")) {
      faults.add(
          loop.line(),
          "say how many must review: give a loopCardinality from 1 to 99, or a collection.");
    }
    return new Work.Repeat(
        over.text().isEmpty() ? new Code("1", Language.MVEL, loop.line()) : over,
        zeebe.map(each -> each.get("inputElement")).orElse(loop.get("elementVariable")),
        loop.is("isSequential"),
        loop.first("completionCondition")
            .filter(each -> !each.content().isEmpty())
            .map(until -> work.code(until, until.get("language"))));
  }
}
