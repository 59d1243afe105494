package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Fault;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.GroupPlace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.drools.drl.ast.descr.PatternDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.drl.ast.descr.TypeDeclarationDescr;

/** Finds the patterns on a fact of the authors' own that could never be there. */
final class OwnFactLint {
  private static final Pattern INSERT =
      Pattern.compile("(?<![\\w$])insert(?:Logical)?\\s*\\(\\s*(?:new\\s+([\\w.]+)\\s*\\()?");
  private static final Pattern OF_CASES =
      Pattern.compile("\\b(Problem|Solution|Precedent|StoredCase|EarlierCase)\\b");

  private final RuleSources sources;
  private final FactCatalog facts;
  private final Map<String, GroupPlace> places;
  private final Map<String, TypeDeclarationDescr> declared = new HashMap<>();
  private final Set<String> queries = new HashSet<>(Set.of("Object"));
  private final Map<String, Set<String>> makers = new HashMap<>();

  OwnFactLint(RuleSources sources, FactCatalog facts, Map<String, GroupPlace> places) {
    this.sources = sources;
    this.facts = facts;
    this.places = places;
    for (RuleSources.Parsed file : sources.files()) {
      file.descr().getTypeDeclarations().forEach(type -> declared.put(type.getTypeName(), type));
      file.descr().getRules().stream()
          .filter(RuleDescr::isQuery)
          .forEach(query -> queries.add(query.getName()));
    }
  }

  boolean hasDeclarations() {
    return !declared.isEmpty();
  }

  /** Gives the faults of patterns on a declared fact at once, and those of any other for later. */
  List<Fault> check(FaultCollector mistakes) {
    List<Fault> ifCompiled = new ArrayList<>();
    for (RuleText rule : sources.rules().values()) {
      GroupPlace place = places.get(rule.group());
      if (place != null && !rule.file().ours()) {
        for (PatternDescr pattern : RuleText.patternsOf(rule.descr().getLhs()).toList()) {
          String type = pattern.getObjectType().replaceFirst(".*\\.", "");
          if (pattern.getSource() == null
              && facts.find(type).isEmpty()
              && !queries.contains(type)) {
            objection(type, rule.group(), place)
                .map(
                    why ->
                        rule.fault(
                            Math.max(pattern.getStartCharacter(), rule.descr().getStartCharacter()),
                            type,
                            "matches " + type + why))
                .ifPresent(declared.containsKey(type) ? mistakes::add : ifCompiled::add);
          }
        }
      }
    }
    return ifCompiled;
  }

  private Optional<String> objection(String type, String group, GroupPlace place) {
    Set<String> groups = makers.computeIfAbsent(type, this::groupsInserting);
    if (groups.isEmpty()) {
      return Optional.of(
          ", which no rule inserts. Insert it in some rule or, if it is a table of data, save that"
              + " as "
              + KnowledgeFiles.REFERENCE
              + type
              + ".csv.");
    } else if (!groups.contains(group) && Collections.disjoint(groups, place.earlier())) {
      return Optional.of(
          ", which only rules in %s insert. Those never run before %s in one process."
              .formatted(
                  Spelling.list(groups.stream().map(Spelling::quote).toList()),
                  Spelling.quote(group)));
    }
    TypeDeclarationDescr declaration = declared.get(type);
    return declaration == null || !place.later() || groups.equals(Set.of(group))
        ? Optional.empty()
        : declaration.getFields().values().stream()
            .filter(field -> OF_CASES.matcher(field.getPattern().getObjectType()).find())
            .findFirst()
            .map(
                field ->
                    " after the answer is stored, but its field %s cannot be kept with a decision. Give it the id or the values that you need."
                        .formatted(field.getFieldName()));
  }

  /** A rule that inserts a variable may insert whatever its code names, or any class of Java's. */
  private Set<String> groupsInserting(String type) {
    Set<String> groups = new TreeSet<>();
    List<String> kinds =
        Stream.concat(
                Stream.of(type), declared.keySet().stream().filter(name -> isKindOf(name, type)))
            .toList();
    for (RuleText rule : sources.rules().values()) {
      for (MatchResult insert :
          rule.file().ours()
              ? List.<MatchResult>of()
              : INSERT.matcher(rule.deeds()).results().toList()) {
        String made = requireNonNullElse(insert.group(1), "").replaceFirst(".*\\.", "");
        boolean known = declared.containsKey(made) || facts.find(made).isPresent();
        if (kinds.contains(made)
            || (!known && !declared.containsKey(type))
            || (made.isEmpty()
                && kinds.stream()
                    .anyMatch(
                        kind -> CodeOutline.word(kind).matcher(sources.codeOf(rule)).find()))) {
          groups.add(rule.group());
        }
      }
    }
    return groups;
  }

  private boolean isKindOf(String name, String ancestor) {
    TypeDeclarationDescr type = declared.get(name);
    for (int depth = 0; type != null && depth < declared.size(); depth++) {
      if (ancestor.equals(type.getSuperTypeName())) {
        return true;
      }
      type = declared.get(String.valueOf(type.getSuperTypeName()));
    }
    return false;
  }
}
