package dev.precedent.model.codecs;

import static java.util.Objects.requireNonNull;
import static tech.units.indriya.unit.Units.AMPERE;
import static tech.units.indriya.unit.Units.CELSIUS;
import static tech.units.indriya.unit.Units.GRAM;
import static tech.units.indriya.unit.Units.KELVIN;
import static tech.units.indriya.unit.Units.METRE;
import static tech.units.indriya.unit.Units.MOLE;
import static tech.units.indriya.unit.Units.SECOND;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.measure.Unit;
import tech.units.indriya.AbstractUnit;
import tech.units.indriya.function.RationalNumber;
import tech.units.indriya.unit.BaseUnit;
import tech.units.indriya.unit.UnitDimension;

/** The units of clinics and workshops, by the ways in which they are spelt. */
final class UnitTable {
  /** Each line has a unit's spellings, the prefixes that the first takes, and its size. */
  private static final String DEFINITIONS =
      """
      m meter meters metre metres; kdcmµn; 1 m
      g gm gram grams; kmµnp; 1 g
      s sec secs second seconds; mµ; 1 s
      A amp amps; kmµ; 1 A
      mol; mµnp; 1 mol
      IU IE; kmµ; 1 IU
      U; kmµ; 1 IU
      Eq; m; 1 Eq
      % percent pct; ; 0.01
      ‰; ; 0.001
      ppm; ; 0.000001
      ppb; ; 0.000000001
      min mins minute minutes; ; 60 s
      h hr hrs hour hours; ; 60 min
      d day days; ; 24 h
      wk wks week weeks; ; 7 d
      yr yrs y year years; ; 365.25 d
      mo month months; ; 30.4375 d
      in inch inches " ″; ; 25.4 mm
      ft foot feet ' ′ ’; ; 12 in
      yd yard yards; ; 3 ft
      mi mile miles; ; 5280 ft
      kilo kilos kgs kilogram kilograms; ; 1 kg
      mcg; ; 1 µg
      t tonne tonnes; ; 1000 kg
      lb lbs pound pounds; ; 453.59237 g
      oz ounce ounces; ; 0.0625 lb
      L liter liters litre litres; hdcmµnpf; 1 dm3
      cc ccm; ; 1 mL
      gal gallon gallons; ; 231 in3
      mM; ; 1 mmol/L
      µM; ; 1 µmol/L
      nM; ; 1 nmol/L
      Hz; kMG; 1 /s
      rpm bpm r/min rev/min U/min; ; 1 /min
      rad/s; ; 0.15915494309189535 Hz
      K/µL K/mm3 thou/µL; ; 1000 /µL
      M/µL mil/µL T/L; ; 1000000 /µL
      ips; ; 1 in/s
      kph kmh; ; 1 km/h
      mph; ; 1 mi/h
      lpm; ; 1 L/min
      gpm; ; 1 gal/min
      cfm; ; 1 ft3/min
      N; kM; 1 kg·m/s2
      lbf; ; 4.4482216152605 N
      kgf; ; 9.80665 N
      Nm N-m; k; 1 N·m
      ft-lb ft-lbs lb-ft ft-lbf lbf-ft ftlb; ; 1 lbf·ft
      in-lb in-lbs lb-in in-lbf; ; 1 lbf·in
      Pa; hkMG; 1 N/m2
      bar; m; 100000 Pa
      psi; k; 1 lbf/in2
      kg/cm2; ; 1 kgf/cm2
      barg; m; 1 gauge
      psig; ; 0.06894757293168361 barg
      atm; ; 101325 Pa
      mmHg torr; ; 133.322387415 Pa
      inHg; ; 25.4 mmHg
      cmH2O; ; 98.0665 Pa
      J; kM; 1 N·m
      cal; k; 4.184 J
      W watt watts; mkM; 1 J/s
      Wh; kM; 1 W·h
      hp; ; 550 lbf·ft/s
      PS; ; 75 kgf·m/s
      V volt volts; kmµ; 1 W/A
      Ω ohm ohms; mkM; 1 V/A
      Ah; m; 1 A·h
      cP; ; 0.001 Pa·s
      cSt; ; 1 mm2/s
      """;

  private static final Map<Character, Integer> PREFIXES =
      Map.ofEntries(
          Map.entry('G', 9),
          Map.entry('M', 6),
          Map.entry('k', 3),
          Map.entry('h', 2),
          Map.entry('d', -1),
          Map.entry('c', -2),
          Map.entry('m', -3),
          Map.entry('µ', -6),
          Map.entry('n', -9),
          Map.entry('p', -12),
          Map.entry('f', -15));

  private static final Pattern FACTOR = Pattern.compile("(.+?)\\^?(-?[1-3])?");
  private static final Pattern MANY = Pattern.compile("(10{1,3}|24)(\\p{L}+)");
  private static final Pattern COUNT = Pattern.compile("[x×]?10[\\^*eE](\\d\\d?)");

  /** Temperatures have a zero of their own, and so are no part of any other unit. */
  private final Map<String, Unit<?>> temperatures = new HashMap<>();

  private final Map<String, Unit<?>> exact = new HashMap<>();

  /** In lower case; empty where that would confuse two, as it does mW and MW. */
  private final Map<String, Optional<Unit<?>>> folded = new HashMap<>();

  UnitTable() {
    exact.putAll(
        Map.of(
            "m",
            METRE,
            "g",
            GRAM,
            "s",
            SECOND,
            "A",
            AMPERE,
            "mol",
            MOLE,
            "IU",
            new BaseUnit<>("IU", UnitDimension.parse('u')),
            "Eq",
            new BaseUnit<>("Eq", UnitDimension.parse('q')),
            "gauge",
            new BaseUnit<>("gauge", UnitDimension.parse('g'))));
    DEFINITIONS.lines().forEach(this::define);
    Unit<?> fahrenheit = KELVIN.multiply(RationalNumber.of(5, 9)).shift(new BigDecimal("459.67"));
    Map.of("c celsius", CELSIUS, "f fahrenheit", fahrenheit, "k kelvin", KELVIN)
        .forEach(
            (names, unit) ->
                List.of(names.split(" ", -1)).forEach(name -> temperatures.put(name, unit)));
  }

  /** A unit such as {@code °F}, {@code mg/dL}, {@code m³/h}, {@code N·m} or {@code 10^9/L}. */
  Optional<Unit<?>> parse(String spelling) {
    String text =
        Normalizer.normalize(
                spelling.replace('º', '°').replaceAll("(?<=10)(?=[⁰¹²³⁴-⁹])", "^"),
                Normalizer.Form.NFKC)
            .replace('μ', 'µ')
            .replace('−', '-')
            .replace("′′", "\"")
            .replaceAll("(?i)mm hg", "mmHg")
            .replaceAll("(?<=/10{1,3}|/24) ", "")
            .replaceAll("(?i)\\s+per\\s+", "/")
            .strip();
    Unit<?> temperature =
        temperatures.get(
            text.toLowerCase(Locale.ROOT).replaceFirst("^(°|degrees?|deg\\.?)\\s*", ""));
    if (temperature != null) {
      return Optional.of(temperature);
    }
    Unit<?> whole =
        exact.get(text.replace("/uL", "/µL").replace("/ul", "/µL").replace("/µl", "/µL"));
    if (whole != null) {
      return Optional.of(whole);
    } else if (text.matches("(?=.*\\p{Ll})M[Llgm](/.*)?")) {
      return Optional.empty(); // mega, or milli with a capital
    }
    Optional<Unit<?>> product = text.isEmpty() ? Optional.empty() : Optional.of(AbstractUnit.ONE);
    String[] sides = text.split("\\s*/\\s*", -1);
    for (int side = 0; side < sides.length; side++) {
      boolean divides = side > 0;
      if (divides || !sides[side].matches("1?") || sides.length == 1) {
        for (String factor :
            COUNT.matcher(sides[side]).matches()
                ? new String[] {sides[side]}
                : sides[side].split("[·⋅*. ]", -1)) {
          product =
              product.flatMap(
                  left ->
                      factor(factor)
                          .map(right -> divides ? left.divide(right) : left.multiply(right)));
        }
      }
    }
    return product;
  }

  private Optional<Unit<?>> factor(String text) {
    Matcher count = COUNT.matcher(text);
    Matcher power = FACTOR.matcher(text);
    Matcher many = MANY.matcher(text);
    if (count.matches()) {
      return Optional.of(
          times(AbstractUnit.ONE, BigDecimal.TEN.pow(Integer.parseInt(count.group(1)))));
    }
    if (many.matches()) {
      return factor(many.group(2)).map(unit -> times(unit, new BigDecimal(many.group(1))));
    }
    return symbol(text)
        .or(
            () ->
                power.matches() && power.group(2) != null
                    ? symbol(power.group(1)).map(unit -> unit.pow(Integer.parseInt(power.group(2))))
                    : Optional.empty());
  }

  private Optional<Unit<?>> symbol(String text) {
    String name = text.replaceFirst("^u(?=.)", "µ");
    return Optional.<Unit<?>>ofNullable(exact.get(name))
        .or(() -> folded.getOrDefault(fold(name), Optional.empty()));
  }

  private void define(String line) {
    String[] fields = line.split("; ", -1);
    String[] size = fields[2].split(" ", -1);
    Unit<?> unit =
        times(
            size.length == 1 ? AbstractUnit.ONE : parse(size[1]).orElseThrow(),
            new BigDecimal(size[0]));
    String[] spellings = fields[0].split(" ", -1);
    Stream.of(spellings).forEach(spelling -> put(spelling, unit));
    fields[1]
        .chars()
        .forEach(
            prefix ->
                put(
                    (char) prefix + spellings[0],
                    times(
                        unit,
                        BigDecimal.ONE.scaleByPowerOfTen(
                            requireNonNull(PREFIXES.get((char) prefix))))));
  }

  private void put(String spelling, Unit<?> unit) {
    exact.put(spelling, unit);
    if (!spelling.matches(".M")) { // MM is millimetres in capitals, and no molarity
      folded.merge(fold(spelling), Optional.of(unit), (first, second) -> Optional.empty());
    }
  }

  private static String fold(String spelling) {
    return spelling.toLowerCase(Locale.ROOT).replaceFirst("^u(?=.)", "µ");
  }

  private static Unit<?> times(Unit<?> unit, BigDecimal factor) {
    return unit.multiply(RationalNumber.of(factor));
  }
}
