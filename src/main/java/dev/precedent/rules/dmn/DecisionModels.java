package dev.precedent.rules.dmn;

import static java.util.Objects.requireNonNull;

import dev.precedent.formats.Element;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.Facts;
import dev.precedent.rules.GroupPlace;
import dev.precedent.rules.WrittenRule;
import dev.precedent.rules.drools.RuleSources;
import dev.precedent.rules.reference.ReferenceTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A domain's DMN models, by the task that runs them. A task names a decision, a model or its file.
 * What no task names is decided in {@code transform}, before the rules of that group; or in {@code
 * revise}, if it reads how good the answer is.
 */
public final class DecisionModels {
  private static final String USUAL = "transform";

  private final Map<String, List<Task>> byGroup = new HashMap<>();
  private final List<String> names = new ArrayList<>();

  private record Task(DecisionModel model, List<Element> decisions) {}

  /** The test tells whether any rule or condition holds a text. */
  public DecisionModels(
      Knowledge knowledge,
      Map<String, GroupPlace> places,
      List<ReferenceTable> tables,
      Predicate<String> isRead,
      FaultCollector mistakes) {
    for (ModelText text : texts(knowledge, mistakes)) {
      new ModelLint(text, tables, mistakes).check();
      Optional<DecisionModel> model =
          mistakes.attempt(() -> new DecisionModel(knowledge, text, tables));
      Map<String, List<Element>> run = new LinkedHashMap<>();
      for (Element decision : text.decisions()) {
        List<String> groups = groupsOf(text, decision, places.keySet());
        groups.forEach(group -> run.computeIfAbsent(group, any -> new ArrayList<>()).add(decision));
        if (!text.isRequired(decision)
            && text.outputs(decision).stream().noneMatch(text::isEffect)
            && !isRead.test(decision.get("name"))) {
          mistakes.add(
              text.fault(
                  decision,
                  "nothing uses the decision %s. Name it, or its output, after an attribute or review, abstain or ask; or match DmnDecision( name == %1$s ) in a rule."
                      .formatted(Spelling.quote(decision.get("name")))));
        }
        text.misnamed(decision).ifPresent(mistakes::add);
        groups.forEach(
            group ->
                objection(
                        text, decision, group, places.get(group), knowledge.authored().vocabulary())
                    .ifPresent(
                        why ->
                            mistakes.add(
                                text.fault(
                                    decision,
                                    "decision "
                                        + Spelling.quote(decision.get("name"))
                                        + " "
                                        + why))));
      }
      run.keySet().forEach(group -> byGroup.computeIfAbsent(group, any -> new ArrayList<>()));
      model.ifPresent(
          compiled ->
              run.forEach(
                  (group, some) ->
                      requireNonNull(byGroup.get(group))
                          .add(new Task(compiled, text.inOrder(some)))));
    }
  }

  /** Each decision as a rule, for the lists of those that fired, changed or never fired. */
  public static List<WrittenRule> written(Knowledge knowledge) {
    return texts(knowledge, new FaultCollector()).stream()
        .flatMap(
            text ->
                text.decisions().stream()
                    .map(
                        decision ->
                            new WrittenRule(
                                decision.get("name"),
                                text.path,
                                decision.line(),
                                USUAL,
                                false,
                                essence(knowledge, text))))
        .toList();
  }

  /** By the name of each decision, the code of its whole model, on which it may rest. */
  public static Map<String, String> code(Knowledge knowledge) {
    return written(knowledge).stream()
        .collect(Collectors.toMap(WrittenRule::name, WrittenRule::essence, String::concat));
  }

  /** The names by which a task could run one. */
  public List<String> names() {
    return names;
  }

  public boolean runIn(String group) {
    return byGroup.containsKey(group);
  }

  public void decide(String group, Facts facts) {
    byGroup
        .getOrDefault(group, List.of())
        .forEach(task -> task.model.decide(task.decisions, group, facts));
  }

  private List<String> groupsOf(ModelText text, Element decision, Set<String> groups) {
    List<String> own = List.of(decision.get("id"), decision.get("name"));
    String file = text.path.replaceFirst(".*/", "");
    List<String> shared = List.of(text.root.get("name"), file, file.replaceFirst("\\.\\w+$", ""));
    names.addAll(own);
    List<String> naming =
        groups.stream()
            .filter(
                group ->
                    !FactCatalog.GROUPS.contains(group)
                        && (own.contains(group)
                            || (shared.contains(group) && !text.isRequired(decision))))
            .sorted()
            .toList();
    return naming.isEmpty() && !text.isRequired(decision)
        ? List.of(judges(text, decision) ? "revise" : USUAL)
        : naming;
  }

  /** Whether it, or one that it requires, reads what is known only once the answer is assessed. */
  private static boolean judges(ModelText text, Element decision) {
    return Stream.of("confidence", "coverage", "novelty")
        .filter(name -> text.vocabulary.find(name).isEmpty())
        .anyMatch(
            name ->
                text.inOrder(List.of(decision)).stream()
                    .anyMatch(each -> ModelText.names(each, name)));
  }

  private static Optional<String> objection(
      ModelText text,
      Element decision,
      String group,
      @Nullable GroupPlace place,
      Vocabulary vocabulary) {
    List<Attribute> set =
        text.inOrder(List.of(decision)).stream()
            .flatMap(each -> text.outputs(each).stream())
            .flatMap(output -> vocabulary.find(output).stream())
            .toList();
    if (place == null) {
      return Optional.of(
          "is never made: no business rule task names it, and none runs "
              + Spelling.quote(group)
              + ".");
    } else if (group.equals("revise") && !set.isEmpty()) {
      return Optional.of(
          "reads how good the answer is, and by then cannot set "
              + set.get(0).name()
              + ". Make them two decisions, of which neither requires the other.");
    } else if (place.settled() && !set.isEmpty()) {
      return Optional.of("sets " + set.get(0).name() + ", but its task " + GroupPlace.SETTLED);
    }
    return set.stream()
        .filter(each -> vocabulary.inSolution(each) && !place.facts().contains("Solution"))
        .findFirst()
        .map(
            each ->
                "sets "
                    + each.name()
                    + " before there is a solution. Move its task after \"combine\".");
  }

  private static String essence(Knowledge knowledge, ModelText text) {
    StringBuilder code = new StringBuilder(ModelText.code(text.root));
    text.root
        .tree()
        .filter(each -> List.of("inputData", "output", "decisionTable").contains(each.tag()))
        .forEach(
            each ->
                code.append(' ')
                    .append(knowledge.authored().vocabulary().nameOf(each.get("name")))
                    .append(each.get("hitPolicy"))
                    .append(each.get("aggregation")));
    RuleSources.data(knowledge)
        .forEach((name, value) -> code.append(ModelText.names(text.root, name) ? value : ""));
    return code.toString();
  }

  private static List<ModelText> texts(Knowledge knowledge, FaultCollector mistakes) {
    return knowledge.allRulePaths().stream()
        .filter(KnowledgeFiles::isModel)
        .flatMap(path -> mistakes.attempt(() -> new ModelText(knowledge, path)).stream())
        .toList();
  }
}
