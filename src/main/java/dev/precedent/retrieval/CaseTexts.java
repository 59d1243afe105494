package dev.precedent.retrieval;

import dev.precedent.similarity.text.Corpus;
import dev.precedent.similarity.text.TermAnalyzer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The texts of one snapshot in one column. It reads the leaves' indexes, which snapshots share. */
final class CaseTexts implements Corpus {
  private final List<Postings> leaves;
  private final int texts;
  private final long terms;

  /** Only terms that some case has, so that queries cannot make it grow. */
  private final Map<Integer, Integer> counted = new ConcurrentHashMap<>();

  CaseTexts(IndexNode root, Column column, TermAnalyzer analysis) {
    List<Block> blocks = new ArrayList<>();
    root.blocks(blocks::add);
    leaves = blocks.stream().map(block -> block.postings(column, analysis)).toList();
    texts = leaves.stream().mapToInt(leaf -> leaf.count).sum();
    terms = leaves.stream().mapToLong(leaf -> leaf.length).sum();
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
    Integer known = counted.get(term);
    if (known != null) {
      return known;
    }
    int count = leaves.stream().mapToInt(leaf -> leaf.textsWith(term)).sum();
    if (count > 0) {
      counted.put(term, count);
    }
    return count;
  }
}
