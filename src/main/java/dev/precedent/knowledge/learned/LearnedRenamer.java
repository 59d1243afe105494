package dev.precedent.knowledge.learned;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.yaml.DomainRenamer;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.words.Names;
import dev.precedent.statistics.bayes.Bif;
import dev.precedent.statistics.forest.Feature;
import dev.precedent.statistics.forest.ForestText;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carries what was learned over to another vocabulary. What cannot follow is left out. */
public final class LearnedRenamer {
  private final Knowledge old;
  private final Learned learned;
  private final Renaming renaming;

  private LearnedRenamer(Knowledge old, Learned learned, Renaming renaming) {
    this.old = old;
    this.learned = learned;
    this.renaming = renaming;
  }

  /**
   * The files that were measured, for the domain after a renaming. What is stale stays as it is.
   */
  public static Map<String, String> apply(Knowledge old, Renaming renaming, Domain after) {
    Map<String, String> files = new TreeMap<>(old.measuredFiles());
    old.learned()
        .ifPresent(
            learned -> {
              files.keySet().removeIf(path -> path.startsWith(Learned.FOLDER));
              files.putAll(new LearnedRenamer(old, learned, renaming).files(after));
            });
    old.find(CalibrationFile.FILE)
        .flatMap(text -> new FaultCollector().attempt(() -> CalibrationFile.parse(text)))
        .filter(
            file ->
                old.outline()
                    .since(file.outline())
                    .filter(drift -> drift.retuned().isEmpty())
                    .isPresent())
        .ifPresent(
            file -> {
              Calibration next =
                  keeps(old.authored(), renaming, after)
                      ? file.confidence().renamed(renaming)
                      : file.confidence().lapsed();
              files.put(
                  CalibrationFile.FILE,
                  new CalibrationFile(
                          file.format(),
                          next,
                          file.rules(),
                          old.outline(after).knownTo(file.outline(), renaming))
                      .text());
            });
    return files;
  }

  /** The knowledge with a {@code domain.yaml} that has more values or attributes. */
  public static Knowledge extended(Knowledge old, String yaml) {
    return old.declaring(yaml)
        .measuring(
            apply(old, new Renaming("", "", Map.of()), Domain.parse(yaml, old.authored().name())));
  }

  /** Whether the same cases are found and vote as before. */
  private static boolean keeps(Domain before, Renaming renaming, Domain after) {
    return (!renaming.name().isEmpty()
            || renaming.attribute().isEmpty()
            || before.similarity().importance(renaming.attribute()) == 0)
        && before.vocabulary().solution().size() == after.vocabulary().solution().size()
        && !renaming.merges(before.vocabulary().listed(renaming.attribute()));
  }

  private Map<String, String> files(Domain after) {
    Map<String, Tuning.Tuned> attributes = new LinkedHashMap<>();
    Set<String> lost = new HashSet<>();
    for (Map.Entry<String, Tuning.Tuned> entry : learned.similarity().attributes().entrySet()) {
      String name = entry.getKey();
      Formula formula =
          old.authored().vocabulary().find(name).isPresent()
              ? null
              : old.domain().vocabulary().require(name).formula();
      boolean orphaned =
          formula != null
              && ((renaming.name().isEmpty() && formula.inputs().contains(renaming.attribute()))
                  || after.vocabulary().find(name).isPresent());
      if (orphaned || name(name).isEmpty()) {
        lost.add(name);
      } else {
        attributes.put(name(name), rename(name, entry.getValue()));
      }
    }
    Tuning tuning = new Tuning(attributes, learned.similarity().minkowski());
    boolean removes =
        renaming.name().isEmpty() && old.domain().similarity().importance(renaming.attribute()) > 0;
    boolean losesRules =
        learned.rules() != null
            && (removes || namesValues(old.text(Learned.FOLDER + learned.rules())));
    NeuralFile neural =
        learned.neural() == null
            ? NeuralFile.NONE
            : NeuralFile.read(old.text(Learned.FOLDER + learned.neural()));
    NeuralFile renamed = neural.renamed(renaming);
    boolean whole =
        !removes
            && renamed.size() == neural.size()
            && !losesRules
            && lost.stream().allMatch(name -> old.domain().similarity().importance(name) == 0)
            && !renaming.merges(old.authored().vocabulary().listed(renaming.attribute()));
    Map<String, String> files = new TreeMap<>();
    String forest =
        old.policy()
            .proximities()
            .forest()
            .filter(
                trees ->
                    trees.features().stream()
                        .noneMatch(
                            each -> lost.contains(each.name()) || name(each.name()).isEmpty()))
            .map(
                trees ->
                    ForestText.write(
                        trees.describedAs(trees.features().stream().map(this::rename).toList())))
            .map(text -> Learned.add(files, "forest", "txt", text))
            .orElse(null);
    String rules =
        Optional.ofNullable(losesRules ? null : learned.rules())
            .map(file -> rules(old.text(Learned.FOLDER + file)))
            .map(text -> Learned.add(files, "adapt", "drl", text))
            .orElse(null);
    boolean oneForOne =
        !renaming.merges(old.authored().vocabulary().listed(renaming.attribute()))
            && (!renaming.name().isEmpty()
                || old.authored().modelled().stream()
                    .noneMatch(each -> each.name().equals(renaming.attribute())));
    String network =
        !oneForOne || learned.network() == null
            ? null
            : old.domain()
                .similarity()
                .network()
                .map(
                    used -> Learned.add(files, "network", "bif", Bif.write(used.renamed(renaming))))
                .orElse(null);
    String novelty =
        !oneForOne
            ? null
            : old.policy()
                .novelty()
                .map(model -> Learned.add(files, "novelty", "json", model.renamed(renaming)))
                .orElse(null);
    String topics =
        learned.topics() == null
            ? null
            : TopicFile.read(old.text(Learned.FOLDER + learned.topics()))
                .renamed(this::name)
                .addTo(files);
    Map<String, ItemModel> items = new TreeMap<>();
    learned.items().forEach((name, model) -> items.put(name(name), model.renamed(this::name)));
    items.remove("");
    Learned.Basis basis = learned.basis();
    files.put(
        Learned.FILE,
        new Learned(
                Learned.FORMAT,
                new Learned.Basis(
                    old.basis(after),
                    basis.rules(),
                    basis.revision(),
                    basis.feedback(),
                    basis.score(),
                    basis.quick(),
                    basis.erased(),
                    old.outline(after)
                        .knownTo(requireNonNullElse(basis.outline(), old.outline()), renaming)),
                tuning,
                learned.k(),
                learned.vote(),
                forest,
                rules,
                network,
                novelty,
                topics,
                renamed.addTo(files),
                items,
                Optional.ofNullable(learned.confidence())
                    .map(
                        each ->
                            whole
                                    && (learned.network() == null || network != null)
                                    && (learned.forest() == null || forest != null)
                                ? each.renamed(renaming)
                                : each.lapsed())
                    .orElse(null))
            .text());
    return files;
  }

  private Tuning.Tuned rename(String name, Tuning.Tuned tuned) {
    Tuning.Local measure = tuned.measure();
    if (measure != null && measure.table() != null && name.equals(renaming.attribute())) {
      Map<String, Map<String, Double>> table = new LinkedHashMap<>();
      values(measure.table()).forEach((query, row) -> table.put(query, values(row)));
      table.forEach((query, row) -> row.remove(query));
      measure = Tuning.Local.table(table);
    }
    Map<String, ProjectionAxis.Term> axis = null;
    if (tuned.axis() != null) {
      axis = new LinkedHashMap<>();
      for (Map.Entry<String, ProjectionAxis.Term> entry : tuned.axis().entrySet()) {
        ProjectionAxis.Term term = entry.getValue();
        axis.put(
            name(entry.getKey()),
            term.scores() != null && entry.getKey().equals(renaming.attribute())
                ? new ProjectionAxis.Term(term.size(), 0, 0, 0, 0, values(term.scores()))
                : term);
      }
    }
    String formula =
        tuned.formula() == null
            ? null
            : DomainRenamer.formula(tuned.formula(), old.authored().vocabulary(), renaming);
    return new Tuning.Tuned(tuned.weight(), measure, formula, axis, tuned.range());
  }

  private Feature rename(Feature feature) {
    if (!feature.name().equals(renaming.attribute())) {
      return feature;
    }
    return Feature.of(
        new Attribute(renaming.name(), feature.attribute().type()),
        renaming.places(List.copyOf(feature.codes().keySet())));
  }

  /** Whether a rule for items or categories has the attribute. Such a one cannot follow. */
  private boolean namesValues(String drl) {
    int start = drl.indexOf(Learned.VALUE_RULES);
    return start >= 0
        && !renaming.attribute().isEmpty()
        && drl.indexOf(renaming.attribute(), start) >= 0;
  }

  /** Rules for numbers name them in a few known places. */
  private String rules(String drl) {
    if (renaming.name().isEmpty()) {
      return drl;
    }
    String from = Pattern.quote(renaming.attribute());
    String to = Matcher.quoteReplacement(renaming.name());
    return drl.replaceAll(
            "(?<=\\$new_|\\$old_|problem\\.|solution\\.|@adapts\\( \"|: adapt |(?<!\\$s) : )"
                + from
                + "(?![\\p{L}\\d_.])",
            to)
        .replaceAll("(?<=\\s)" + from + "(?= (>|<=|!=|less) )", to)
        .replaceAll(
            "(?<=\\$s\\.[gs]et)"
                + Pattern.quote(Names.capitalized(renaming.attribute()))
                + "(?=\\()",
            Matcher.quoteReplacement(Names.capitalized(renaming.name())));
  }

  private <T> Map<String, T> values(Map<String, T> byValue) {
    Map<String, T> renamed = new LinkedHashMap<>();
    byValue.forEach(
        (value, kept) ->
            renamed.putIfAbsent(
                renaming.value(value), byValue.getOrDefault(renaming.value(value), kept)));
    return renamed;
  }

  private String name(String attribute) {
    return attribute.equals(renaming.attribute()) ? renaming.name() : attribute;
  }
}
