package dev.precedent.model.words;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** Decides which attribute names are safe in rules and formulas, and makes one from any header. */
public final class Names {
  private static final Pattern IDENTIFIER = Pattern.compile("\\p{L}[\\p{L}\\d_]{0,99}");

  /** Words that DRL or MVEL read as their own, and the names of classes that rules can see. */
  private static final Set<String> RESERVED =
      Pattern.compile("\\s+")
          .splitAsStream(
"""
              and contains convertable_to def drools empty end eval foreach function hashCode
              import_static in is isdef kcontext nil not or proto soundslike stacklang strsim then
              toString until var when with
              Array Boolean Byte Character Class Compiler Double Enum Error Exception Float IO Integer
              Long Math Module Number Object Override Package Process Readable Record Runtime Short
              String System Thread Void
              Abstain Ask Assessment Confirmed Discard Precedent Problem Retain Review Solution
              StoredCase Thresholds Alter Cross Generalize Join Modify Specialize Add Retire Maintain
              Absorb Infer Invent NewClass NovelProblems NearestPrototype DecisionDate DmnDecision
              MustComeWith MustPrecede NeverTogether MonitorAlarm StartRenewal SpotCheck KnowledgeAge
              Upkeep CaseAge CaseUsage Competence Conflict Duplicate NearTwin NoisyCase Subsumed
              ArrayList List LocalDate LocalDateTime LocalTime Map
""")
          .collect(Collectors.toUnmodifiableSet());

  private Names() {}

  public static boolean isUsable(String name) {
    return IDENTIFIER.matcher(name).matches()
        && !SourceVersion.isKeyword(name)
        && !RESERVED.contains(name);
  }

  /** A name as it is in an accessor, after "get" or "set". */
  public static String capitalized(String name) {
    return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  /** The header itself if it is usable, else its words in lower case, joined by underscores. */
  public static String from(String header) {
    if (isUsable(header)) {
      return header;
    }
    String words = header.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]+", "_");
    String name = words.substring(0, Math.min(words.length(), 90)).replaceAll("^_|_$", "");
    if (name.isEmpty() || !Character.isLetter(name.codePointAt(0))) {
      name = "x_" + name;
    }
    return isUsable(name) ? name : name + "_";
  }
}
