package dev.precedent.workbench;

import dev.precedent.model.Role;
import dev.precedent.workbench.admin.AuditScreen;
import dev.precedent.workbench.admin.ConnectionsScreen;
import dev.precedent.workbench.admin.DataScreen;
import dev.precedent.workbench.admin.PeopleScreen;
import dev.precedent.workbench.knowledge.AttributeScreen;
import dev.precedent.workbench.knowledge.AttributesScreen;
import dev.precedent.workbench.knowledge.ProcessScreen;
import dev.precedent.workbench.knowledge.RulesScreen;
import dev.precedent.workbench.knowledge.SimilarityScreen;
import dev.precedent.workbench.knowledge.VersionsScreen;
import dev.precedent.workbench.uploads.NewDomainScreen;
import dev.precedent.workbench.uploads.UploadScreen;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One address of the workbench.
 *
 * @param call its method and its path below a domain's own, as in {@code GET /cases}
 * @param role the least that may use it
 * @param handler what it does; a GET changes nothing
 */
public record Screen(String call, Role role, Function<PageRequest, Reply> handler) {
  /** What every path begins with. */
  public static final String BASE = "/w/{domain}";

  public static final List<Screen> ALL =
      Stream.of(
              DiagnoseScreen.ALL,
              DecisionScreen.ALL,
              DecisionsScreen.ALL,
              InboxScreen.ALL,
              CasesScreen.ALL,
              CaseScreen.ALL,
              SubjectScreen.ALL,
              UploadScreen.ALL,
              NewDomainScreen.ALL,
              ProcessScreen.ALL,
              SimilarityScreen.ALL,
              RulesScreen.ALL,
              QualityScreen.ALL,
              MaintenanceScreen.ALL,
              PatternsScreen.ALL,
              NetworkScreen.ALL,
              MonitorScreen.ALL,
              RenewalScreen.ALL,
              BlindScreen.ALL,
              VersionsScreen.ALL,
              AttributesScreen.ALL,
              AttributeScreen.ALL,
              PeopleScreen.ALL,
              ConnectionsScreen.ALL,
              DataScreen.ALL,
              AuditScreen.ALL)
          .flatMap(List::stream)
          .toList();

  public String method() {
    return call.substring(0, call.indexOf(' '));
  }

  public String path() {
    return call.substring(call.indexOf(' ') + 1);
  }
}
