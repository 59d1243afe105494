package dev.precedent.authoring;

import static java.util.Objects.requireNonNull;

import dev.precedent.Recorded;
import dev.precedent.decisions.DecisionReplayer;
import dev.precedent.decisions.StoredDecisions;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.rules.WrittenRule;
import dev.precedent.workspace.Workspace;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Turns a stored decision into a scenario file. */
public final class ScenarioRecorder {
  private static final int NAME_CHARS = 60;

  private final Workspace workspace;
  private final Path folder;

  public ScenarioRecorder(Workspace workspace, Path folder) {
    this.workspace = workspace;
    this.folder = folder;
  }

  public Recorded record(String id, String given, boolean ownCases) {
    Decision stored = new StoredDecisions(workspace).get(id);
    DecisionReplayer replays = new DecisionReplayer(workspace, stored);
    // A review has since changed the stored decision's status and solution.
    Decision first = replays.answerUnwatched();
    Decision decision = first.withOutcomes(stored.outcomes());
    List<Case> precedents = replays.retrieved();
    boolean own = ownCases && answersAlike(first, replays.answerFrom(precedents));
    Knowledge knowledge = workspace.general().knowledge();
    List<WrittenRule> rules = WrittenRule.all(knowledge.in(stored.context()));
    List<String> fired =
        first.rules().stream()
            .map(Firing::name)
            .distinct()
            .filter(
                name -> rules.stream().anyMatch(rule -> !rule.ours() && rule.name().equals(name)))
            .toList();
    String name = given.isBlank() ? "Decision " + stored.id() : given.strip();
    String text =
        ScenarioText.of(
            name,
            stored.id(),
            decision,
            own ? Optional.of(precedents) : Optional.empty(),
            workspace.store().read(tables -> tables.batches().translationFrom(stored.revision())),
            fired);
    String slug = name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]+", "-");
    slug = slug.substring(0, Math.min(slug.length(), NAME_CHARS)).replaceAll("^-|-$", "");
    String path = KnowledgeFiles.SCENARIOS + "/" + (slug.isEmpty() ? stored.id() : slug) + ".yaml";
    FaultCollector mistakes = new FaultCollector();
    List<Scenario> read = ScenarioFiles.read(path, text, knowledge.authored(), fired, mistakes);
    if (!mistakes.problems().isEmpty()) {
      throw new InputException(
          "decision "
              + stored.id()
              + " no longer fits domain.yaml: "
              + mistakes.problems().get(0).message());
    }
    TestReport.Result result = new ScenarioRunner(workspace).run(read.get(0));
    write(folder.resolve(path), text);
    return new Recorded(path, own, ScenarioText.correction(decision).isPresent(), result);
  }

  private static boolean answersAlike(Decision first, Decision second) {
    return first.status() == second.status()
        && Objects.equals(first.solution(), second.solution())
        && first.rules().equals(second.rules());
  }

  private static void write(Path file, String text) {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new InputException(e.getFile() + " exists. Give the scenario another name.", e);
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
  }
}
