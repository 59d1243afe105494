package dev.precedent.similarity.measures;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Numbers;
import dev.precedent.model.Pairing;
import dev.precedent.model.Value;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Scorer;
import dev.precedent.similarity.text.Corpus;
import dev.precedent.similarity.text.Meaning;
import dev.precedent.similarity.text.TermAnalyzer;
import dev.precedent.similarity.text.Terms;
import dev.precedent.similarity.text.TextQuery;
import dev.precedent.similarity.text.Topics;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * For free text: how much of its weighted terms a case shares, or how near it is in meaning.
 *
 * @param meaning the part of the score that goes by meaning, and not by terms
 * @param corpus the texts that say how rare a term is; a search puts in those of its cases
 * @param topics if they were learned, half of the score is how well these agree
 */
public record TextMeasure(
    TermAnalyzer analysis,
    TextQuery.Scoring scoring,
    double meaning,
    Corpus corpus,
    @Nullable Topics topics)
    implements Measure {
  /** The length of a run of letters, unless a measure says otherwise. */
  public static final int GRAMS = 3;

  private static final int PAIRS = 12;

  /** One that knows no case yet. */
  public TextMeasure(TermAnalyzer analysis, TextQuery.Scoring scoring, double meaning) {
    this(analysis, scoring, meaning, Corpus.NONE, null);
  }

  public TextMeasure among(Corpus texts) {
    return new TextMeasure(analysis, scoring, meaning, texts, topics);
  }

  public TextMeasure knowing(Topics learned) {
    return new TextMeasure(analysis, scoring, meaning, corpus, learned);
  }

  /** The whole score, given those by shared terms, by meaning and by topics. */
  public double whole(double shared, double closeness, double agreement) {
    double own = meaning == 0 ? shared : (1 - meaning) * shared + meaning * closeness;
    return topics == null ? own : (own + agreement) / 2;
  }

  /** What its topics make of a text; empty without any. */
  public double[] profile(Terms text) {
    return topics == null ? ArrayUtils.EMPTY_DOUBLE_ARRAY : topics.profile(text);
  }

  public TextQuery query(Value text) {
    return TextQuery.of(scoring, analysis.terms(text.toString()), corpus);
  }

  @Override
  public double score(Value query, Value stored) {
    return against(query).score(stored, 0);
  }

  /** It rounds, so that the score which a decision keeps gives the very same total again. */
  @Override
  public Scorer against(Value query) {
    TextQuery asked = query(query);
    double[] profile = profile(asked.terms());
    return (stored, floor) -> {
      Terms held = analysis.terms(stored.toString());
      return query.equals(stored)
          ? 1
          : Comparison.round(
              whole(
                  asked.score(held),
                  meaning == 0 ? 0 : asked.terms().closeness(held),
                  Topics.agreement(profile, profile(held))));
    };
  }

  /** The query's words that add most, each with the word of the case that it shares most with. */
  @Override
  public Optional<List<Pairing>> pairings(Value query, Value stored) {
    TextQuery asked = query(query);
    Terms held = analysis.terms(stored.toString());
    Map<Integer, Set<String>> holders = new HashMap<>();
    for (TermAnalyzer.Word word : analysis.words(stored.toString())) {
      word.terms()
          .forEach(
              term -> holders.computeIfAbsent(term, key -> new LinkedHashSet<>()).add(word.text()));
    }
    Map<String, Pairing> pairs = new LinkedHashMap<>();
    double part = topics == null ? 1 : 0.5;
    Consumer<Pairing> note =
        pair ->
            pairs.merge(
                Spelling.fold(pair.query()),
                pair,
                (first, again) ->
                    new Pairing(first.query(), first.stored(), first.score() + again.score()));
    for (TermAnalyzer.Word word : analysis.words(query.toString())) {
      Map<String, Double> partners = new LinkedHashMap<>();
      double added = 0;
      for (int term : word.terms().stream().filter(holders::containsKey).toList()) {
        int place = asked.terms().find(term);
        double gain =
            asked.gain(place, held.count(held.find(term)), held) / asked.terms().count(place);
        added += part * (1 - meaning) * gain;
        requireNonNull(holders.get(term))
            .forEach(partner -> partners.merge(partner, gain, Double::sum));
      }
      if (!partners.isEmpty() && meaning < 1) {
        note.accept(
            new Pairing(
                word.text(),
                Collections.max(partners.entrySet(), Map.Entry.comparingByValue()).getKey(),
                added));
      }
    }
    if (meaning > 0) {
      Meaning.pairings(
              query.toString(),
              stored.toString(),
              part * meaning * asked.terms().closeness(held),
              PAIRS)
          .forEach(note);
    }
    if (topics != null) {
      pairs.put(
          "", new Pairing("", "", part * Topics.agreement(profile(asked.terms()), profile(held))));
    }
    return Optional.of(
        pairs.values().stream()
            .map(
                pair ->
                    new Pairing(pair.query(), pair.stored(), Numbers.significant(pair.score(), 3)))
            .sorted(Comparator.comparingDouble(Pairing::score).reversed())
            .limit(PAIRS)
            .toList());
  }
}
