package dev.precedent.similarity.regions;

import static java.util.stream.Collectors.joining;

import dev.precedent.expression.Expression;
import dev.precedent.model.Case;
import dev.precedent.model.Hull;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Checks a case before it is stored, and gives one with constraints its hull. */
public final class CaseAdmission {
  private CaseAdmission() {}

  /**
   * The case as it is stored. An attribute that its constraints read, and that it leaves unknown,
   * becomes "any".
   *
   * @throws InputException if a constraint is not sound, or no point meets them all
   */
  public static Case admit(Case given, Vocabulary vocabulary) {
    List<Expression> parsed = parse(given, vocabulary);
    Case general = opened(given, vocabulary, parsed);
    return general.isConstrained()
        ? general.subjectTo(
            general.constraints().within(examine(general, vocabulary, parsed, true)))
        : general;
  }

  static List<Expression> parse(Case general, Vocabulary vocabulary) {
    List<String> texts = general.constraints().texts();
    if (texts.size() > Limits.CONSTRAINTS) {
      throw new InputException("a case may have " + Limits.CONSTRAINTS + " constraints at most.");
    }
    List<Expression> parsed = new ArrayList<>();
    for (String text : texts) {
      try {
        parsed.add(Expression.parse(text, new Type.Bool(), vocabulary::require));
      } catch (InputException e) {
        throw fault(
            general,
            parsed.size(),
            String.valueOf(e.getMessage())
                .replace(
                    "does not give a boolean.",
                    "at position 1: this is a number, and not a condition such as a + b <= 10."));
      }
    }
    return parsed;
  }

  /** The attributes that some constraints name, and all that the virtual ones among them read. */
  static List<String> reads(List<Expression> parsed, Vocabulary vocabulary) {
    Set<String> names = new TreeSet<>();
    Deque<String> pending = new ArrayDeque<>();
    parsed.forEach(each -> pending.addAll(each.inputs()));
    while (!pending.isEmpty()) {
      Attribute attribute = vocabulary.require(pending.remove());
      if (names.add(attribute.name()) && attribute.formula() != null) {
        pending.addAll(attribute.formula().inputs());
      }
    }
    return List.copyOf(names);
  }

  static Case opened(Case given, Vocabulary vocabulary, List<Expression> parsed) {
    List<String> reads = reads(parsed, vocabulary);
    given
        .solution()
        .known()
        .forEach(
            (name, value) -> {
              if (value.isRegion() && !reads.contains(name)) {
                throw new InputException(
                    name
                        + ": a solution needs a single value, not "
                        + Spelling.quote(value.toString())
                        + ", unless a constraint ties it."
                        + (given.isConstrained()
                            ? " None of these does: "
                                + Spelling.quote(given.constraints().toString())
                                + "."
                            : ""));
              }
            });
    Map<String, Value> open = new LinkedHashMap<>();
    reads.stream()
        .filter(name -> !vocabulary.require(name).isVirtual() && !given.get(name).isKnown())
        .forEach(name -> open.put(name, Value.ANY));
    if (open.isEmpty()) {
      return given;
    }
    Case edited = vocabulary.edit(given, open);
    return edited.with(
        edited.problem().only(vocabulary.given()).with(edited.problem().known()),
        edited.solution().only(vocabulary.solution()).with(edited.solution().known()));
  }

  /** Refuses what cannot be solved, and outlines the rest. */
  static Hull examine(
      Case general, Vocabulary vocabulary, List<Expression> parsed, boolean thorough) {
    Translator translator = new Translator(general, vocabulary, parsed);
    Shape shape = translator.shape();
    for (Translator.Divisor divisor : translator.divisors) {
      // Only a constraint that itself divides nothing, or is known to be safe, can keep it from 0.
      List<Condition> safe = new ArrayList<>(List.of(divisor.isZero()));
      IntStream.range(0, parsed.size())
          .filter(
              i ->
                  i < divisor.constraint()
                      || translator.divisors.stream().noneMatch(each -> each.constraint() == i))
          .forEach(i -> safe.add(shape.constraints.get(i)));
      if (Optimiser.anyPoint(shape.under(safe)).best().isPresent()) {
        throw fault(general, divisor.constraint(), divisor.fault());
      }
    }
    Optimiser search = Optimiser.anyPoint(shape);
    Point point =
        search
            .best()
            .orElseThrow(
                () ->
                    search.isSettled()
                        ? emptied(general, shape)
                        : new InputException(
                            "no point was found that meets all constraints. If there is one, narrow"
                                + " the case's intervals around it."));
    List<String> reads = reads(parsed, vocabulary);
    return new HullBuilder(shape, thorough)
        .hull(HullBuilder.stamp(general, vocabulary, reads), reads, point);
  }

  static InputException fault(Case general, int constraint, String message) {
    return new InputException(
        "constraint %d, %s, %s"
            .formatted(
                constraint + 1,
                Spelling.quote(general.constraints().texts().get(constraint)),
                message));
  }

  /** Blames the first constraint that leaves nothing of those before it. */
  private static InputException emptied(Case general, Shape shape) {
    int fine = 0;
    int empty = shape.constraints.size();
    while (empty - fine > 1) {
      int count = (fine + empty) / 2;
      boolean any =
          Optimiser.anyPoint(shape.under(shape.constraints.subList(0, count))).best().isPresent();
      fine = any ? count : fine;
      empty = any ? empty : count;
    }
    String limits =
        IntStream.of(shape.axes)
            .mapToObj(shape::axis)
            .map(axis -> axis.name() + " " + axis.between(axis.low(), axis.high()))
            .limit(6)
            .collect(joining(", "));
    return fault(
        general,
        fine,
        "at position 1: the region is empty. No point meets this"
            + (fine == 0 ? "" : " and the constraints before it")
            + (limits.isEmpty() ? " with the case's values." : ", within " + limits + "."));
  }
}
