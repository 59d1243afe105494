package dev.precedent.decisions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Type;
import dev.precedent.model.Verdict;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Adds values to the vocabulary, which happens only when a person says so. */
public final class NewValues {
  private NewValues() {}

  /** The {@code domain.yaml} with one more value. */
  public static String adding(Knowledge knowledge, String name, String typed) {
    Domain domain = knowledge.authored();
    Attribute attribute = domain.vocabulary().require(name);
    String value = Spelling.clean(typed);
    Limits.requireLabel("a value", value);
    Symbols listed = attribute.type().listed().orElse(null);
    if (listed == null || attribute.type() instanceof Type.Ordinal || listed.names().isEmpty()) {
      throw new InputException(
          attribute.name()
              + " has no list to add to. Put a value of an ordinal in its place in "
              + Domain.FILE
              + ".");
    } else if (domain.files().isUnknown(value) || value.equals("*") || value.contains("|")) {
      throw new InputException(
          Spelling.quote(value) + " cannot be a value, since it means unknown, any or a choice.");
    } else if (listed.find(value).isPresent()) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          attribute.name()
              + " already has the value "
              + Spelling.quote(listed.find(value).orElseThrow().toString())
              + ".");
    }
    return DomainText.addValues(knowledge.text(Domain.FILE), attribute.name(), List.of(value));
  }

  /**
   * Adds the classes of a solution that are not listed, unless its verdict is sure to be refused.
   */
  public static void addClasses(
      Workspace workspace,
      String decision,
      Verdict verdict,
      Map<String, ?> solution,
      BiConsumer<String, String> add) {
    Workspace.Edition edition = workspace.general();
    Vocabulary vocabulary = edition.knowledge().authored().vocabulary();
    Map<String, Object> others = new HashMap<>(solution);
    others.keySet().removeIf(edition.inputs()::isEdit);
    Map<String, String> classes = new TreeMap<>();
    new HashMap<>(others)
        .forEach(
            (name, given) -> {
              Attribute attribute = vocabulary.require(name);
              String text =
                  given instanceof JsonNode json ? json.asText("") : Objects.toString(given, "");
              if (vocabulary.inSolution(attribute)
                  && attribute.type() instanceof Type.Category category
                  && !category.open()
                  && !edition.domain().files().isUnknown(Spelling.clean(text))
                  && category.symbols().find(Spelling.clean(text)).isEmpty()) {
                classes.put(attribute.name(), text);
                others.remove(name);
              }
            });
    var unused = edition.inputs().solution(others);
    if (!classes.isEmpty()) {
      workspace
          .store()
          .read(
              tables -> {
                Decision found = tables.decisions().require(decision);
                Verdicts.requireOpen(
                    tables, found, verdict, workspace.caller(), workspace.caller().name(), "");
                return found;
              });
    }
    classes.forEach(add);
  }
}
