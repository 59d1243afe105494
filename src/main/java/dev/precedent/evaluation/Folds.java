package dev.precedent.evaluation;

import dev.precedent.formats.Source;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Spelling;
import dev.precedent.model.Vocabulary;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** How cases are held out: each is answered from the cases of the other folds. */
public final class Folds {
  private static final long SEED = 42;

  private final String description;
  private final BiFunction<List<Case>, Vocabulary, int[]> assignment;

  private Folds(String description, BiFunction<List<Case>, Vocabulary, int[]> assignment) {
    this.description = description;
    this.assignment = assignment;
  }

  /** So many folds, each with its part of every solution, always drawn the same way. */
  public static Folds of(int count) {
    if (count < 2) {
      throw new InputException("there must be 2 folds or more, not " + count + ".");
    }
    return new Folds(count + " folds", (cases, vocabulary) -> stratified(cases, vocabulary, count));
  }

  /** Each case in a fold of its own. */
  public static Folds leaveOneOut() {
    return new Folds(
        "leave one out", (cases, vocabulary) -> IntStream.range(0, cases.size()).toArray());
  }

  /** The folds in a file, which has one whole number for each case, in the order of import. */
  public static Folds read(Path file) {
    Source source = Source.of(file);
    IntStream.Builder numbers = IntStream.builder();
    try (BufferedReader reader = source.reader()) {
      int number = 0;
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        number++;
        String text = Numbers.canonical(Spelling.clean(line));
        if (text.matches("\\d{1,9}")) {
          numbers.add(Integer.parseInt(text));
        } else if (!text.isEmpty() && !(number == 1 && Character.isLetter(text.charAt(0)))) {
          throw new InputException(
              source.name()
                  + ":"
                  + number
                  + ": "
                  + Spelling.quote(text)
                  + " is not a fold number.");
        }
      }
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
    int[] folds = numbers.build().toArray();
    return new Folds(
        "the folds of " + source.name(),
        (cases, vocabulary) -> {
          if (folds.length != cases.size()) {
            throw new InputException(
                "%s has %s, but the domain has %s."
                    .formatted(
                        source.name(),
                        Spelling.count(folds.length, "fold number"),
                        Spelling.count(cases.size(), "case")));
          }
          return folds;
        });
  }

  int[] assign(List<Case> cases, Vocabulary vocabulary) {
    return assignment.apply(cases, vocabulary);
  }

  /** Shuffles, sorts by solution, and deals the cases out in turn. */
  private static int[] stratified(List<Case> cases, Vocabulary vocabulary, int count) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, cases.size()).boxed().toList());
    Collections.shuffle(order, new Random(SEED));
    List<String> labels =
        cases.stream().map(value -> Trial.label(value.solution(), vocabulary)).toList();
    String first = vocabulary.solution().get(0).name();
    order.sort(
        Comparator.comparing(labels::get)
            .thenComparingDouble(i -> cases.get(i).solution().number(first).orElse(0)));
    int[] folds = new int[cases.size()];
    for (int i = 0; i < folds.length; i++) {
      folds[order.get(i)] = i % count;
    }
    return folds;
  }

  @Override
  public String toString() {
    return description;
  }
}
