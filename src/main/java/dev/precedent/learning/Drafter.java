package dev.precedent.learning;

import dev.precedent.cycle.Cycle;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.knowledge.learned.NeuralFile;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Case;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Turns recipes into drafts, and those of one round into cycles that can be tried. */
final class Drafter {
  private final Cycle authored;
  private final Domain domain;
  private final Examples all;
  private final List<ValidationSplit> rounds;
  private final List<Preference> preferences;
  private final Effort effort;
  private final long seed;

  Drafter(
      Cycle authored,
      Examples all,
      List<ValidationSplit> rounds,
      List<Preference> preferences,
      Effort effort,
      long seed) {
    this.authored = authored;
    this.all = all;
    this.rounds = rounds;
    this.preferences = preferences;
    this.effort = effort;
    this.seed = seed;
    domain = all.domain;
  }

  Cycle cycle(Recipe recipe, ValidationSplit round) {
    List<ValidationSplit> others =
        rounds.stream().filter(other -> other.number != round.number).toList();
    Set<String> hidden = round.held.stream().map(Case::id).collect(Collectors.toSet());
    return authored.learning(
        draft(
                round.design(recipe.setting().kind()),
                () -> round.neural(recipe.setting().kind()),
                recipe,
                others,
                hidden)
            .files(basis(0, 0), null, Optional.empty()));
  }

  /** Neither the rules nor the feedback may rest on a hidden case. */
  LearnedDraft draft(
      Design design,
      Supplier<NeuralDesigner> networks,
      Recipe recipe,
      List<ValidationSplit> heard,
      Set<String> hidden) {
    Tuning tuning =
        Feedback.apply(
            design.tuning(),
            domain,
            preferences.stream()
                .filter(each -> recipe.follows() && !hidden.contains(each.decision()))
                .toList(),
            seed);
    return new LearnedDraft(
        recipe.setting().usesForest() ? design.with(tuning) : design.with(tuning).withoutForest(),
        recipe.setting(),
        recipe.setting().usesEmbedding() || recipe.setting().strength() > 0
            ? networks.get().file(recipe.setting())
            : NeuralFile.NONE,
        !recipe.adapts()
            ? List.of()
            : all.numbers.stream()
                .map(
                    number ->
                        Adaptation.induce(all, number, recipe.setting(), tuning, heard, hidden))
                .toList(),
        recipe.mends().isEmpty() ? List.of() : ValueRules.induce(all, recipe.mends(), hidden),
        recipe.items().apply(heard));
  }

  Learned.Basis basis(long revision, double score) {
    return new Learned.Basis(
        authored.knowledge().basis(),
        authored.knowledge().rulesFingerprint(),
        revision,
        preferences.size(),
        score,
        effort == Effort.QUICK,
        0,
        authored.knowledge().outline());
  }
}
