package dev.precedent.cycle.reuse;

import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Firing;
import dev.precedent.model.Item;
import dev.precedent.model.Limits;
import dev.precedent.model.Precedent;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Names;
import dev.precedent.retrieval.Match;
import dev.precedent.similarity.text.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/**
 * Puts the problem's value in place of a precedent's own, where that precedent's solution mentions
 * it: "Replace the fan" from a case about the fan becomes "Replace the pump".
 */
public final class Substitution {
  public static final Substitution NONE = new Substitution();

  /** Values that name nothing. */
  private static final Pattern VAGUE =
      Pattern.compile(
          "(?i)[^\\p{L}]*|.{0,2}|yes|not|none|other|unknown|normal|all|any|low|medium|high|new|old|true|false|off");

  /** By precedent, its solution, where that has changed. */
  private final Map<String, Values> solutions = new HashMap<>(0);

  /** One for each attribute that was substituted. */
  private final List<Firing> firings = new ArrayList<>(0);

  /** By each new text, those that it was made of. */
  private final Map<String, Set<String>> origins = new HashMap<>(0);

  private final IdentityHashMap<Value, Wording[]> wordings = new IdentityHashMap<>();

  private Substitution() {}

  public static Substitution of(List<Match> matches, Values problem, Domain domain) {
    if (domain.composites().isEmpty()) {
      return NONE;
    }
    Substitution made = new Substitution();
    for (Attribute attribute : domain.vocabulary().given()) {
      List<Firing.Change> changes = new ArrayList<>(0);
      for (Composite composite : domain.composites()) {
        if (composite.substitutes(attribute)
            && problem.get(attribute.name()) instanceof Value.Symbol wanted
            && isName(wanted)) {
          made.substitute(matches, attribute.name(), wanted, composite, changes);
        }
      }
      if (!changes.isEmpty()) {
        made.firings.add(
            new Firing(
                nameFor(attribute.name()),
                Domain.FILE,
                Firing.SUBSTITUTION,
                List.copyOf(changes),
                List.of()));
      }
    }
    return made;
  }

  /** The name of an attribute's firing. */
  public static String nameFor(String attribute) {
    return "Substitute " + attribute;
  }

  public List<Firing> firings() {
    return Collections.unmodifiableList(firings);
  }

  /** What a precedent's adaptation starts from. */
  public Values solutionOf(Precedent precedent) {
    return solutions.getOrDefault(precedent.id(), precedent.basis());
  }

  /** Of how many different texts one was made. */
  int sourcesOf(String text) {
    return origins.getOrDefault(text, Set.of()).size();
  }

  private void substitute(
      List<Match> matches,
      String attribute,
      Value.Symbol wanted,
      Composite composite,
      List<Firing.Change> changes) {
    Wording given = Wording.of(wanted.value());
    Map<String, Boolean> general = new HashMap<>(0);
    for (Match match : matches) {
      if (!(match.bestPoint().get(attribute) instanceof Value.Symbol own)
          || !isName(own)
          || Wording.of(own.value()).key.equals(given.key)) {
        continue;
      }
      Wording old = Wording.of(own.value());
      Values solution = solutionOf(match.precedent());
      Value before = solution.get(composite.name());
      Wording[] items = wordingsOf(before);
      List<String> after = null;
      for (int at = 0; at < items.length; at++) {
        Wording item = items[at];
        // A step that has the new value already is about both.
        if (item.hasAll(old)
            && (old.hasAll(given) || !item.hasAll(given))
            && !general.computeIfAbsent(
                item.key, key -> isGeneral(key, matches, attribute, composite))) {
          String text = replaced(item.text, own.value(), wanted.value());
          if (!text.equals(item.text) && fits(composite, text)) {
            after = after != null ? after : new ArrayList<>(texts(before));
            after.set(at, text);
            origins.computeIfAbsent(text, any -> new HashSet<>()).add(item.key);
          }
        }
      }
      if (after != null) {
        Value made = composite.isText() ? new Value.Symbol(after.get(0)) : new Value.Items(after);
        Value value = composite.isOrdered() ? made : composite.attribute().type().point(made);
        solutions.put(match.precedent().id(), solution.with(Map.of(composite.name(), value)));
        changes.add(new Firing.Change(composite.name(), before, value, match.precedent().id()));
      }
    }
  }

  /** Whether precedents with different values have an item, which then is about none of them. */
  private boolean isGeneral(
      String key, List<Match> matches, String attribute, Composite composite) {
    Set<String> values = new HashSet<>();
    for (Match match : matches) {
      Value value = match.bestPoint().get(attribute);
      for (Wording item : wordingsOf(match.precedent().basis().get(composite.name()))) {
        if (item.key.hashCode() == key.hashCode() && item.key.equals(key) && value.isKnown()) {
          values.add(Wording.of(value.toString()).key);
        }
      }
    }
    return values.size() > 1;
  }

  private Wording[] wordingsOf(Value value) {
    return wordings.computeIfAbsent(
        value,
        any ->
            value instanceof Value.Symbol text
                ? new Wording[] {Wording.of(text.value())}
                : ItemTally.wordings(value));
  }

  private static List<String> texts(Value value) {
    return value instanceof Value.Items all
        ? all.items()
        : value instanceof Value.Symbol text ? List.of(text.value()) : List.of();
  }

  private static boolean fits(Composite composite, String text) {
    return text.length() <= Limits.CELL_CHARS
        && !(composite.attribute().type() instanceof Type.Tags tags
            && !tags.member().open()
            && tags.member().symbols().find(Item.parse(text).name()).isEmpty());
  }

  private static boolean isName(Value.Symbol value) {
    return !VAGUE.matcher(value.value()).matches();
  }

  /** Whole words only, and in the letter case in which the old value stood there. */
  private static String replaced(String text, String old, String wanted) {
    StringBuilder out = new StringBuilder();
    int from = 0;
    for (int at = Strings.CI.indexOf(text, old);
        at >= 0;
        at = Strings.CI.indexOf(text, old, at + old.length())) {
      int end = at + old.length();
      if (!isWordAt(text, at - 1) && !isWordAt(text, end)) {
        String word = cased(text.substring(at, end), old, wanted);
        boolean opens =
            Character.isUpperCase(text.charAt(at))
                && (at == 0 || text.startsWith(". ", at - 2))
                && !word.matches("\\p{Ll}\\p{Lu}.*");
        out.append(text, from, at).append(opens ? Names.capitalized(word) : word);
        from = end;
      }
    }
    return out.append(text, from, text.length()).toString();
  }

  private static boolean isWordAt(String text, int at) {
    return at >= 0
        && at < text.length()
        && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '-');
  }

  private static String cased(String found, String old, String wanted) {
    if (found.equals(old)) {
      return wanted;
    } else if (found.equals(found.toUpperCase(Locale.ROOT))) {
      return wanted.toUpperCase(Locale.ROOT);
    }
    // An abbreviation or a code keeps its capitals.
    String lower =
        Pattern.compile("(?<![\\p{L}\\d])\\p{Lu}(?=\\p{Ll}+(?![\\p{L}\\d]))")
            .matcher(wanted)
            .replaceAll(capital -> capital.group().toLowerCase(Locale.ROOT));
    return Character.isUpperCase(found.charAt(0)) ? Names.capitalized(lower) : lower;
  }
}
