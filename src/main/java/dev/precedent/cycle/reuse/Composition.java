package dev.precedent.cycle.reuse;

import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.model.vocabulary.VoteGroups;
import java.util.List;
import java.util.Optional;

/** What the precedents make of one set, list or text of the solution. */
public sealed interface Composition permits ItemVote, TextVote {
  /** Below this chance, what was left out is no near miss. */
  double NEAR = 0.2;

  /** The most near misses that are told of. */
  int MOST_MISSES = 10;

  Value value();

  /** The mean likeness of the precedents' own values to it, by their shares. */
  double agreement();

  /**
   * From a half to 1 for the item that was the closest call; for a text, the support of its
   * meaning.
   */
  double sureness();

  /** The items on whose fields the precedents disagree, which no calibration has measured. */
  default List<String> conflicts() {
    return List.of();
  }

  /** Whether a precedent's adapted value counts as the same. */
  boolean agreesWith(Precedent precedent);

  /** What speaks for each item of a value, which rules may have made of this one. */
  List<ItemEvidence> evidence(Value settled);

  /** What such a value lacks, and nearly had or lost to a rule; the likeliest first. */
  List<ItemEvidence> nearMisses(Value settled);

  /** Empty if no precedent with a share has the attribute. */
  static Optional<Composition> of(Composite composite, List<Precedent> precedents, Domain domain) {
    List<Precedent> knowing = knowing(composite, precedents);
    return knowing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            composite.isText()
                ? new TextVote(composite, knowing, domain)
                : new ItemVote(new ItemTally(composite, knowing), domain));
  }

  /** Those that have the attribute and a share, with shares that sum to 1. */
  static List<Precedent> knowing(Composite composite, List<Precedent> precedents) {
    return VoteGroups.normalised(
        precedents.stream()
            .filter(
                each ->
                    VoteGroups.share(each) > 0
                        && VoteGroups.adapted(each).get(composite.name()) instanceof Value.Point)
            .toList());
  }
}
