package dev.precedent;

import dev.precedent.evaluation.Evaluation;
import dev.precedent.inference.Doubt;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Remedy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code init} inferred and measured.
 *
 * @param cases how many cases were stored
 * @param attributes what each column became
 * @param classes how often each class was found, among held-out cases
 * @param numbers the error of each number of the solution, measured the same way
 * @param reviewUncalibrated whether answers go to review because a class is mostly missed
 * @param review what the review threshold did to held-out answers; null if nothing was calibrated
 * @param notes what the user should know
 * @param remedies what to do if a guess in those is wrong
 * @param doubts the columns that could be read in another way
 */
public record InitResult(
    long cases,
    List<Column> attributes,
    List<Evaluation.ClassResult> classes,
    List<Evaluation.NumberResult> numbers,
    boolean reviewUncalibrated,
    LearnReport.@Nullable Review review,
    List<String> notes,
    List<Remedy> remedies,
    List<Doubt> doubts) {

  /**
   * What one column became.
   *
   * @param name the attribute's name
   * @param column its header in the file
   * @param type its type
   * @param values its range or its values, in words
   * @param solution whether it is part of the solution
   * @param subject whether it names the patient or the machine
   * @param leftOut why retrieval ignores it, or empty
   */
  public record Column(
      String name,
      String column,
      String type,
      String values,
      boolean solution,
      boolean subject,
      String leftOut) {}
}
