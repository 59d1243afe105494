package dev.precedent.rules.facts;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.words.Spelling;

/** What a rule asks for by inserting it. Java carries it out after the rules have fired. */
public sealed interface Action {
  /** Hands the answer to a person. */
  record Review(String reason) implements Action {
    public Review {
      requireNonNull(reason, "Review needs a reason");
    }

    @Override
    public String toString() {
      return "Review: " + reason;
    }
  }

  /** Gives no answer. It wins over {@link Ask} and {@link Review}. */
  record Abstain(String reason) implements Action {
    public Abstain {
      requireNonNull(reason, "Abstain needs a reason");
    }

    @Override
    public String toString() {
      return "Abstain: " + reason;
    }
  }

  /** Asks for one more attribute of the problem. It wins over {@link Review}. */
  record Ask(String attribute, String reason) implements Action {
    public Ask {
      requireNonNull(attribute, "Ask needs an attribute");
      requireNonNull(reason, "Ask needs a reason");
    }

    public Ask(String attribute) {
      this(attribute, "A rule needs to know " + attribute);
    }

    @Override
    public String toString() {
      return "Ask: " + attribute;
    }
  }

  /** Where a list has both items, the first must come before the second. */
  record MustPrecede(String first, String second) implements Action {
    public MustPrecede {
      requireNonNull(first, "MustPrecede needs two items");
      requireNonNull(second, "MustPrecede needs two items");
    }

    @Override
    public String toString() {
      return Spelling.quote(first) + " must precede " + Spelling.quote(second);
    }
  }

  /**
   * An answer with one item must have another.
   *
   * @param attribute the set or list that the other belongs in; empty for the one that has the item
   */
  record MustComeWith(String item, String other, String attribute) implements Action {
    public MustComeWith {
      requireNonNull(item, "MustComeWith needs two items");
      requireNonNull(other, "MustComeWith needs two items");
      requireNonNull(attribute);
    }

    public MustComeWith(String item, String other) {
      this(item, other, "");
    }

    @Override
    public String toString() {
      return Spelling.quote(item) + " must come with " + Spelling.quote(other);
    }
  }

  /** No answer may have both items. */
  record NeverTogether(String first, String second) implements Action {
    public NeverTogether {
      requireNonNull(first, "NeverTogether needs two items");
      requireNonNull(second, "NeverTogether needs two items");
    }

    @Override
    public String toString() {
      return Spelling.quote(first) + " never goes with " + Spelling.quote(second);
    }
  }

  /** Stores a confirmed outcome as a case. */
  record Retain() implements Action {
    @Override
    public String toString() {
      return "Retain";
    }
  }

  /** Runs maintenance on the cases around a confirmed outcome, once that is stored. */
  record Maintain() implements Action {
    @Override
    public String toString() {
      return "Maintain";
    }
  }

  /** Starts a renewal of the knowledge, once a confirmed outcome is stored. */
  record StartRenewal(String reason) implements Action {
    public StartRenewal {
      requireNonNull(reason, "StartRenewal needs a reason");
    }

    @Override
    public String toString() {
      return "StartRenewal: " + reason;
    }
  }

  /** Keeps a confirmed outcome out of the case base. It wins over {@link Retain}. */
  record Discard(String reason) implements Action {
    public Discard {
      requireNonNull(reason, "Discard needs a reason");
    }

    @Override
    public String toString() {
      return "Discard: " + reason;
    }
  }
}
