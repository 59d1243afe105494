package dev.precedent.retrieval;

import dev.precedent.similarity.text.Corpus;
import dev.precedent.similarity.text.Postings;
import dev.precedent.similarity.text.TermAnalyzer;
import dev.precedent.similarity.text.TermCounts;
import dev.precedent.similarity.text.Terms;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The texts of one snapshot in one column. A census counts the terms of all leaves. Later snapshots
 * count only the leaves that differ from it, until the weights have drifted too far.
 */
final class CaseTexts implements Corpus {
  /** Below this, the norms under the census bound the scores too loosely. */
  private static final double LEAST_DRIFT = 0.85;

  /** Once this part of the terms lies in other leaves, a new census costs little more. */
  private static final int CHANGED_PART = 8;

  private final Set<Postings> leaves;
  private final @Nullable CaseTexts census;

  /** Of all terms in a census; else the differences from it. */
  private final TermCounts counts = new TermCounts();

  private final int texts;
  private final long terms;
  private double drift = 1;

  private CaseTexts(Set<Postings> leaves, @Nullable CaseTexts census) {
    this.leaves = leaves;
    this.census = census;
    texts = leaves.stream().mapToInt(Postings::texts).sum();
    terms = leaves.stream().mapToLong(Postings::length).sum();
    Set<Postings> counted = census == null ? Set.of() : census.leaves;
    beyond(leaves, counted).forEach(leaf -> leaf.count(counts, 1));
    beyond(counted, leaves).forEach(leaf -> leaf.count(counts, -1));
    if (census != null) {
      // Where only the number of texts has changed, the commonest term loses the greatest part.
      drift = Math.min(1, Terms.rarity(texts, census.texts));
      counts.terms().forEach(term -> drift = Math.min(drift, rarity(term) / census.rarity(term)));
    }
  }

  static CaseTexts of(
      IndexNode root,
      Column column,
      TermAnalyzer analysis,
      Map<Map.Entry<Integer, TermAnalyzer>, CaseTexts> censuses) {
    Set<Postings> leaves = new HashSet<>();
    root.blocks(block -> leaves.add(block.postings(column, analysis)));
    Map.Entry<Integer, TermAnalyzer> key = Map.entry(column.index(), analysis);
    CaseTexts census = censuses.get(key);
    if (census != null
        && size(beyond(leaves, census.leaves)) + size(beyond(census.leaves, leaves))
            <= size(leaves.stream()) / CHANGED_PART) {
      CaseTexts later = new CaseTexts(leaves, census);
      if (later.drift >= LEAST_DRIFT) {
        return later;
      }
    }
    CaseTexts anew = new CaseTexts(leaves, null);
    censuses.put(key, anew);
    return anew;
  }

  @Override
  public int texts() {
    return texts;
  }

  @Override
  public long terms() {
    return terms;
  }

  @Override
  public int textsWith(int term) {
    return counts.get(term) + (census == null ? 0 : census.textsWith(term));
  }

  @Override
  public Corpus basis() {
    return census == null ? this : census;
  }

  @Override
  public double drift() {
    return drift;
  }

  private static Stream<Postings> beyond(Set<Postings> some, Set<Postings> others) {
    return some.stream().filter(leaf -> !others.contains(leaf));
  }

  private static long size(Stream<Postings> leaves) {
    return leaves.mapToLong(Postings::distinctTerms).sum();
  }
}
