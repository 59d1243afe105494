package dev.precedent.inference;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.formats.NumberedColumnSheet;
import dev.precedent.formats.Sheet;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.ContentType;
import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives a column its name and type. */
final class ColumnTyper {
  private static final int LISTED = 100;
  private static final int CLASSES = 10;
  private static final int CASES_PER_CLASS = 5;
  private static final Pattern UNIT =
      Pattern.compile("(.*\\S)\\s*(?:\\[([^\\[\\]]+)]|\\(([^()]+)\\))");

  private final Sheet sheet;
  private final Set<String> taken = new HashSet<>();
  final List<String> notes = new ArrayList<>();
  final List<Remedy> remedies = new ArrayList<>();

  /** What the user has said about a column. */
  enum ColumnRole {
    NONE,
    CATEGORY,
    IGNORED,
    SUBJECT,
    SOLUTION,
    CLASS,
    AMOUNT
  }

  /** New names avoid those in use and all of the sheet's headers. */
  ColumnTyper(Sheet sheet, Collection<String> namesInUse) {
    this.sheet = sheet;
    Stream.concat(namesInUse.stream(), sheet.header().stream())
        .map(Spelling::fold)
        .forEach(taken::add);
  }

  /** The keyword is that of the type which the user has named, or empty. */
  Attribute attribute(int column, Profile profile, ColumnRole role, String keyword) {
    String header = sheet.label(column);
    Type type =
        keyword.isEmpty()
            ? type(column, profile, role)
            : profile.contents.as(keyword, sheet.parts(column));
    Matcher withUnit = UNIT.matcher(header);
    boolean hasUnit =
        withUnit.matches() && (type instanceof Type.Numeric || type instanceof ContentType.Series);
    String unit = hasUnit ? requireNonNullElse(withUnit.group(2), withUnit.group(3)).strip() : "";
    if (type.name() == TypeName.NUMBER
        && !profile.unit.isEmpty()
        && (unit.isEmpty()
            || profile.spellings.keySet().stream()
                .noneMatch(cell -> Numbers.read(cell).isNumber()))) {
      unit = profile.unit;
    }
    return new Attribute(
        name(
            header,
            hasUnit
                ? withUnit.group(1)
                : header.equals(NumberedColumnSheet.NUMBER) ? type.keyword() : header),
        type,
        header,
        Kind.of(type).unit(unit),
        null);
  }

  String name(String header, String words) {
    if (Names.isUsable(header)) {
      return header;
    }
    String base = Names.from(words.toLowerCase(Locale.ROOT));
    String name = base;
    for (int i = 2; !name.equals(Spelling.fold(header)) && !taken.add(name); i++) {
      name = base + "_" + i;
    }
    return name;
  }

  private Type type(int column, Profile profile, ColumnRole role) {
    Optional<Type> declared = sheet.declared(column);
    boolean numeric = profile.isNumeric() || declared.isPresent();
    Optional<Type> content =
        role == ColumnRole.NONE || role == ColumnRole.IGNORED || role == ColumnRole.SOLUTION
            ? profile.contents.type(sheet, column, profile.numbers + profile.texts, notes)
            : Optional.empty();
    if (content.isPresent()) {
      return content.get();
    } else if (role == ColumnRole.SUBJECT) {
      return anyText();
    } else if (role == ColumnRole.AMOUNT) {
      return new Type.Numeric(null);
    } else if (declared.orElse(null) instanceof Type.Category category) {
      return new Type.Category(category.symbols(), role == ColumnRole.IGNORED);
    } else if (profile.sets || profile.places) {
      return profile.sets ? new Type.Tags(anyText()) : new Type.Location();
    } else if ((role == ColumnRole.NONE || role == ColumnRole.IGNORED)
        && profile.moment().isPresent()) {
      return new Type.Moment(profile.moment().get(), null);
    } else if (role == ColumnRole.IGNORED) {
      return numeric && profile.texts == 0 ? new Type.Numeric(null) : anyText();
    } else if (role == ColumnRole.SOLUTION && numeric && isClasses(profile)) {
      notes.add(sheet.label(column) + " holds a few whole numbers, taken as classes.");
      remedies.add(new Remedy(Remedy.Action.ESTIMATE, sheet.label(column)));
    } else if (role != ColumnRole.CATEGORY && role != ColumnRole.CLASS && numeric) {
      return new Type.Numeric(null);
    }
    return isProse(profile, role)
        ? new Type.Prose(Type.Prose.ENGLISH)
        : category(sheet.label(column), profile, role);
  }

  /** Phrases that seldom recur; those that do are a category's values. */
  private static boolean isProse(Profile profile, ColumnRole role) {
    int distinct = profile.spellings.size();
    boolean scattered = distinct >= Math.min(Profile.DISTINCT, 0.8 * profile.texts);
    return profile.contents.isProse()
        && (role == ColumnRole.NONE
            ? distinct > LISTED || scattered
            : role == ColumnRole.SOLUTION
                && distinct > LISTED
                && 2L * distinct >= Math.min(Profile.DISTINCT, profile.texts));
  }

  private static boolean isClasses(Profile profile) {
    List<String> values =
        profile.spellings.keySet().stream().map(Numbers::canonical).distinct().toList();
    return Set.of("0", "1").containsAll(values)
        || (!profile.fractions
            && profile.texts == 0
            && values.size() <= CLASSES
            && profile.numbers >= (long) CASES_PER_CLASS * values.size()
            && values.stream().allMatch(value -> value.matches("-?\\d|10")));
  }

  private Type category(String header, Profile profile, ColumnRole role) {
    List<List<String>> groups = profile.values(role == ColumnRole.CATEGORY);
    List<String> values =
        groups.stream().map(group -> shortest(group.get(0), role)).sorted(order()).toList();
    boolean solution = role == ColumnRole.SOLUTION || role == ColumnRole.CLASS;
    if (values.isEmpty()
        || profile.spellings.size() >= Profile.DISTINCT
        || (values.size() > LISTED && !solution && role != ColumnRole.CATEGORY)) {
      return anyText();
    } else if (role == ColumnRole.NONE && profile.numbers >= profile.texts) {
      notes.add(
          header
              + " is a category, since some of its numbers have leading zeros or words beside"
              + " them.");
    }
    // A file's own pair of words, such as yes and no, is kept; true and false, or a mix, are a
    // boolean.
    boolean truths = values.stream().allMatch(value -> Spelling.truth(value).isPresent());
    boolean literal =
        values.stream().allMatch(value -> Set.of("true", "false").contains(Spelling.fold(value)));
    if (role != ColumnRole.CATEGORY && truths && (literal || isMixOfWords(values))) {
      return new Type.Bool();
    }
    groups.stream()
        .filter(group -> group.size() > 1)
        .findFirst()
        .ifPresent(
            group -> {
              notes.add(
                  "In %s, %s are taken as one value."
                      .formatted(
                          header, group.stream().map(Spelling::quote).collect(joining(" and "))));
              remedies.add(new Remedy(Remedy.Action.CATEGORY, Spelling.quote(header)));
            });
    return new Type.Category(new Symbols(values), false);
  }

  /** Such as yes, Y and no; but not the letters F, N and T, which may be codes. */
  private static boolean isMixOfWords(List<String> values) {
    return values.size() > 2 && values.stream().anyMatch(value -> value.length() > 1);
  }

  private static String shortest(String spelling, ColumnRole role) {
    return role != ColumnRole.CATEGORY && spelling.matches("-?\\d+[.,]0{1,2}")
        ? Numbers.canonical(spelling)
        : spelling;
  }

  /** Numbers by size, then words by letter, so that the order of rows does not matter. */
  private static Comparator<String> order() {
    return Comparator.comparingDouble(
            (String value) -> Numbers.read(value).under(Numbers.Mark.POINT))
        .thenComparing(Spelling::fold)
        .thenComparing(Comparator.naturalOrder());
  }

  static Type.Category anyText() {
    return new Type.Category(new Symbols(List.of()), true);
  }
}
