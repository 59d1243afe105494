package dev.precedent.bench;

import dev.precedent.Internals;
import dev.precedent.Reasoner;
import dev.precedent.Search;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Concept;
import dev.precedent.model.Precedent;
import dev.precedent.model.Values;
import dev.precedent.model.words.Texts;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.statistics.concepts.Hierarchy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Prints the tables of docs/diagnosis/statistics.md, for the parts whose names a pattern finds. */
public final class Patterns {
  private Patterns() {}

  public static void main(String[] args) throws IOException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    if (wanted.test("skeleton")) {
      Networks.skeleton();
    }
    if (wanted.test("query")) {
      Networks.queryTime();
    }
    if (wanted.test("matching")) {
      Networks.againstPlainMatching();
    }
    Unseen.areas(wanted);
    if (wanted.test("classes")) {
      Unseen.newClasses();
    }
    if (wanted.test("concepts")) {
      concepts();
    }
    if (wanted.test("growth")) {
      growth();
    }
    if (wanted.test("prototypes")) {
      prototypes();
    }
  }

  static void print(String format, Object... figures) {
    System.out.printf(Locale.ROOT, format + "%n", figures);
  }

  /** Each case has a revision of its own, so that the hierarchy takes them in the given order. */
  private static void concepts() throws IOException {
    for (String name : List.of("soybean", "dermatology")) {
      try (PublicSet set = new PublicSet(name)) {
        Domain domain = Internals.domain(set.reasoner);
        List<Case> cases = new ArrayList<>(set.cases());
        int parts = 3 * (int) cases.stream().map(Case::solution).distinct().count();
        List<String> purities = new ArrayList<>();
        for (int order = 0; order <= 5; order++) {
          CaseBase base =
              CaseBase.of(
                  domain.vocabulary(),
                  domain.similarity(),
                  IntStream.range(0, cases.size()).mapToObj(i -> cases.get(i).at(i)).toList());
          List<Concept> cut =
              new Hierarchy(domain.vocabulary(), domain.similarity()).cut(base, parts);
          purities.add(
              Texts.score(
                  cut.stream().mapToDouble(each -> each.purity() * each.cases()).sum()
                      / cases.size()));
          Collections.shuffle(cases, new Random(order));
        }
        Function<Search, List<Double>> best =
            search ->
                cases.stream()
                    .flatMap(
                        each ->
                            set
                                .reasoner
                                .retriever(search.top(10))
                                .retrieve(each.problem().known())
                                .stream())
                    .map(Precedent::similarity)
                    .toList();
        List<Double> exact = best.apply(Search.DEFAULT);
        List<Double> near = best.apply(Search.DEFAULT.approximately());
        print(
            "| %s | %d | file's order, then five random: %s | recall at 10: %.3f |",
            name,
            parts,
            purities,
            IntStream.range(0, exact.size())
                    .filter(i -> near.get(i) >= exact.get(i / 10 * 10 + 9))
                    .count()
                / (double) exact.size());
      }
    }
  }

  private static void growth() throws IOException {
    Networks.Sampled alarm = Networks.sample("alarm", 50_000, 0);
    for (int size : List.of(5_000, 5_000, 5_000, 50_000)) {
      CaseBase base =
          CaseBase.of(
              alarm.domain().vocabulary(),
              alarm.domain().similarity(),
              alarm.cases().subList(0, size));
      long start = System.nanoTime();
      new Hierarchy(base.vocabulary(), alarm.domain().similarity()).cut(base, 1);
      print("The concepts of %,d cases: %.2f s", size, (System.nanoTime() - start) / 1e9);
    }
  }

  /**
   * Two cases of each class stand for an expert's prototypes; folds 3 to 9 arrive, and the others
   * test.
   */
  private static void prototypes() throws IOException {
    for (String name : List.of("dermatology", "soybean", "wdbc")) {
      try (PublicSet set = new PublicSet(name)) {
        PublicSet.Split split = Unseen.split(set);
        List<Case> stream = new ArrayList<>(split.seen());
        Collections.shuffle(stream, new Random(1));
        Map<Values, Integer> taken = new HashMap<>();
        List<Case> first =
            stream.stream()
                .filter(each -> taken.merge(each.solution(), 1, Integer::sum) <= 2)
                .toList();
        stream.removeAll(first);
        ToDoubleFunction<Reasoner> accuracy =
            reasoner ->
                100.0
                    * split.held().stream()
                        .filter(
                            each ->
                                PublicSet.isRight(reasoner.dryRun(each.problem().known()), each))
                        .count()
                    / split.held().size();
        set.with(
            "maintain: {policy: prototypes}",
            first,
            reasoner -> {
              double before = accuracy.applyAsDouble(reasoner);
              stream.forEach(
                  each ->
                      reasoner.confirm(
                          reasoner.solve(each.problem().known()).id(), each.solution().known()));
              double after = accuracy.applyAsDouble(reasoner);
              reasoner.learn();
              print(
                  "| %s | %d | %.1f | %d | %d | %.1f | %.1f |",
                  name,
                  first.size(),
                  before,
                  stream.size(),
                  reasoner.cases().count(),
                  after,
                  accuracy.applyAsDouble(reasoner));
            });
      }
    }
  }
}
