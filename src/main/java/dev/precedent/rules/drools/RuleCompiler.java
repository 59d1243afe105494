package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Fault;
import dev.precedent.rules.FactCatalog;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.drools.base.definitions.InternalKnowledgePackage;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.core.common.InternalWorkingMemory;
import org.drools.core.impl.KnowledgeBaseImpl;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.io.DescrResource;
import org.drools.kiesession.rulebase.KnowledgeBaseFactory;
import org.drools.wiring.api.classloader.ProjectClassLoader;
import org.kie.api.KieBase;
import org.kie.api.KieBaseConfiguration;
import org.kie.api.definition.rule.Rule;
import org.kie.api.io.ResourceType;
import org.kie.internal.builder.CompositeKnowledgeBuilder;
import org.kie.internal.builder.KnowledgeBuilder;
import org.kie.internal.builder.KnowledgeBuilderFactory;
import org.kie.internal.conf.CompositeBaseConfiguration;
import org.kie.internal.conf.ConstraintJittingThresholdOption;

/**
 * Compiles parsed rule files with Drools' classic compiler, which knows the lines of its errors.
 */
final class RuleCompiler {
  private RuleCompiler() {}

  /**
   * Gives a base for each group that has any rule, or none if a rule is at fault. In one base for
   * all, a condition of one group would be tested, and could throw, while another group runs.
   */
  static Map<String, KieBase> compile(
      RuleSources sources, FactCatalog facts, RuleCache.Slot kept, FaultCollector mistakes) {
    ProjectClassLoader earlier = newLoader();
    Optional<List<InternalKnowledgePackage>> read = kept.read(sources, earlier);
    if (read.isPresent()) {
      return bases(read.get(), earlier);
    }
    ProjectClassLoader loader = newLoader();
    Optional<List<InternalKnowledgePackage>> built = build(sources, facts, loader, mistakes);
    built.ifPresent(packages -> kept.write(packages, sources, loader));
    return built.map(packages -> bases(packages, loader)).orElse(Map.of());
  }

  private static ProjectClassLoader newLoader() {
    return ProjectClassLoader.createProjectClassLoader(CachingClassLoader.LOADER);
  }

  private static Optional<List<InternalKnowledgePackage>> build(
      RuleSources sources, FactCatalog facts, ClassLoader loader, FaultCollector mistakes) {
    KnowledgeBuilder builder =
        KnowledgeBuilderFactory.newKnowledgeBuilder(
            KnowledgeBuilderFactory.newKnowledgeBuilderConfiguration(loader));
    CompositeKnowledgeBuilder batch = builder.batch();
    for (RuleSources.Parsed file : sources.files()) {
      batch.add(new DescrResource(file.descr()).setSourcePath(file.key()), ResourceType.DESCR);
    }
    try {
      batch.build();
    } catch (RuntimeException | StackOverflowError e) {
      if (mistakes.problems().isEmpty()) { // else it is most likely one of those
        mistakes.add(
            Fault.of(
                "rules",
                "Drools could not compile them: "
                    + CompileFaults.plain(requireNonNullElse(e.getCause(), e).toString())));
      }
      return Optional.empty();
    }
    if (builder.hasErrors()) {
      CompileFaults.report(builder.getErrors(), sources, facts, mistakes);
      if (mistakes.problems().isEmpty()) { // each was taken for the echo of another
        mistakes.add(Fault.of("rules", CompileFaults.plain(builder.getErrors().toString())));
      }
      return Optional.empty();
    }
    return Optional.of(
        builder.getKnowledgePackages().stream().map(InternalKnowledgePackage.class::cast).toList());
  }

  private static Map<String, KieBase> bases(
      List<InternalKnowledgePackage> packages, ClassLoader loader) {
    KieBaseConfiguration running = RuleBaseFactory.newKnowledgeBaseConfiguration(null, loader);
    // Once compiled to bytecode, arithmetic on null turns from an error into false.
    running.setOption(ConstraintJittingThresholdOption.get(-1));

    Indexing indexing = new Indexing();
    packages.forEach(
        each -> each.getRules().forEach(rule -> indexing.prepare(((RuleImpl) rule).getLhs())));
    Map<String, KieBase> bases = new TreeMap<>();
    Stream<String> groups =
        packages.stream().flatMap(each -> each.getRules().stream()).map(RuleCompiler::groupOf);
    // The fact types need a base even when there is no rule.
    Stream.concat(Stream.of(""), groups)
        .distinct()
        .forEach(
            group -> {
              GroupBase base = new GroupBase(group, (CompositeBaseConfiguration) running);
              base.kBaseInternal_addPackages(packages, List.of());
              bases.put(group, KnowledgeBaseFactory.newKnowledgeBase(base));
            });
    return bases;
  }

  /** Empty for an author's query, which every group may call. */
  private static String groupOf(Rule rule) {
    RuleImpl compiled = (RuleImpl) rule;
    return compiled.isQuery() ? ConditionProbes.baseOf(rule.getName()) : compiled.getAgendaGroup();
  }

  /** Knows every type, function and query, but matches only the rules of one group. */
  private static final class GroupBase extends KnowledgeBaseImpl {
    private final String group;

    GroupBase(String group, CompositeBaseConfiguration configuration) {
      super(group, configuration);
      this.group = group;
    }

    @Override
    public void kBaseInternal_addRules(
        Collection<? extends Rule> rules, Collection<InternalWorkingMemory> sessions) {
      super.kBaseInternal_addRules(
          rules.stream()
              .filter(rule -> groupOf(rule).isEmpty() || groupOf(rule).equals(group))
              .toList(),
          sessions);
    }
  }
}
