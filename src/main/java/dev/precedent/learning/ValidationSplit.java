package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.evaluation.Folds;
import dev.precedent.evaluation.Relatives;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.ProximityModels;
import dev.precedent.retrieval.Query;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.statistics.neural.Embedding;
import dev.precedent.statistics.neural.Trend;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One split of the cases: designs are made from some, and tried on those that are held out. */
final class ValidationSplit {
  private static final int FOLDS = 5;

  /** More held-out cases than this would change no choice. */
  private static final int ENOUGH = 2_500;

  final int number;
  final List<Case> seen;
  final List<Case> held;
  private final Examples known;
  private final Examples all;
  private final Map<Design.Kind, List<Hearing>> hearings = new EnumMap<>(Design.Kind.class);
  private final Map<Design.Kind, Design> designs = new EnumMap<>(Design.Kind.class);
  private final Map<Design.Kind, NeuralDesigner> networks = new EnumMap<>(Design.Kind.class);

  private ValidationSplit(int number, Examples all, Examples known, List<Case> held) {
    this.number = number;
    this.all = all;
    this.known = known;
    this.held = held;
    seen = known.cases;
    designs.put(Design.Kind.AUTHORED, Design.AUTHORED);
  }

  /** The same held-out cases, with half of the families to learn from. */
  ValidationSplit halved(long seed) {
    List<Integer> families =
        new ArrayList<>(IntStream.of(known.families).distinct().boxed().toList());
    Collections.shuffle(families, new Random(seed + number));
    Set<Integer> kept = Set.copyOf(families.subList(0, (families.size() + 1) / 2));
    return new ValidationSplit(
        number,
        all,
        known.only(
            IntStream.range(0, known.size())
                .filter(i -> kept.contains(known.families[i]))
                .toArray()),
        held);
  }

  /**
   * Five rounds that hold out each case once; with many cases or few families, fewer and two at
   * least.
   */
  static List<ValidationSplit> split(Examples all, LearnOptions options) {
    int count = Math.max(FOLDS, all.size() / ENOUGH);
    int[] folds =
        Relatives.folds(
            options.group().isEmpty()
                ? Folds.of(count, options.seed())
                : Folds.byGroup(options.group(), count),
            all.cases,
            all.domain);
    int[] filled = IntStream.of(folds).distinct().sorted().toArray();
    if (filled.length < count && !options.group().isEmpty()) {
      throw new InputException(
          "learning by group needs "
              + count
              + " different values of "
              + options.group()
              + " or more.");
    }
    int needed = (int) Math.ceil((double) ENOUGH * count / all.size());
    return IntStream.of(filled)
        .limit(Math.max(2, Math.min(FOLDS, needed)))
        .mapToObj(
            fold ->
                new ValidationSplit(
                    fold,
                    all,
                    all.only(
                        IntStream.range(0, folds.length).filter(i -> folds[i] != fold).toArray()),
                    IntStream.range(0, folds.length)
                        .filter(i -> folds[i] == fold)
                        .mapToObj(all.cases::get)
                        .toList()))
        .toList();
  }

  /**
   * Makes some designs, and finds the shortlists of the held-out cases.
   *
   * @param smoothnesses those of the embeddings to try
   */
  void play(
      Knowledge knowledge,
      List<Design.Kind> kinds,
      List<Integer> smoothnesses,
      Effort effort,
      long seed) {
    Designer designer = new Designer(knowledge, known, seed, effort);
    for (Design.Kind kind : kinds) {
      designs.put(kind, designer.design(kind));
      networks.put(kind, designer.neural(kind));
      hearings.put(
          kind,
          hear(
              kind,
              smoothnesses,
              held,
              Math.max(VoteSearch.MOST_PRECEDENTS, all.domain.k()),
              any -> Filter.NONE));
    }
  }

  /** The shortlists of some held-out cases, each among the cases that are older than itself. */
  List<Hearing> hearInTimeOrder(RetrievalSetting setting, List<Case> some) {
    Map<String, Long> revisions = seen.stream().collect(Collectors.toMap(Case::id, Case::dated));
    return hear(
            setting.kind(),
            setting.usesEmbedding() ? List.of(setting.smoothness()) : List.of(),
            some,
            Shortlist.SIZE,
            asked -> new Filter(0, null, id -> revisions.getOrDefault(id, 0L) >= asked.dated()))
        .stream()
        .filter(each -> each.listed.length > 0)
        .toList();
  }

  private List<Hearing> hear(
      Design.Kind kind,
      List<Integer> smoothnesses,
      List<Case> some,
      int k,
      Function<Case, Filter> visible) {
    Map<String, Integer> places = all.places();
    Domain domain = design(kind).applyTo(all.domain);
    CaseBase base = CaseBase.of(domain.vocabulary(), domain.similarity(), seen);
    Map<Integer, Embedding> embeddings = new HashMap<>();
    smoothnesses.forEach(
        each -> neural(kind).embedding(each).ifPresent(found -> embeddings.put(each, found)));
    List<Trend> trends = neural(kind).trends();
    int listed = embeddings.isEmpty() ? k : Math.max(k, Shortlist.SIZE);
    ProximityModels forest = new ProximityModels(design(kind).forest(), Optional.empty());
    return some.parallelStream()
        .map(
            each ->
                new Hearing(
                    each,
                    new Shortlist(
                        base,
                        new Query(each.problem(), listed, domain.similarity(), visible.apply(each)),
                        forest),
                    k,
                    embeddings,
                    trends,
                    all,
                    places))
        .toList();
  }

  NeuralDesigner neural(Design.Kind kind) {
    return requireNonNull(networks.get(kind));
  }

  Design design(Design.Kind kind) {
    return requireNonNull(designs.get(kind));
  }

  List<Hearing> hearings(Design.Kind kind) {
    return requireNonNull(hearings.get(kind));
  }
}
