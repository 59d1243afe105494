package dev.precedent.inference;

import dev.precedent.formats.ReadOptions;
import dev.precedent.knowledge.FileSettings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code init} is told. Start from {@link #of}.
 *
 * @param file the file of cases
 * @param solutions the columns that hold the solution
 * @param id the column that names each case; null for one called id, if there is one
 * @param subject the column that names the patient or the machine; null to find out, empty for none
 * @param ignore columns to store but leave out of retrieval
 * @param categories columns to take as categories, exactly as written
 * @param types by column, a type as {@code init --as} takes it, such as number or text; {@code t*}
 *     stands for all columns from t0 or t1 on
 * @param unknown the texts that mean unknown
 * @param task whether the solution is a class or an amount; null to find out
 * @param read how to read the file
 * @param skipBadRows whether a domain is made of the good rows although others are refused
 */
public record InitOptions(
    Path file,
    List<String> solutions,
    @Nullable String id,
    @Nullable String subject,
    List<String> ignore,
    List<String> categories,
    Map<String, String> types,
    List<String> unknown,
    @Nullable Task task,
    ReadOptions read,
    boolean skipBadRows) {

  /** What a solution that is written in digits means. */
  public enum Task {
    /** A class, which precedents vote on. */
    CLASSIFY,
    /** An amount, which is averaged. */
    ESTIMATE
  }

  /** Infers everything but which columns are the solution. */
  public static InitOptions of(Path file, String... solutions) {
    return new InitOptions(
        file,
        List.of(solutions),
        null,
        null,
        List.of(),
        List.of(),
        Map.of(),
        FileSettings.DEFAULT.unknown(),
        null,
        ReadOptions.DEFAULT,
        false);
  }

  public InitOptions withId(String column) {
    return new InitOptions(
        file,
        solutions,
        column,
        subject,
        ignore,
        categories,
        types,
        unknown,
        task,
        read,
        skipBadRows);
  }

  /** Takes a column as the subject; with an empty name, none. */
  public InitOptions withSubject(String column) {
    return new InitOptions(
        file, solutions, id, column, ignore, categories, types, unknown, task, read, skipBadRows);
  }

  public InitOptions ignoring(String... columns) {
    return new InitOptions(
        file,
        solutions,
        id,
        subject,
        List.of(columns),
        categories,
        types,
        unknown,
        task,
        read,
        skipBadRows);
  }

  public InitOptions withCategories(String... columns) {
    return new InitOptions(
        file,
        solutions,
        id,
        subject,
        ignore,
        List.of(columns),
        types,
        unknown,
        task,
        read,
        skipBadRows);
  }

  /** Takes a column as one of those types. */
  public InitOptions withType(String column, String type) {
    Map<String, String> more = new LinkedHashMap<>(types);
    more.put(column, type);
    return new InitOptions(
        file, solutions, id, subject, ignore, categories, more, unknown, task, read, skipBadRows);
  }

  public InitOptions withUnknown(String... texts) {
    return new InitOptions(
        file,
        solutions,
        id,
        subject,
        ignore,
        categories,
        types,
        List.of(texts),
        task,
        read,
        skipBadRows);
  }

  public InitOptions withTask(Task newTask) {
    return new InitOptions(
        file,
        solutions,
        id,
        subject,
        ignore,
        categories,
        types,
        unknown,
        newTask,
        read,
        skipBadRows);
  }

  public InitOptions reading(ReadOptions newRead) {
    return new InitOptions(
        file,
        solutions,
        id,
        subject,
        ignore,
        categories,
        types,
        unknown,
        task,
        newRead,
        skipBadRows);
  }

  public InitOptions skippingBadRows() {
    return new InitOptions(
        file, solutions, id, subject, ignore, categories, types, unknown, task, read, true);
  }
}
