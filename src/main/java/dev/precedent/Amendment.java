package dev.precedent;

import dev.precedent.authoring.CheckReport;
import dev.precedent.authoring.CheckedKnowledge;
import dev.precedent.authoring.Impact;
import dev.precedent.authoring.ImpactAnalysis;
import dev.precedent.authoring.TestReport;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.workspace.Resources;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Map;

/** Edits of the published knowledge and its scenarios, to try and then to publish. */
public final class Amendment {
  private final Publisher publisher;
  private final Sources base;
  private final Map<String, byte[]> files;
  private final CheckedKnowledge checked;

  Amendment(Publisher publisher, Sources base, Map<String, byte[]> files) {
    this.publisher = publisher;
    this.base = base;
    this.files = files;
    String name = base.knowledge.authored().name();
    checked = Resources.withFiles(name, files, CheckedKnowledge::read);
    if (checked.knowledge().filter(sound -> !sound.authored().name().equals(name)).isPresent()) {
      checked
          .mistakes()
          .add(Fault.of(Domain.FILE, "the name of a domain that is being served cannot change."));
    }
  }

  /** The paths of the files that differ. */
  public List<String> changed() {
    return KnowledgeFiles.differing(base.files, files);
  }

  public CheckReport check() {
    return checked.report();
  }

  public TestReport test() {
    return checked.test(this::workspace);
  }

  /** What the edits do to so many of the latest decisions, and of the cases. */
  public Impact impact(int decisions, int cases) {
    return new ImpactAnalysis(workspace(Publisher.sound(checked)))
        .impact(new ImpactOptions(base.knowledge.version(), decisions, cases), Progress.NONE);
  }

  /** How a case would score against a problem. */
  public Compared compare(String id, Map<String, ?> problem) {
    return new Reasoner(workspace(Publisher.sound(checked)))
        .retriever(Search.DEFAULT)
        .compare(id, problem);
  }

  /** Refused if what was edited is no longer what is published. A repeat changes nothing. */
  public KnowledgeUse publish(String by) {
    return publisher.publish(
        checked,
        by,
        edits -> {
          if (KnowledgeFiles.differing(edits.served(), files).isEmpty()) {
            return;
          }
          Publisher.requirePublished(edits.tables(), base.knowledge.version());
          if (!KnowledgeFiles.differing(edits.served(), base.files).isEmpty()) {
            throw new InputException(
                InputException.Kind.CONFLICT, "a scenario was changed meanwhile.");
          }
          edits.note(files, by);
        });
  }

  private Workspace workspace(Knowledge knowledge) {
    return publisher.workspace().succeededBy(knowledge).as(Caller.NOBODY);
  }
}
