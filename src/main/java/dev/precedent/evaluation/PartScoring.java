package dev.precedent.evaluation;

import dev.precedent.model.Item;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.similarity.measures.CommonItems;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns trials into the figures of one set, list or text. */
public final class PartScoring {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  private PartScoring() {}

  /** Empty if no trial states it. */
  static Optional<Evaluation.PartResult> of(Attribute attribute, List<Trial> trials) {
    String name = attribute.name();
    List<Trial> stated = trials.stream().filter(each -> each.truth().get(name).isKnown()).toList();
    if (stated.isEmpty()) {
      return Optional.empty();
    }
    Value commonest =
        Collections.max(
                stated.stream()
                    .collect(
                        Collectors.groupingBy(
                            each -> each.truth().get(name),
                            LinkedHashMap::new,
                            Collectors.counting()))
                    .entrySet(),
                Map.Entry.comparingByValue())
            .getKey();
    Function<Function<Trial, Value>, List<CommonItems>> compared =
        answer ->
            stated.stream()
                .map(each -> compare(attribute, answer.apply(each), each.truth().get(name)))
                .toList();
    List<CommonItems> own = compared.apply(each -> each.guess().get(name));
    return Optional.of(
        new Evaluation.PartResult(
            name,
            stated.size(),
            mean(own, CommonItems::f1),
            mean(own, CommonItems::precision),
            mean(own, CommonItems::recall),
            mean(own, each -> each.f1() == 1 ? 1 : 0),
            mean(compared.apply(each -> each.nearest().get(name)), CommonItems::f1),
            mean(compared.apply(any -> commonest), CommonItems::f1)));
  }

  public static CommonItems compare(Attribute attribute, Value guess, Value truth) {
    return CommonItems.of(parts(guess), parts(truth), attribute.type().name() == TypeName.LIST);
  }

  private static List<String> parts(Value value) {
    return value instanceof Value.Items all
        ? all.items().stream().map(each -> Item.parse(each).name()).toList()
        : value.isKnown()
            ? WORD.matcher(value.toString().toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList()
            : List.of();
  }

  private static double mean(List<CommonItems> all, ToDoubleFunction<CommonItems> figure) {
    return all.stream().mapToDouble(figure).average().orElseThrow();
  }
}
