package dev.precedent.testing;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Caller;
import dev.precedent.Cases;
import dev.precedent.ImportOptions;
import dev.precedent.Internals;
import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.learning.Learner;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Status;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A year's use of a domain, through the public API. It begins with a fifth of a file's cases. Each
 * month three quarters of the new ones are decided and confirmed, and the rest join a sheet that is
 * imported whole. People edit and retire cases, and the domain learns each quarter, and when it
 * says that it should.
 */
public final class Year {
  /** By quarter, how many problems were decided, skipped review, and were then wrong. */
  public final int[][] quarters = new int[4][3];

  /**
   * After corrections: how many nearby problems were asked, and got the corrected answer or a
   * review.
   */
  public final int[] nearby = new int[2];

  /** How many edits people made, and how many of them held at the end. */
  public final int[] edits = new int[2];

  private final double mistakes;

  /** With some part of the corrections wrong. Its figures add up over the years that it plays. */
  public Year(double mistakes) {
    this.mistakes = mistakes;
  }

  /** The part of a quarter's problems that did not skip review. */
  public double load(int quarter) {
    return 1 - (double) quarters[quarter][1] / quarters[quarter][0];
  }

  /** Among the answers that skipped review in some quarters, the part that was wrong. */
  public double error(int from, int to) {
    ToIntFunction<Integer> sum =
        column -> IntStream.range(from, to).map(quarter -> quarters[quarter][column]).sum();
    return (double) sum.applyAsInt(2) / Math.max(1, sum.applyAsInt(1));
  }

  /**
   * Plays one year on a CSV file. Its last column is the solution, unless the folder has a domain
   * already.
   */
  public Year play(Folder folder, Path file, long seed) throws IOException {
    List<String> lines = Files.readAllLines(file);
    boolean named = lines.get(0).startsWith("id,");
    String header = (named ? "" : "id,") + lines.get(0);
    List<String> rows =
        new ArrayList<>(
            IntStream.range(1, lines.size())
                .mapToObj(i -> (named ? "" : "r" + i + ",") + lines.get(i))
                .toList());
    Collections.shuffle(rows, new Random(seed));
    List<String> sheet = new ArrayList<>(List.of(header));
    sheet.addAll(rows.subList(0, rows.size() / 5));
    Path first = folder.file("cases.csv", String.join("\n", sheet));
    if (!Files.exists(folder.path().resolve(Domain.FILE))) {
      Reasoner.init(
          folder.path(), InitOptions.of(first, header.substring(header.lastIndexOf(',') + 1)));
      if (folder.use(made -> made.domain().vocabulary().categories().isEmpty())) {
        // Numbers have an error limit only if one is stated.
        folder.with(
            Domain.FILE,
            folder.text(Domain.FILE).replace("\nrevise:\n", "\nrevise:\n  maxError: 0.1\n"));
      }
    }
    try (Reasoner reasoner = Reasoner.open(folder.path(), "jdbc:sqlite::memory:")) {
      new Ward(reasoner, folder, sheet, seed).run(rows.subList(rows.size() / 5, rows.size()));
    }
    return this;
  }

  private final class Ward {
    private final Reasoner reasoner;
    private final Folder folder;
    private final List<String> sheet;
    private final Random random;
    private final Random slips;
    private final Map<String, Boolean> retiredOrNoted = new HashMap<>();
    private final List<Map<String, String>> solutions = new ArrayList<>();

    Ward(Reasoner reasoner, Folder folder, List<String> sheet, long seed) {
      this.reasoner = reasoner;
      this.folder = folder;
      this.sheet = sheet;
      random = new Random(seed);
      slips = new Random(seed);
      sheet.stream().skip(1).forEach(row -> solutions.add(part(row, true)));
    }

    void run(List<String> rows) {
      for (int month = 0; month < 12; month++) {
        if ((month % 3 == 0 || Internals.knowledge(reasoner).policy().renewal().isPresent())
            && reasoner.cases().count() >= Learner.LEAST_CASES) {
          reasoner.learn();
        }
        List<String> arrivals =
            rows.subList(month * rows.size() / 12, (month + 1) * rows.size() / 12);
        int decided = arrivals.size() * 3 / 4;
        for (int i = 0; i < decided; i++) {
          decide(arrivals.get(i), quarters[month / 3]);
        }
        edit();
        sheet.addAll(arrivals.subList(decided, arrivals.size()));
        if (month % 5 == 4) {
          addNewValue(month);
        }
        reasoner
            .cases()
            .importFile(
                folder.file("month.csv", String.join("\n", sheet)),
                ImportOptions.DEFAULT.extending().updating());
      }
      retiredOrNoted.forEach(
          (id, retired) -> {
            edits[0]++;
            edits[1] +=
                reasoner
                        .cases()
                        .find(id)
                        .map(each -> !retired && each.explanation().equals("Checked"))
                        .orElse(retired)
                    ? 1
                    : 0;
          });
    }

    private void decide(String row, int[] counts) {
      Map<String, String> truth = part(row, true);
      Map<String, String> problem = part(row, false);
      Decision decision = reasoner.solve(problem);
      boolean right = agrees(decision, truth);
      counts[0]++;
      counts[1] += decision.status() == Status.SOLVED ? 1 : 0;
      counts[2] += decision.status() == Status.SOLVED && !right ? 1 : 0;
      Map<String, String> told = !right && slips.nextDouble() < mistakes ? another(truth) : truth;
      Reasoner ready = reasoner.withNewClasses(decision.id(), told);
      Decision after =
          decision.status() == Status.NEEDS_REVIEW
              ? ready.reviews().correct(decision.id(), told, Note.NONE)
              : ready.confirm(decision.id(), told);
      if (after.holdsOutcome()) {
        ready.reviews().accept(decision.id(), Note.NONE);
      }
      for (int i = 0; i < 5 && !right && decision.solution() != null; i++) {
        Decision near = reasoner.dryRun(near(problem));
        nearby[0]++;
        nearby[1] += near.status() == Status.NEEDS_REVIEW || agrees(near, told) ? 1 : 0;
      }
    }

    private Map<String, String> another(Map<String, String> truth) {
      List<Map<String, String>> others =
          solutions.stream().filter(each -> !each.equals(truth)).toList();
      return others.get(slips.nextInt(others.size()));
    }

    /** Each number moves by up to 2% of itself. */
    private Map<String, Object> near(Map<String, String> problem) {
      Map<String, Object> moved = new HashMap<>(problem);
      problem.forEach(
          (name, cell) -> {
            if (vocabulary().require(name).isNumber() && !cell.isEmpty()) {
              moved.put(
                  name,
                  vocabulary()
                      .require(name)
                      .checks()
                      .limited(Double.parseDouble(cell) * random.nextDouble(0.98, 1.02)));
            }
          });
      return moved;
    }

    /** By the categories or, for a number alone, within the tolerance that the calibration has. */
    private boolean agrees(Decision decision, Map<String, String> truth) {
      Values answer = requireNonNullElse(decision.solution(), Values.NONE);
      if (!vocabulary().categories().isEmpty()) {
        return vocabulary().categories().stream()
            .allMatch(
                each ->
                    answer.get(each.name()).toString().equalsIgnoreCase(truth.get(each.column())));
      }
      Attribute number = vocabulary().solution().get(0);
      double tolerance =
          Internals.knowledge(reasoner)
              .policy()
              .calibration()
              .flatMap(each -> each.level(1))
              .orElseThrow()
              .margins()
              .get(number.name())
              .tolerance();
      return Math.abs(
              answer.number(number.name()).orElse(Double.NaN)
                  - Double.parseDouble(truth.get(number.column())))
          <= tolerance;
    }

    private void edit() {
      String id = sheet.get(1 + random.nextInt(sheet.size() - 1)).split(",", -1)[0];
      boolean retire = random.nextInt(3) == 0;
      if (retiredOrNoted.putIfAbsent(id, retire) == null) {
        Cases cases = reasoner.as(Caller.named("reviewer")).cases();
        var unused = retire ? cases.retire(id) : cases.edit(id, Map.of(), "Checked");
      }
    }

    /** The latest row gets a value that its first category never had. */
    private void addNewValue(int month) {
      List<String> header = cells(sheet.get(0));
      List<String> last = new ArrayList<>(cells(sheet.get(sheet.size() - 1)));
      vocabulary().given().stream()
          .filter(each -> each.type() instanceof Type.Category)
          .findFirst()
          .ifPresent(each -> last.set(header.indexOf(each.column()), "new" + month));
      sheet.set(sheet.size() - 1, String.join(",", last));
    }

    private Map<String, String> part(String row, boolean solution) {
      List<String> header = cells(sheet.get(0));
      List<String> cells = cells(row);
      return IntStream.range(0, header.size())
          .filter(
              i ->
                  vocabulary()
                      .find(header.get(i))
                      .filter(each -> vocabulary().inSolution(each) == solution)
                      .isPresent())
          .boxed()
          .collect(
              Collectors.toMap(header::get, cells::get, (first, second) -> first, TreeMap::new));
    }

    private Vocabulary vocabulary() {
      return reasoner.domain().vocabulary();
    }

    private static List<String> cells(String row) {
      return List.of(row.split(",", -1));
    }
  }
}
