package dev.precedent.rules.drools;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Fault;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.GroupPlace;
import dev.precedent.rules.dmn.DecisionModels;
import dev.precedent.rules.reference.ReferenceTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A domain's rules, checked and made ready for Drools' compiler. */
final class PreparedRules {
  final Knowledge knowledge;
  final Map<String, GroupPlace> places;
  final RuleSources sources;
  final List<ReferenceTable> tables;
  final FactCatalog catalog;
  final Constants constants;
  final RulesInForce inForce;
  final DecisionModels models;
  final LoopGuards guards;
  final TableLookups lookups;
  final boolean hasOwnTypes;

  /** Faults that would only echo the compiler's, if it finds any. */
  final List<Fault> ifCompiled;

  PreparedRules(
      Knowledge knowledge,
      List<String> paths,
      Map<String, GroupPlace> places,
      WhyNotTracer tracer,
      FaultCollector mistakes) {
    this.knowledge = knowledge;
    this.places = places;
    Domain domain = knowledge.authored();
    sources = new RuleSources(knowledge, paths, mistakes);
    tables = readTables(knowledge, sources, mistakes);
    catalog = new FactCatalog(domain.vocabulary(), tables);
    // Drools' compiler rewrites what its parser gave, so all that reads that comes first.
    PlacementLint placement = new PlacementLint(knowledge, sources, catalog, places);
    placement.checkHeads(mistakes);
    new ConstructLint(sources, catalog, mistakes).check();
    constants = new Constants(domain.rules().constants(), sources, catalog, mistakes);
    RuleLint.check(sources, catalog, constants.values(), placement, mistakes);
    OrderLint.check(sources, domain.vocabulary(), mistakes);
    OwnFactLint own = new OwnFactLint(sources, catalog, places);
    ifCompiled = own.check(mistakes);
    hasOwnTypes = own.hasDeclarations() || !tables.isEmpty();
    inForce = new RulesInForce(sources, mistakes);
    models = new DecisionModels(knowledge, places, tables, this::isRead, mistakes);
    tracer.prepare(sources).forEach(queries -> sources.add(queries, mistakes));
    guards = new LoopGuards(sources, catalog, domain.rules().timeLimit());
    lookups = new TableLookups(tables, sources, mistakes);
    sources.add(
        RuleFile.of(
            Domain.FILE,
            FactModel.declarations(domain.vocabulary(), tables) + constants.declarations(),
            true),
        mistakes);
  }

  /** Whether a rule or the process may read a model's decision. */
  private boolean isRead(String decision) {
    Pattern reading = Pattern.compile("DmnDecision\\s*\\((?![^()]*\\bname\\s*(==\\s*\"|in\\b))");
    return (sources.mention("DmnDecision")
            && sources.files().stream()
                .anyMatch(
                    each ->
                        !each.file().ours()
                            && (each.file().drl.contains('"' + decision + '"')
                                || reading.matcher(each.file().drl).find())))
        || Pattern.compile("decisions\\W{1,12}(quot;|get\\W+)?" + Pattern.quote(decision))
            .matcher(knowledge.text(Knowledge.PROCESS))
            .find();
  }

  /** Those that a rule or a model names. */
  private static List<ReferenceTable> readTables(
      Knowledge knowledge, RuleSources sources, FaultCollector mistakes) {
    Predicate<String> used =
        name ->
            sources.mention(name)
                || knowledge.allRulePaths().stream()
                    .filter(KnowledgeFiles::isModel)
                    .anyMatch(path -> CodeOutline.word(name).matcher(knowledge.text(path)).find());
    Set<String> taken =
        knowledge.tablePaths().isEmpty()
            ? Set.of()
            : new FactCatalog(knowledge.authored().vocabulary(), List.of()).names();
    Predicate<String> free = name -> !taken.contains(name) && Names.isUsable(name);
    List<String> names = knowledge.tablePaths().stream().map(ReferenceTable::nameOf).toList();
    for (String path : knowledge.tablePaths()) {
      String name = ReferenceTable.nameOf(path);
      if (!free.test(name)) {
        mistakes.add(
            Fault.of(
                path,
                "its rows would be the fact " + name + ", a name that is taken. Rename the file."));
      } else if (!used.test(name) && knowledge.authored().contexts().isEmpty()) {
        mistakes.warn(
            Fault.of(path, "no rule reads this table. Its rows are the fact " + name + "."));
      }
    }
    knowledge.authored().rules().columnTypes().keySet().stream()
        .filter(table -> !names.contains(ReferenceTable.nameOf(table)))
        .forEach(
            table ->
                mistakes.add(
                    Fault.of(
                        Domain.FILE,
                        "reference/ has no table "
                            + Spelling.quote(table)
                            + "."
                            + Spelling.suggest(table, names))));
    return ReferenceTable.read(knowledge, free.and(used), mistakes);
  }
}
