package dev.precedent.formats;

import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.ContentType;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Dates;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import java.util.DoubleSummaryStatistics;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** What one column's cells show of how it is written. */
final class ColumnSurvey {
  /** Half way, as ratios go, between a number and a thousand times that. */
  private static final double HALF_WAY = Math.log(1_000) / 2;

  final Set<Numbers.Mark> marks = EnumSet.noneOf(Numbers.Mark.class);
  final Set<Moments.Order> orders = EnumSet.noneOf(Moments.Order.class);

  /** Whether it writes out a no, and so does not mean one by an empty cell. */
  boolean saysNo;

  private final Attribute attribute;

  /** The logarithms of the whole numbers, and of those such as 1.200 if the point is decimal. */
  private final DoubleSummaryStatistics whole = new DoubleSummaryStatistics();

  private final DoubleSummaryStatistics pointed = new DoubleSummaryStatistics();

  /** The first and the last numbers of dates such as 24-03-13. */
  private final Set<String> firsts = new HashSet<>();

  private final Set<String> lasts = new HashSet<>();

  ColumnSurvey(Attribute attribute) {
    this.attribute = attribute;
  }

  void add(String cell) {
    Type type = attribute.type();
    if (cell.isEmpty()) {
      return;
    } else if (attribute.isNumber() && Numbers.read(cell).isNumber()) {
      addNumeral(cell);
    } else if (attribute.isNumber()) {
      Kind.of(type).numerals(cell).forEach(this::addNumeral);
    } else if (type instanceof ContentType.Sequential && cell.contains(";")) {
      NumberList.numerals(cell)
          .forEach(numeral -> Numbers.read(numeral).proves().ifPresent(marks::add));
    } else if (type instanceof Type.Moment) {
      CellText.pieces(cell).forEach(this::addMoment);
    } else if (attribute.checks().ticked()) {
      saysNo |= Spelling.truth(cell).equals(Optional.of(false));
    }
  }

  /** Whether its points would make 1.200 a thousandth of the 950 beside it. */
  boolean suggestsThousands() {
    return marks.isEmpty()
        && whole.getCount() > 0
        && pointed.getCount() > 0
        && whole.getMax() < Math.log(1_000)
        && whole.getAverage() - pointed.getAverage() > HALF_WAY;
  }

  /**
   * The orders that its dates prove. Of a day and a year of two digits, the day takes far more
   * values.
   */
  Set<Moments.Order> provenOrders() {
    if (firsts.isEmpty()
        || orders.contains(Moments.Order.MDY)
        || firsts.size() > 2 * lasts.size()
        || lasts.stream().anyMatch(last -> last.compareTo("31") > 0)) {
      return orders;
    }
    return lasts.size() > 2 * firsts.size() ? Set.of(Moments.Order.YMD) : Set.of();
  }

  /** Whether only its own dates can tell their order. */
  boolean hasShortYears() {
    return !firsts.isEmpty();
  }

  private void addNumeral(String numeral) {
    Numbers.Readings readings = Numbers.read(numeral);
    readings.proves().ifPresent(marks::add);
    double size = Math.abs(readings.point());
    if (size > 0 && marks.isEmpty() && numeral.indexOf(',') < 0) {
      (readings.isAmbiguous() ? pointed : whole).accept(Math.log(size));
    }
  }

  private void addMoment(String text) {
    Moments.proves(text).ifPresent(orders::add);
    Dates.outerNumbers(text)
        .ifPresent(
            outer -> {
              firsts.add(outer.get(0));
              lasts.add(outer.get(1));
            });
  }
}
