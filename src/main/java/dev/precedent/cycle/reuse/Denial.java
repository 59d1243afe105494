package dev.precedent.cycle.reuse;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.AttributeScore;
import dev.precedent.model.Pairing;
import dev.precedent.model.Precedent;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.similarity.text.Negation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds an answer that rests on texts which say the opposite of the problem's. No measure tells "no
 * leak" from "leak", since the two have nearly all in common.
 */
final class Denial {
  private Denial() {}

  /** Why a person should see it, if such precedents have over half of the winner's support. */
  static Optional<String> doubt(Vote vote, Domain domain) {
    Values answer = vote.solution();
    if (answer == null || !domain.similarity().readsTexts()) {
      return Optional.empty();
    }
    Vocabulary vocabulary = domain.vocabulary();
    List<Precedent> backers =
        vote.precedents().stream()
            .filter(
                each ->
                    vocabulary.classOf(VoteGroups.adapted(each)).equals(vocabulary.classOf(answer)))
            .toList();
    double all = backers.stream().mapToDouble(VoteGroups::share).sum();
    return vocabulary.given().stream()
        .filter(
            each ->
                each.type() instanceof Type.Prose prose
                    && prose.language().equals(Type.Prose.ENGLISH))
        .map(Attribute::name)
        .filter(
            name ->
                2
                        * backers.stream()
                            .filter(each -> isOpposite(each.attributes().get(name)))
                            .mapToDouble(VoteGroups::share)
                            .sum()
                    > all)
        .findFirst()
        .map(
            name ->
                "The precedents may say the opposite of "
                    + name
                    + ": one side denies what the other states");
  }

  /** Whether most of what the words score comes from pairs of which just one is denied. */
  private static boolean isOpposite(@Nullable AttributeScore score) {
    if (score == null || score.matches() == null) {
      return false;
    }
    Set<String> asked = Negation.denied(score.query().toString());
    Set<String> stored = Negation.denied(score.stored().toString());
    double balance = 0;
    for (Pairing pair :
        asked.isEmpty() && stored.isEmpty() ? List.<Pairing>of() : score.matches()) {
      if (!pair.query().isEmpty()
          && !Negation.denies(pair.query())
          && !Negation.denies(pair.stored())) {
        boolean differs =
            asked.contains(pair.query().toLowerCase(Locale.ROOT))
                != stored.contains(pair.stored().toLowerCase(Locale.ROOT));
        balance += differs ? pair.score() : -pair.score();
      }
    }
    return balance > 0;
  }
}
