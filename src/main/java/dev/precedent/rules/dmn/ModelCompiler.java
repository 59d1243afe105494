package dev.precedent.rules.dmn;

import dev.precedent.formats.Element;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.RuleException;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kie.dmn.api.core.DMNMessage;
import org.kie.dmn.api.core.DMNModel;
import org.kie.dmn.backend.marshalling.v1x.DMNMarshallerFactory;
import org.kie.dmn.core.compiler.DMNCompilerImpl;
import org.kie.dmn.model.api.DMNElement;
import org.kie.dmn.model.api.DMNElementReference;
import org.kie.dmn.model.api.DRGElement;
import org.kie.dmn.model.api.DecisionRule;
import org.kie.dmn.model.api.DecisionService;
import org.kie.dmn.model.api.Definitions;
import org.kie.dmn.model.api.InformationItem;
import org.kie.dmn.model.api.InformationRequirement;
import org.kie.dmn.model.api.InputClause;
import org.kie.dmn.model.api.InputData;
import org.kie.dmn.model.v1_5.TDMNElementReference;
import org.kie.dmn.model.v1_5.TInformationItem;
import org.kie.dmn.model.v1_5.TInformationRequirement;
import org.kie.dmn.model.v1_5.TInputData;

/**
 * Compiles a model. Camunda's modeller writes no variables and no inputs, which KIE's engine needs,
 * so those are added from what each decision names. Each decision is then made by itself, with
 * those that it requires as inputs, so that it sees what they have set.
 */
final class ModelCompiler {
  /** Before a decision's id, its name in the engine, which no input can have. */
  private static final String HIDDEN = "precedent_";

  private final ModelText text;
  private final Collection<String> readable;
  private final Predicate<String> isInput;

  /**
   * @param readable the names that a decision may use without declaring them
   * @param isInput whether a declared input has a value
   */
  ModelCompiler(ModelText text, Collection<String> readable, Predicate<String> isInput) {
    this.text = text;
    this.readable = readable;
    this.isInput = isInput;
  }

  DMNModel compile() {
    FaultCollector mistakes = new FaultCollector();
    Definitions definitions =
        DMNMarshallerFactory.newDefaultMarshaller()
            .unmarshal(text.xml.replaceAll("(typeRef=[\"'])(double|integer|long)\\b", "$1number"));
    if (definitions == null) {
      throw new RuleException(
          text.fault(text.root, "this is not DMN 1.1 to 1.6. Save it from a DMN modeller."));
    }
    inputs(definitions, mistakes);
    mistakes.refuse(RuleException::new);
    definitions.getDrgElement().removeIf(DecisionService.class::isInstance);
    decisions(definitions).forEach(decision -> decision.setName(HIDDEN + decision.getId()));
    text.decisions().forEach(decision -> complete(definitions, decision));
    DMNModel model = new DMNCompilerImpl().compile(definitions, List.of());
    if (model == null) {
      throw new RuleException(text.fault(text.root, "the model does not compile."));
    }
    for (DMNMessage message : model.getMessages(DMNMessage.Severity.ERROR)) {
      mistakes.add(text.fault(text.placeOf(message.getSourceId(), plain(message)), plain(message)));
    }
    mistakes.refuse(RuleException::new);
    return model;
  }

  /** A message on one line, with each decision under its id. */
  static String plain(DMNMessage message) {
    return message.getText().replace(HIDDEN, "").replaceAll("\\s+", " ");
  }

  /** Camunda has no dates, and writes one as its midnight. */
  static String asDates(String cell) {
    return cell.replaceAll(
        "date and time\\s*\\(\\s*\"([\\d-]{10})T00:00(:00)?\"\\s*\\)", "date(\"$1\")");
  }

  /** An input without a variable is only drawn. */
  private void inputs(Definitions definitions, FaultCollector mistakes) {
    for (Element input : text.root.all("inputData")) {
      String name = input.get("name");
      if (input.first("variable").isEmpty()) {
        definitions.getDrgElement().removeIf(each -> input.get("id").equals(each.getId()));
        decisions(definitions)
            .forEach(
                decision ->
                    decision
                        .getInformationRequirement()
                        .removeIf(
                            each ->
                                each.getRequiredInput() != null
                                    && each.getRequiredInput()
                                        .getHref()
                                        .endsWith("#" + input.get("id"))));
      } else if (!isInput.test(name)) {
        mistakes.add(
            text.fault(
                input,
                "nothing gives the input %s. Name it after an attribute, a constant or a reference table.%s"
                    .formatted(Spelling.quote(name), Spelling.suggest(name, readable))));
      }
    }
  }

  private void complete(Definitions definitions, Element written) {
    org.kie.dmn.model.api.Decision decision =
        decisions(definitions)
            .filter(each -> written.get("id").equals(each.getId()))
            .findFirst()
            .orElseThrow(() -> new RuleException(text.fault(written, "a decision needs an id.")));
    if (decision.getVariable() == null) {
      decision.setVariable(variable(decision, decision.getName()));
    }
    decision.getVariable().setName(decision.getName());
    decision.getInformationRequirement().removeIf(each -> each.getRequiredDecision() != null);
    if (decision.getExpression() instanceof org.kie.dmn.model.api.DecisionTable table) {
      for (int column = 0; column < table.getInput().size(); column++) {
        InputClause input = table.getInput().get(column);
        if (isDate(input.getInputExpression().getText())) {
          input.getInputExpression().setTypeRef(null);
          for (DecisionRule row : table.getRule()) {
            row.getInputEntry().stream()
                .skip(column)
                .limit(1)
                .forEach(cell -> cell.setText(asDates(StringUtils.defaultString(cell.getText()))));
          }
        }
      }
      // An empty cell takes any value, or gives none.
      for (DecisionRule row : table.getRule()) {
        row.getInputEntry()
            .forEach(cell -> cell.setText(StringUtils.defaultIfBlank(cell.getText(), "-")));
        row.getOutputEntry()
            .forEach(cell -> cell.setText(StringUtils.defaultIfBlank(cell.getText(), "null")));
      }
    }
    for (String name :
        Stream.concat(readable.stream(), text.aliases(written).keySet().stream())
            .distinct()
            .toList()) {
      if (ModelText.names(written, name)) {
        DRGElement source =
            definitions.getDrgElement().stream()
                .filter(each -> name.equals(each.getName()))
                .findFirst()
                .orElseGet(() -> input(definitions, name));
        if (source instanceof InputData
            && decision.getInformationRequirement().stream()
                .noneMatch(
                    each ->
                        each.getRequiredInput() != null
                            && each.getRequiredInput().getHref().endsWith("#" + source.getId()))) {
          require(decision, source);
        }
      }
    }
  }

  private boolean isDate(@Nullable String input) {
    String name =
        StringUtils.defaultString(input).strip().replaceFirst("^(problem|solution)\\.", "");
    return name.equals("decisionDate")
        || text.vocabulary
            .find(name)
            .filter(each -> each.type().name() == TypeName.DATE)
            .isPresent();
  }

  private static DRGElement input(Definitions definitions, String name) {
    InputData input = new TInputData();
    input.setId("precedent-input-" + name);
    input.setName(name);
    input.setVariable(variable(input, name));
    input.setParent(definitions);
    definitions.getDrgElement().add(input);
    return input;
  }

  private static void require(org.kie.dmn.model.api.Decision decision, DRGElement input) {
    InformationRequirement requirement = new TInformationRequirement();
    DMNElementReference reference = new TDMNElementReference();
    reference.setHref("#" + input.getId());
    reference.setParent(requirement);
    requirement.setRequiredInput(reference);
    requirement.setParent(decision);
    decision.getInformationRequirement().add(requirement);
  }

  private static InformationItem variable(DMNElement owner, String name) {
    InformationItem variable = new TInformationItem();
    variable.setName(name);
    variable.setParent(owner);
    return variable;
  }

  private static Stream<org.kie.dmn.model.api.Decision> decisions(Definitions definitions) {
    return definitions.getDrgElement().stream()
        .filter(org.kie.dmn.model.api.Decision.class::isInstance)
        .map(org.kie.dmn.model.api.Decision.class::cast);
  }
}
