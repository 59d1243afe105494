package dev.precedent;

import dev.precedent.model.Case;
import java.util.List;
import java.util.Map;

/**
 * Which cases to list. They come with the latest changed first, and then by id.
 *
 * @param words each must be part of the id, the explanation or a value that is not a number
 * @param values by attribute, a value, a range or a choice, spelt as on the command line
 * @param from the {@code next} or {@code previous} of another page; empty for the first
 * @param limit how many at most
 * @param retired whether it lists the retired cases, as they last were, and not the current ones
 */
public record CaseQuery(
    String words, Map<String, ?> values, String from, int limit, boolean retired) {
  /** One among the current cases. */
  public CaseQuery(String words, Map<String, ?> values, String from, int limit) {
    this(words, values, from, limit, false);
  }

  /**
   * One page of what it found.
   *
   * @param cases the page
   * @param before how many matches come before it
   * @param total how many cases match
   * @param previous where the page before begins; empty if there is none
   * @param next where the page after begins; empty if there is none
   */
  public record Found(List<Case> cases, long before, long total, String previous, String next) {}
}
