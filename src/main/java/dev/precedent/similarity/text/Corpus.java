package dev.precedent.similarity.text;

/** How common each term is among the texts of one attribute. */
public interface Corpus {
  /** No texts: every term weighs the same. */
  Corpus NONE =
      new Corpus() {
        @Override
        public int texts() {
          return 0;
        }

        @Override
        public long terms() {
          return 0;
        }

        @Override
        public int textsWith(int term) {
          return 0;
        }
      };

  int texts();

  /** The length of all texts together. */
  long terms();

  int textsWith(int term);

  default double rarity(int term) {
    return Terms.rarity(texts(), textsWith(term));
  }

  /** An earlier corpus, under which the norms of texts may already be known. */
  default Corpus basis() {
    return this;
  }

  /** No term's rarity is less than this part of its rarity under the basis. */
  default double drift() {
    return 1;
  }
}
