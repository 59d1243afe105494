package dev.precedent.maintenance;

import dev.precedent.CaseQuery;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.model.InputException;
import dev.precedent.model.Page;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.LazyCase;
import dev.precedent.workspace.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Runs one {@link CaseQuery} over the snapshot in memory, and the cases that lack a solution; or
 * over the retired ones.
 */
public final class CaseFinder {
  private static final Pattern CURSOR = Pattern.compile("(?s)([<>])(\\d{1,18}) (.*)");
  private static final int MOST_WORDS = 20;

  /** Shorter ids first, so that case-9 comes before case-10. */
  private static final Comparator<Place> ORDER =
      Comparator.<Place>comparingLong(place -> -place.revision)
          .thenComparingInt(place -> place.id.length())
          .thenComparing(Place::id);

  private final Workspace workspace;
  private final int limit;
  private final boolean retired;
  private final List<Predicate<LazyCase>> tests = new ArrayList<>();
  private final @Nullable Place cursor;
  private final boolean backwards;
  private final Comparator<Place> onwards;

  /** The nearest matches beyond the cursor, with the farthest of them on top. */
  private final PriorityQueue<Place> page;

  private long total;
  private long beyond;

  private record Place(long revision, String id) {
    @Override
    public String toString() {
      return revision + " " + id;
    }
  }

  public CaseFinder(Workspace workspace, CaseQuery query) {
    Page.check(0, query.limit());
    this.workspace = workspace;
    limit = query.limit();
    retired = query.retired();
    Matcher from = CURSOR.matcher(query.from());
    if (!query.from().isEmpty() && !from.matches()) {
      throw new InputException("there is no such page.");
    }
    cursor = from.matches() ? new Place(Long.parseLong(from.group(2)), from.group(3)) : null;
    backwards = query.from().startsWith("<");
    onwards = backwards ? ORDER.reversed() : ORDER;
    page = new PriorityQueue<>(onwards.reversed());
    Workspace.Edition edition = workspace.general();
    Vocabulary vocabulary = edition.knowledge().authored().vocabulary();
    query
        .values()
        .forEach(
            (name, given) -> tests.add(holding(vocabulary.require(name), given, edition.inputs())));
    List<String> words =
        Pattern.compile("\\s+")
            .splitAsStream(query.words().strip())
            .filter(word -> !word.isEmpty())
            .toList();
    if (words.size() > MOST_WORDS) {
      throw new InputException("a search takes " + MOST_WORDS + " words at most.");
    }
    words.forEach(word -> tests.add(mentioning(vocabulary, word)));
  }

  public CaseQuery.Found find() {
    CaseBase base = workspace.general().cases();
    if (!retired) {
      base.forEach(this::consider);
    }
    return workspace
        .store()
        .scan(
            tables -> {
              if (retired) {
                tables.cases().retired(each -> consider(LazyCase.of(each)));
              } else {
                tables.cases().unsolvedAt(base.revision(), each -> consider(LazyCase.of(each)));
              }
              List<Place> places = page.stream().sorted(ORDER).toList();
              long before = backwards ? beyond - places.size() : total - beyond;
              return new CaseQuery.Found(
                  places.stream()
                      .flatMap(place -> tables.cases().at(place.id, place.revision).stream())
                      .toList(),
                  before,
                  total,
                  before == 0 || places.isEmpty() ? "" : "<" + places.get(0),
                  before + places.size() == total || places.isEmpty()
                      ? ""
                      : ">" + places.get(places.size() - 1));
            });
  }

  private void consider(LazyCase each) {
    for (Predicate<LazyCase> test : tests) {
      if (!test.test(each)) {
        return;
      }
    }
    total++;
    Place place = new Place(each.revision(), each.id());
    if (cursor == null || onwards.compare(place, cursor) > 0) {
      beyond++;
      if (page.size() < limit || onwards.compare(place, page.element()) < 0) {
        page.add(place);
      }
      if (page.size() > limit) {
        page.remove();
      }
    }
  }

  private static Predicate<LazyCase> holding(
      Attribute attribute, @Nullable Object given, Inputs inputs) {
    // In a set's own spelling a bar parts its items; here it parts the choices, as for any other
    // type.
    List<Value> choices =
        attribute.type() instanceof Type.Tags && given instanceof String text
            ? CellText.parts(text).stream()
                .map(part -> inputs.wanted(attribute.name(), part))
                .toList()
            : List.of(inputs.wanted(attribute.name(), given));
    return each ->
        choices.stream()
            .anyMatch(wanted -> meet(attribute.type(), wanted, each.value(attribute.name())));
  }

  /** Whether two values have a point in common. Unknown meets only unknown. */
  private static boolean meet(Type type, Value wanted, Value stored) {
    if (!wanted.isKnown() || !stored.isKnown()) {
      return wanted.isKnown() == stored.isKnown();
    } else if (wanted instanceof Value.Any || stored instanceof Value.Any) {
      return true;
    } else if (wanted instanceof Value.OneOf set) {
      return set.points().stream().anyMatch(point -> meet(type, point, stored));
    } else if (stored instanceof Value.OneOf set) {
      return set.points().stream().anyMatch(point -> meet(type, wanted, point));
    } else if (type instanceof Type.Ordered line) {
      Type.Range one = line.span(wanted);
      Type.Range other = line.span(stored);
      return one.low() <= other.high() && other.low() <= one.high();
    } else if (wanted instanceof Value.Items some && stored instanceof Value.Items all) {
      return some.items().isEmpty() ? all.items().isEmpty() : all.items().containsAll(some.items());
    }
    return type.takesAnyText()
        ? wanted.toString().equalsIgnoreCase(stored.toString())
        : wanted.equals(stored);
  }

  /** An attribute none of whose listed values has the word is not looked at. */
  private static Predicate<LazyCase> mentioning(Vocabulary vocabulary, String word) {
    Predicate<String> has = text -> Strings.CI.contains(text, word);
    List<String> textual =
        Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream())
            .filter(
                each ->
                    each.type().takesAnyText()
                        || each.type() instanceof Type.Tags
                        || each.type() instanceof Type.Moment
                        || each.type()
                            .listed()
                            .filter(listed -> listed.names().stream().anyMatch(has))
                            .isPresent())
            .map(Attribute::name)
            .toList();
    return each ->
        has.test(each.id())
            || has.test(each.explanation())
            || textual.stream()
                .map(each::value)
                .anyMatch(value -> value.isKnown() && has.test(value.toString()));
  }
}
