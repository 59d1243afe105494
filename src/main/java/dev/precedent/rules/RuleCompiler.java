package dev.precedent.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.RuleException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.drools.base.definitions.InternalKnowledgePackage;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.core.common.InternalWorkingMemory;
import org.drools.core.impl.KnowledgeBaseImpl;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.io.ByteArrayResource;
import org.drools.kiesession.rulebase.KnowledgeBaseFactory;
import org.kie.api.KieBase;
import org.kie.api.KieBaseConfiguration;
import org.kie.api.definition.rule.Rule;
import org.kie.api.io.Resource;
import org.kie.api.io.ResourceType;
import org.kie.internal.builder.CompositeKnowledgeBuilder;
import org.kie.internal.builder.DecisionTableConfiguration;
import org.kie.internal.builder.DecisionTableInputType;
import org.kie.internal.builder.KnowledgeBuilder;
import org.kie.internal.builder.KnowledgeBuilderConfiguration;
import org.kie.internal.builder.KnowledgeBuilderFactory;
import org.kie.internal.builder.ResultSeverity;
import org.kie.internal.builder.conf.KBuilderSeverityOption;
import org.kie.internal.conf.CompositeBaseConfiguration;
import org.kie.internal.conf.ConstraintJittingThresholdOption;

/** Compiles rule files with Drools' classic compiler, which knows the lines of its errors. */
final class RuleCompiler {
  private static final Pattern PACKAGE =
      Pattern.compile("^\\h*package\\h+[\\w.]+\\h*;?", Pattern.MULTILINE);

  private RuleCompiler() {}

  /**
   * Compiles the rules, and gives a base for each group that has any. In one base for all, a
   * condition of one group would be tested, and could throw, while another group runs.
   */
  static Map<String, KieBase> compile(Knowledge knowledge, List<String> paths, RuleFaults faults) {
    ClassLoader loader = RuleCompiler.class.getClassLoader();
    KnowledgeBuilderConfiguration compiling =
        KnowledgeBuilderFactory.newKnowledgeBuilderConfiguration(loader);
    // Otherwise a rule silently replaces one of the same name in another file.
    compiling.setProperty(
        KBuilderSeverityOption.PROPERTY_NAME + "duplicateRule", ResultSeverity.ERROR.name());
    KnowledgeBuilder builder = KnowledgeBuilderFactory.newKnowledgeBuilder(compiling);
    CompositeKnowledgeBuilder batch = builder.batch();
    batch.add(
        resource(Domain.FILE, FactModel.declarations(knowledge.authored().vocabulary())),
        ResourceType.DRL);
    paths.forEach(path -> add(batch, knowledge, path));
    try {
      batch.build();
    } catch (RuntimeException e) {
      throw new RuleException("rules: Drools could not compile them: " + e.getMessage(), e);
    }
    if (builder.hasErrors()) {
      throw faults.compileErrors(List.copyOf(builder.getErrors()));
    }
    KieBaseConfiguration running =
        RuleBaseFactory.newKnowledgeBaseConfiguration(null, compiling.getClassLoader());
    // Once compiled to bytecode, arithmetic on null turns from an error into false.
    running.setOption(ConstraintJittingThresholdOption.get(-1));
    List<InternalKnowledgePackage> packages =
        builder.getKnowledgePackages().stream().map(InternalKnowledgePackage.class::cast).toList();
    Map<String, KieBase> bases = new TreeMap<>();
    Stream<String> groups =
        packages.stream().flatMap(each -> each.getRules().stream()).map(RuleBase::groupOf);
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
              .filter(rule -> ((RuleImpl) rule).isQuery() || RuleBase.groupOf(rule).equals(group))
              .toList(),
          sessions);
    }
  }

  private static void add(CompositeKnowledgeBuilder batch, Knowledge knowledge, String path) {
    if (RuleFaults.isDrl(path)) {
      batch.add(resource(path, inOurPackage(knowledge.text(path))), ResourceType.DRL);
    } else {
      DecisionTableConfiguration table = KnowledgeBuilderFactory.newDecisionTableConfiguration();
      table.setInputType(
          path.toLowerCase(Locale.ROOT).endsWith(".csv")
              ? DecisionTableInputType.CSV
              : DecisionTableInputType.XLSX);
      batch.add(
          new ByteArrayResource(knowledge.content(path)).setSourcePath(path),
          ResourceType.DTABLE,
          table);
    }
  }

  private static Resource resource(String path, String drl) {
    return new ByteArrayResource(drl.getBytes(UTF_8), UTF_8.name()).setSourcePath(path);
  }

  /** Puts a file in the package of the facts, whichever it names, without moving any line. */
  private static String inOurPackage(String drl) {
    return "package " + FactModel.PACKAGE + "; " + PACKAGE.matcher(drl).replaceFirst("");
  }
}
