package dev.precedent.rules.drools;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import dev.precedent.model.process.KeptFact;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Assessment;
import dev.precedent.rules.facts.DmnDecision;
import dev.precedent.support.Lazy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Turns the facts that later rules read into JSON, to be stored with a decision, and back. */
public final class FactKeeper {
  private final RuleBase rules;
  private final Supplier<ObjectMapper> mapper = new Lazy<>(this::newMapper);
  private final Map<Class<?>, Boolean> readLater = new ConcurrentHashMap<>();

  FactKeeper(RuleBase rules) {
    this.rules = rules;
  }

  /** Whether a group that runs after a review, or on an outcome, can match a fact. */
  public boolean isReadLater(Object fact) {
    return readLater.computeIfAbsent(
        fact.getClass(),
        type ->
            type == DmnDecision.class
                || rules.places().entrySet().stream()
                    .anyMatch(
                        each ->
                            each.getValue().later()
                                && (rules.sees(each.getKey(), type)
                                    || (type == Assessment.class
                                        && rules.models().runIn(each.getKey())))));
  }

  /**
   * A fact as it is stored.
   *
   * @throws RuleException if it would not come back
   */
  public KeptFact keep(Object fact, String group) {
    try {
      KeptFact kept =
          new KeptFact(group, fact.getClass().getName(), mapper.get().writeValueAsString(fact));
      mapper.get().readValue(kept.json(), fact.getClass());
      return kept;
    } catch (JsonProcessingException e) {
      throw new RuleException(
          Fault.of(
              "rules",
              "a rule reads %s after the answer is stored, but it cannot be kept with a decision. Declare a fact with numbers, texts, dates and lists of those."
                  .formatted(fact.getClass().getSimpleName())));
    }
  }

  /** Empty if these rules have no such type, or none that the stored fields still fit. */
  public Optional<Object> restore(KeptFact kept) {
    try {
      Class<?> type = Class.forName(kept.type(), false, rules.problemClass().getClassLoader());
      return Action.class.isAssignableFrom(type)
              || type == DmnDecision.class
              || type == Assessment.class
              || rules.places().keySet().stream().anyMatch(group -> rules.sees(group, type))
          ? Optional.of(mapper.get().readValue(kept.json(), type))
          : Optional.empty();
    } catch (ClassNotFoundException | JsonProcessingException changedSince) {
      return Optional.empty();
    }
  }

  private ObjectMapper newMapper() {
    return JsonMapper.builder()
        .addModule(new JavaTimeModule())
        .typeFactory(
            TypeFactory.defaultInstance().withClassLoader(rules.problemClass().getClassLoader()))
        .activateDefaultTyping(
            BasicPolymorphicTypeValidator.builder()
                .allowIfSubType(
                    Pattern.compile(
                        "precedent\\.rules\\.(?!(Problem|Solution|Precedent|StoredCase|EarlierCase)$).*|java\\.(math|time)\\.\\w+"
                            + "|dev\\.precedent\\.rules\\.facts\\.ItemList"
                            + "|java\\.lang\\.(Long|Float|Short|Character)|java\\.util\\.(Date|[\\w$]*(List|Set|Map)\\w*)"))
                .build(),
            ObjectMapper.DefaultTyping.OBJECT_AND_NON_CONCRETE,
            JsonTypeInfo.As.WRAPPER_ARRAY)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .disable(
            SerializationFeature.FAIL_ON_EMPTY_BEANS,
            SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
        .build();
  }
}
