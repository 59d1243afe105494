package dev.precedent.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.knowledge.learned.CurrentCalibration;
import dev.precedent.knowledge.learned.DomainSummary;
import dev.precedent.knowledge.learned.Drift;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.knowledge.learned.LearnedKnowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.Remedy;
import dev.precedent.model.RuleException;
import dev.precedent.statistics.bayes.Bif;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.statistics.bayes.Network;
import dev.precedent.statistics.bayes.NetworkLearner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a domain's knowledge: {@code domain.yaml}, the rules, the process and what was
 * learned, as one context sees them. The built-in files that the domain does not replace are part
 * of it, so a version outlives an upgrade.
 */
public final class Knowledge {
  /** The name of the process file. */
  public static final String PROCESS = "cycle.bpmn";

  /** The name of the file of the maintenance process. */
  public static final String MAINTENANCE = "maintain.bpmn";

  /** The name of the file of the renewal process. */
  public static final String RENEWAL = "renew.bpmn";

  /** The name of the file of an expert's own network. */
  static final String NETWORK = "network.bif";

  /** A file that no folder has: it names the context, which so has versions of its own. */
  public static final String CONTEXT = "context";

  private final SortedMap<String, byte[]> files;
  private final String version;
  private final Domain authored;
  private final LearnedKnowledge taught;
  private final Optional<CaseNetwork> network;
  private final Context context;
  private final Policy policy;
  private final boolean stored;

  /** Knowledge from its files by path, all of them, as {@link #files} gave them. */
  public Knowledge(Map<String, byte[]> files, String defaultName) {
    this(files, Domain.parse(domainText(files), defaultName), false);
  }

  private Knowledge(Map<String, byte[]> files, Domain authored, boolean stored) {
    this.files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    this.authored = authored;
    this.stored = stored;
    version = Digest.of(files);
    network = find(NETWORK).map(this::bind);
    taught =
        LearnedKnowledge.read(
            authored,
            authored.statistics().bayes() == NetworkUse.ALWAYS
                ? network.map(authored::believing).orElse(authored)
                : authored,
            this::drift,
            this::find);
    context = files.containsKey(CONTEXT) ? authored.context(text(CONTEXT)) : Context.GENERAL;
    policy =
        new Policy(
            authored,
            taught,
            CurrentCalibration.read(taught, find(CalibrationFile.FILE), this::drift),
            context,
            rulesFingerprint());
  }

  /** A version that a store has kept. */
  public static Knowledge stored(Map<String, byte[]> files, String defaultName) {
    return new Knowledge(files, Domain.parse(domainText(files), defaultName), true);
  }

  /**
   * Whether it comes from a store. It then passed the checks of its own release, and runs as far as
   * it compiles: a review that waits under it cannot be given mended files.
   */
  public boolean isStored() {
    return stored;
  }

  /** The knowledge in a folder, as it is now. */
  public static Knowledge read(Path folder) {
    requireDomain(folder);
    return read(folder, KnowledgeFiles.bytes(folder.resolve(Domain.FILE)));
  }

  /** What is sound of the knowledge in a folder, to look for more faults in. */
  public static Optional<Knowledge> salvage(Path folder, FaultCollector mistakes) {
    requireDomain(folder);
    Map<String, byte[]> files = KnowledgeFiles.read(folder);
    MisplacedRuleFiles.find(folder, mistakes);
    Optional<Domain> domain = Domain.salvage(domainText(files), nameOf(folder), mistakes);
    domain.ifPresent(
        sound -> MisplacedRuleFiles.findOutsideContexts(files.keySet(), sound, mistakes));
    return domain.flatMap(sound -> mistakes.attempt(() -> new Knowledge(files, sound, false)));
  }

  /** Refuses a folder that holds no domain. */
  public static void requireDomain(Path folder) {
    if (!Files.exists(folder.resolve(Domain.FILE))) {
      throw new InputException(
              folder
                  + " is not a domain: "
                  + (Files.isDirectory(folder)
                      ? "it has no " + Domain.FILE
                      : "there is no such folder")
                  + ".")
          .advising(Remedy.Action.INIT);
    }
  }

  /** The knowledge that a folder would hold with this {@code domain.yaml}. */
  public static Knowledge read(Path folder, byte[] domainFile) {
    Map<String, byte[]> files = KnowledgeFiles.read(folder);
    files.put(Domain.FILE, domainFile);
    Knowledge knowledge = new Knowledge(files, nameOf(folder));
    FaultCollector mistakes = new FaultCollector();
    MisplacedRuleFiles.find(folder, mistakes);
    MisplacedRuleFiles.findOutsideContexts(files.keySet(), knowledge.authored, mistakes);
    mistakes.refuse(RuleException::new);
    return knowledge;
  }

  /** The name of a domain whose file gives none. */
  public static String nameOf(Path folder) {
    return Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "domain");
  }

  /** This knowledge as a context sees it; an empty name is the general layer. */
  public Knowledge in(String contextName) {
    String name = contextName.isEmpty() ? "" : authored.context(contextName).name();
    return name.equals(context.name())
        ? this
        : replacing(CONTEXT::equals, name.isEmpty() ? Map.of() : Map.of(CONTEXT, name));
  }

  /**
   * This knowledge with other files in {@code learned/}, by their paths; with none, as authored.
   */
  public Knowledge learning(Map<String, String> learnedFiles) {
    return replacing(path -> path.startsWith(Learned.FOLDER), learnedFiles);
  }

  /**
   * This knowledge with other files that were {@linkplain #measuredFiles measured}, or with none.
   */
  public Knowledge measuring(Map<String, String> measured) {
    return replacing(Knowledge::isMeasured, measured);
  }

  /** This knowledge as if nothing had ever been calibrated, for other cases than its own. */
  public Knowledge uncalibrated() {
    Map<String, String> kept = new HashMap<>(learned().isPresent() ? measuredFiles() : Map.of());
    kept.remove(CalibrationFile.FILE);
    learned().ifPresent(each -> kept.put(Learned.FILE, each.uncalibrated().text()));
    return policy.expectsCalibration() ? measuring(kept) : this;
  }

  /** This knowledge with another {@code domain.yaml}, and nothing measured. */
  public Knowledge declaring(String yaml) {
    return replacing(Knowledge::isMeasured, Map.of(Domain.FILE, yaml));
  }

  /**
   * What came of the cases, by path: the files in {@code learned/}, and {@code calibration.yaml}.
   */
  public Map<String, String> measuredFiles() {
    return files.keySet().stream()
        .filter(Knowledge::isMeasured)
        .collect(Collectors.toMap(path -> path, this::text));
  }

  private static boolean isMeasured(String path) {
    return path.startsWith(Learned.FOLDER) || path.equals(CalibrationFile.FILE);
  }

  /** What {@code domain.yaml} says. */
  public Domain authored() {
    return authored;
  }

  /** That, with what was learned and what the context overrides. */
  public Domain domain() {
    return policy.domain();
  }

  /** What was learned, unless it is set aside. */
  public Optional<Learned> learned() {
    return Optional.ofNullable(taught.learned());
  }

  public Context context() {
    return context;
  }

  public Policy policy() {
    return policy;
  }

  /**
   * Names the learning that stands behind its confidence. An edit, a rename or an erasure keeps it.
   */
  public String promise() {
    return learned()
        .map(each -> each.basis().revision() + " " + each.basis().score())
        .orElse("authored");
  }

  /** The latest revision of the cases that its learning has seen, or 0. */
  public long learnedAt() {
    return learned().map(each -> each.basis().revision()).orElse(0L);
  }

  /** A hash of all the files' paths and bytes. */
  public String version() {
    return version;
  }

  /** Every file, by its path in the folder. The arrays are not to be changed. */
  public SortedMap<String, byte[]> files() {
    return files;
  }

  /**
   * The rule files of the cycle: all but built-in ones that could not fire in it, and would only
   * take time to compile.
   */
  public List<String> rulePaths() {
    Predicate<String> idle =
        path ->
            path.equals(KnowledgeFiles.MAINTAIN)
                || (path.equals(KnowledgeFiles.RENEW) && !authored.oversight().renews())
                || (path.equals(KnowledgeFiles.POLICIES)
                    && authored.upkeep().equals(Upkeep.DEFAULT));
    return allRulePaths().stream().filter(path -> !idle.test(path) || !isBuiltIn(path)).toList();
  }

  /** Whether a file is just as this release brings it. */
  public boolean isBuiltIn(String path) {
    return KnowledgeFiles.isBuiltIn(path, content(path));
  }

  /**
   * The paths of the rule files, decision tables and models. A context's replaces an outer one of
   * its name.
   */
  public List<String> allRulePaths() {
    Map<String, String> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    files.keySet().stream()
        .filter(path -> path.startsWith(KnowledgeFiles.RULES))
        .forEach(path -> byName.put(path, path));
    for (String layer : context.layers()) {
      String folder = KnowledgeFiles.CONTEXTS + layer + "/";
      files.keySet().stream()
          .filter(path -> path.startsWith(folder))
          .forEach(path -> byName.put(path.substring(folder.length()), path));
    }
    return Stream.concat(
            byName.values().stream(),
            learned().map(Learned::rules).map(Learned.FOLDER::concat).stream())
        .toList();
  }

  /** The paths of the reference tables. */
  public List<String> tablePaths() {
    return files.keySet().stream()
        .filter(path -> path.startsWith(KnowledgeFiles.REFERENCE))
        .toList();
  }

  /**
   * An expert's network, or else one that is learned from some cases. Earlier learnings found some
   * attributes telling.
   */
  public CaseNetwork networkFor(List<Case> cases, Set<String> telling, long seed) {
    StatisticsSettings settings = authored.statistics();
    return network.orElseGet(
        () ->
            new CaseNetwork(
                new NetworkLearner(authored.modelled(), cases, seed)
                    .learn(settings.require(), settings.forbid(), authored.likelyEdges(telling)),
                authored.vocabulary()));
  }

  /** A hash of what learning builds on. */
  public String basis() {
    return basis(authored);
  }

  /** The same, if domain.yaml were another. */
  public String basis(Domain domain) {
    String settings = domain.pins().fingerprint();
    return files.containsKey(NETWORK)
        ? Digest.of(Map.of(settings, text(NETWORK).replace("\r\n", "\n").getBytes(UTF_8)))
        : settings;
  }

  /** The same in parts. */
  public DomainSummary outline() {
    return outline(authored);
  }

  public DomainSummary outline(Domain domain) {
    DomainSummary settings = domain.pins().outline();
    return find(NETWORK).map(text -> settings.with(text.replace("\r\n", "\n"))).orElse(settings);
  }

  private Optional<Drift> drift(@Nullable DomainSummary then, String fingerprint) {
    if (then == null) {
      return fingerprint.equals(basis()) ? Optional.of(Drift.NONE) : Optional.empty();
    }
    return outline().since(then).map(each -> each.bearingOn(authored.similarity()));
  }

  /** A hash of the general layer's own rules and process, with their tables and constants. */
  public String rulesFingerprint() {
    Map<String, byte[]> rules = new HashMap<>(files);
    rules
        .keySet()
        .removeIf(
            path ->
                (!path.startsWith(KnowledgeFiles.RULES) && !path.equals(PROCESS))
                    || isBuiltIn(path));
    tablePaths().forEach(path -> rules.put(path, content(path)));
    authored
        .rules()
        .constants()
        .forEach((name, value) -> rules.put("constant " + name, value.toString().getBytes(UTF_8)));
    return Digest.of(rules);
  }

  /** A version from before some built-in file came has that of this release. */
  public byte[] content(String path) {
    byte[] own = files.get(path);
    return own != null ? own : KnowledgeFiles.builtIn(path).getBytes(UTF_8);
  }

  public String text(String path) {
    return KnowledgeFiles.text(path, content(path));
  }

  public Optional<String> find(String path) {
    return files.containsKey(path) ? Optional.of(text(path)) : Optional.empty();
  }

  private CaseNetwork bind(String bif) {
    Network read = Bif.read(NETWORK, bif);
    try {
      return new CaseNetwork(read, authored.vocabulary());
    } catch (InputException e) {
      throw new InputException(List.of(Fault.of(NETWORK, String.valueOf(e.getMessage()))));
    }
  }

  private static String domainText(Map<String, byte[]> files) {
    return KnowledgeFiles.text(Domain.FILE, requireNonNull(files.get(Domain.FILE)));
  }

  private Knowledge replacing(Predicate<String> dropped, Map<String, String> added) {
    Map<String, byte[]> changed = new HashMap<>(files);
    changed.keySet().removeIf(dropped);
    added.forEach((path, text) -> changed.put(path, text.getBytes(UTF_8)));
    return added.containsKey(Domain.FILE)
        ? new Knowledge(changed, authored.name())
        : new Knowledge(changed, authored, stored);
  }
}
