package dev.precedent.knowledge;

import dev.precedent.knowledge.learned.ItemModel;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.measures.CommonItems;
import dev.precedent.similarity.text.Wording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set, a list or a text of the solution, with how it is composed and judged.
 *
 * @param tolerance how far the likeness of two values may be below 1, if they are to count as the
 *     same
 * @param threshold the support from which an item is taken, if the author has set it
 * @param substitutes the attributes whose values are substituted, if the author has named them
 * @param model what was learned of it
 */
public record Composite(
    Attribute attribute,
    double tolerance,
    @Nullable Double threshold,
    @Nullable List<String> substitutes,
    ItemModel model) {
  /** Two texts seldom have the very same words. */
  private static final double TEXT_TOLERANCE = 0.3;

  public static List<Composite> parse(Yaml solution, Vocabulary vocabulary) {
    List<Composite> all = new ArrayList<>();
    solution
        .entries()
        .forEach(
            (name, entry) -> {
              Attribute attribute = vocabulary.require(name);
              boolean items = attribute.type() instanceof Type.Tags;
              if (!items && entry.find("threshold").isPresent()) {
                throw entry.fault("only a set or a list takes a threshold.");
              } else if (attribute.type().isComposite()) {
                all.add(
                    new Composite(
                        attribute,
                        entry
                            .find("tolerance")
                            .map(Yaml::fraction)
                            .orElse(items ? 0 : TEXT_TOLERANCE),
                        entry.find("threshold").map(given -> given.number(0.001, 1)).orElse(null),
                        entry
                            .find("substitute")
                            .map(given -> substitutes(given, vocabulary))
                            .orElse(null),
                        ItemModel.NONE));
              } else if (entry.find("substitute").isPresent()) {
                throw entry.fault("only a set, a list or a text takes substitute.");
              }
            });
    return List.copyOf(all);
  }

  /** Whether an attribute's values are names, which a solution could mention. */
  public static boolean isNaming(Attribute attribute) {
    return attribute.type() instanceof Type.Category || attribute.type() instanceof Type.ShortText;
  }

  public String name() {
    return attribute.name();
  }

  public boolean isText() {
    return !(attribute.type() instanceof Type.Tags);
  }

  public boolean isOrdered() {
    return attribute.type() instanceof Type.Tags tags && tags.isOrdered();
  }

  public Composite knowing(ItemModel learned) {
    return new Composite(attribute, tolerance, threshold, substitutes, learned);
  }

  /** Whether the problem's value of an attribute takes the place of a precedent's. */
  public boolean substitutes(Attribute other) {
    return substitutes == null
        ? isNaming(other) && !model.literal().contains(other.name())
        : substitutes.contains(other.name());
  }

  /**
   * What tells an item from others. Those of a closed list are all different, however they read.
   */
  public String key(Wording item) {
    return attribute.type() instanceof Type.Tags tags && !tags.member().open()
        ? item.item.name()
        : item.key;
  }

  /** The keys of a value's items, or its words. */
  public List<String> parts(Value value) {
    return value instanceof Value.Items all
        ? all.items().stream().map(each -> key(Wording.of(each))).toList()
        : value instanceof Value.Symbol text ? Wording.of(text.value()).words : List.of();
  }

  /** The F1 of two values' parts, which for lists must be in the same order. */
  public double likeness(Value first, Value second) {
    if (first.equals(second) || !(first instanceof Value.Point && second instanceof Value.Point)) {
      return first.equals(second) ? 1 : 0;
    }
    return isText()
        ? Wording.of(first.toString()).likeness(Wording.of(second.toString()))
        : CommonItems.of(parts(first), parts(second), isOrdered()).f1();
  }

  public boolean isSame(Value first, Value second) {
    return isWithinTolerance(likeness(first, second))
        && !(isText() && Wording.of(first.toString()).contradicts(Wording.of(second.toString())));
  }

  public boolean isWithinTolerance(double likeness) {
    return likeness >= 1 - tolerance - 1e-9;
  }

  private static List<String> substitutes(Yaml given, Vocabulary vocabulary) {
    if (!given.isList() && Spelling.truth(given.text()).isPresent()) {
      return given.truth()
          ? vocabulary.given().stream().filter(Composite::isNaming).map(Attribute::name).toList()
          : List.of();
    }
    List<String> names = new ArrayList<>();
    for (Yaml item : given.isList() ? given.items() : List.of(given)) {
      String text = item.text();
      Attribute named = item.at("substitute:", () -> vocabulary.require(text));
      if (vocabulary.inSolution(named) || !isNaming(named)) {
        throw item.fault("only a category or a string of the problem can be substituted.");
      }
      names.add(named.name());
    }
    return List.copyOf(names);
  }
}
