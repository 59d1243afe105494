package dev.precedent.server;

import dev.precedent.Found;
import dev.precedent.Service;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Page;
import dev.precedent.model.Precedent;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.access.Token;
import dev.precedent.model.explanation.Explanation;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.history.Subject;
import dev.precedent.renewal.BlindPair;
import dev.precedent.workbench.Download;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Notes the cases and decisions that a reply or a page shows, before it is sent. */
record ReadAudit(boolean enabled) {
  void note(Service service, Token reader, Object shown) {
    if (enabled) {
      Ids ids = new Ids(new LinkedHashSet<>(), new LinkedHashSet<>());
      ids.add(shown);
      service.events().noteReads(reader.name(), ids.decisions, ids.cases);
    }
  }

  private record Ids(Set<String> decisions, Set<String> cases) {
    void add(Object shown) {
      if (shown instanceof Decision decision) {
        decisions.add(decision.id());
        add(decision.precedents());
      } else if (shown instanceof DecisionSummary summary) {
        decisions.add(summary.id());
      } else if (shown instanceof Download.Shown exported) {
        decisions.addAll(exported.decisions());
      } else if (shown instanceof Case stored) {
        cases.add(stored.id());
      } else if (shown instanceof Precedent precedent) {
        cases.add(precedent.id());
      } else {
        parts(shown).forEach(this::add);
      }
    }

    private static Collection<?> parts(Object shown) {
      if (shown instanceof Page<?> page) {
        return page.items();
      } else if (shown instanceof Map<?, ?> map) {
        return map.values();
      } else if (shown instanceof WaitingReview review) {
        return List.of(review.decision());
      } else if (shown instanceof Explanation explanation) {
        return List.of(explanation.decision());
      } else if (shown instanceof CaseState state) {
        return List.of(state.value());
      } else if (shown instanceof BlindPair pair) {
        return List.of(pair.left(), pair.right());
      } else if (shown instanceof Found found) {
        return found.precedents();
      } else if (shown instanceof Subject subject) {
        return List.of(subject.cases(), subject.retired(), subject.decisions());
      }
      return shown instanceof Collection<?> items ? items : List.of();
    }
  }
}
