package dev.precedent.knowledge;

import dev.precedent.knowledge.learned.ItemModel;
import dev.precedent.knowledge.yaml.DomainParser;
import dev.precedent.knowledge.yaml.YamlFile;
import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.statistics.bayes.NetworkLearner;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What {@code domain.yaml} says.
 *
 * @param name the domain's name
 * @param vocabulary its attributes
 * @param similarity how cases are compared
 * @param k how many precedents an answer rests on
 * @param weighting how they share the vote
 * @param thresholds when to review, ask and abstain
 * @param budget how many wrong answers may go unreviewed
 * @param costs what it costs to ask, and to be wrong
 * @param composites the sets, lists and texts of the solution
 * @param contexts its layers for groups and individuals
 * @param upkeep which cases are kept
 * @param statistics what is modelled beside the cases
 * @param pins what learning leaves alone
 * @param files how its tables are written
 * @param deadline how long a review may wait before it is escalated
 * @param rules what it gives to the rules and the process
 * @param oversight how it is watched and renewed
 */
public record Domain(
    String name,
    Vocabulary vocabulary,
    Similarity similarity,
    int k,
    Weighting weighting,
    Thresholds thresholds,
    ErrorBudget budget,
    Costs costs,
    List<Composite> composites,
    List<Context> contexts,
    Upkeep upkeep,
    StatisticsSettings statistics,
    PinnedSettings pins,
    FileSettings files,
    Duration deadline,
    RuleSettings rules,
    Oversight oversight) {
  /** The file's name in a domain's folder. */
  public static final String FILE = "domain.yaml";

  /** The one format of that file. */
  public static final int FORMAT = 1;

  /** The number of precedents, unless the file sets another. */
  public static final int DEFAULT_K = 5;

  /** The context of a name, in any letter case. */
  public Context context(String wanted) {
    List<String> names = contexts.stream().map(Context::name).toList();
    return contexts.stream()
        .filter(context -> Spelling.fold(context.name()).equals(Spelling.fold(wanted)))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "no context "
                        + Spelling.quote(wanted)
                        + "."
                        + (names.isEmpty()
                            ? " Declare it under \"contexts\" in " + FILE + "."
                            : Spelling.suggest(wanted, names))));
  }

  /** This domain, retrieving with a network. */
  public Domain believing(CaseNetwork network) {
    return comparing(vocabulary, similarity.believing(network), k);
  }

  /**
   * The attributes that a learned network may have: those that count and are given, and the
   * solution.
   */
  public List<Attribute> modelled() {
    return Stream.concat(
            similarity.criteria().stream()
                .map(Criterion::attribute)
                .filter(each -> !each.isVirtual()),
            vocabulary.solution().stream())
        .filter(each -> each.type().isPlain() && !vocabulary.composites().contains(each))
        .toList();
  }

  /**
   * If the network is to be seeded: an edge from the solution to each attribute that weighs more
   * than the mean, or is among some telling ones.
   */
  public List<NetworkLearner.Edge> likelyEdges(Set<String> telling) {
    double mean = similarity.criteria().stream().mapToDouble(Criterion::weight).average().orElse(0);
    return similarity.criteria().stream()
        .filter(
            each ->
                statistics.seeded()
                    && (each.weight() > mean + 1e-9 || telling.contains(each.name())))
        .flatMap(
            each ->
                vocabulary.solution().stream()
                    .map(cause -> new NetworkLearner.Edge(cause.name(), each.name())))
        .toList();
  }

  /** This domain, retrieving in another way. */
  public Domain comparing(Vocabulary newVocabulary, Similarity newSimilarity, int newK) {
    return with(newVocabulary, newSimilarity, newK, composites);
  }

  /** This domain, with a model for each set, list and text of its solution. */
  public Domain composing(Function<Composite, ItemModel> models) {
    return with(
        vocabulary,
        similarity,
        k,
        composites.stream().map(each -> each.knowing(models.apply(each))).toList());
  }

  /** That of a name; empty for an attribute of another kind. */
  public Optional<Composite> composite(String attribute) {
    return composites.stream().filter(each -> each.name().equals(attribute)).findFirst();
  }

  private Domain with(
      Vocabulary newVocabulary, Similarity newSimilarity, int newK, List<Composite> newComposites) {
    return new Domain(
        name,
        newVocabulary,
        newSimilarity,
        newK,
        weighting,
        thresholds,
        budget,
        costs,
        newComposites,
        contexts,
        upkeep,
        statistics,
        pins,
        files,
        deadline,
        rules,
        oversight);
  }

  /** Reads the text of a {@code domain.yaml}; its faults are refused with their lines. */
  public static Domain parse(String yaml, String defaultName) {
    FaultCollector mistakes = new FaultCollector();
    Optional<Domain> domain = salvage(yaml, defaultName, mistakes);
    mistakes.refuse(InputException::new);
    return domain.orElseThrow();
  }

  /** Reads what is sound of a {@code domain.yaml}. */
  static Optional<Domain> salvage(String yaml, String defaultName, FaultCollector mistakes) {
    return new YamlFile(FILE, yaml).read(root -> DomainParser.parse(root, defaultName), mistakes);
  }
}
