package dev.precedent.rules.facts;

import dev.precedent.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * What Java found out about a stored case or a group of problems, for the {@code maintain} rules.
 */
public sealed interface Finding {
  /** The case's id. */
  String id();

  /** It has the problem and the solution of an earlier case. */
  record Duplicate(@Override String id, String other) implements Finding {}

  /** A more general case with the same solution covers it. */
  record Subsumed(@Override String id, String other) implements Finding {}

  /**
   * It and another case with the same solution are each other's best match. A case has one twin at
   * most.
   *
   * @param similarity that of the two
   * @param margin by how much that is above either's similarity to any case with another solution
   * @param shared the part of the total weight in which they have the same point, or both nothing
   * @param measured whether they differ in a number, a date, a time, or a text or other content
   * @param attribute the only one in which they differ, if there is just one; else null
   * @param value for that attribute, the narrowest region that holds both
   */
  record NearTwin(
      @Override String id,
      String other,
      double similarity,
      double margin,
      double shared,
      boolean measured,
      @Nullable String attribute,
      @Nullable Value value)
      implements Finding {}

  /**
   * It covers a case with another solution.
   *
   * @param attribute one that can be narrowed to leave the other out, if there is any; else null
   * @param value what to narrow it to
   */
  record Conflict(
      @Override String id, String other, @Nullable String attribute, @Nullable Value value)
      implements Finding {}

  /**
   * Most of its nearest cases have another solution.
   *
   * @param neighbours how many cases those stand for
   * @param agreeing how many of them have its solution
   * @param helps whether it is among the two nearest of a case with its solution that is not
   *     outvoted
   * @param classRecall the part of its class that is not outvoted like this
   * @param confirmed whether a person confirmed or edited it
   */
  record NoisyCase(
      @Override String id,
      int neighbours,
      int agreeing,
      boolean helps,
      double classRecall,
      boolean confirmed)
      implements Finding {}

  /**
   * How it has served.
   *
   * @param uses how many decisions cited it
   * @param judged on how many problems it was tried whose outcome is known
   * @param hits on how many of those it was right
   * @param acceptable whether, as in IB3, its hit rate is clearly above its class's frequency
   * @param bad whether it is clearly below
   */
  record CaseUsage(
      @Override String id, int uses, int judged, int hits, boolean acceptable, boolean bad)
      implements Finding {}

  /**
   * The case nearest to it has its categories, and stands for more cases or came first.
   *
   * @param similarity that of the two
   * @param rival its similarity to the nearest case with other categories; 0 if there is none
   * @param arrival whether it is one confirmed outcome, and has taken in no other case
   */
  record NearestPrototype(
      @Override String id, String other, double similarity, double rival, boolean arrival)
      implements Finding {}

  /**
   * Novel problems that are like each other. The id is that of the decision in their middle.
   *
   * @param saving by how many nats a class of their own shortens the message
   * @param apart the values that set them apart, in words
   */
  record NovelProblems(@Override String id, int size, double saving, String apart)
      implements Finding {}

  /** The days since it was first stored, and how many current cases came after it. */
  record CaseAge(@Override String id, double days, long newer) implements Finding {}

  /**
   * What it adds to the others (Smyth and Keane 1995).
   *
   * @param category {@code pivotal}, {@code spanning}, {@code support} or {@code auxiliary}
   * @param coverage how many cases it solves, itself included
   * @param reachability how many solve it, itself included
   */
  record Competence(@Override String id, String category, int coverage, int reachability)
      implements Finding {}
}
