package dev.precedent.rules.drools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each construct of Drools' language reference takes effect, or is refused. The manual has this
 * table.
 */
class DrlConstructsTest {
  /**
   * A name, a file, and the power that comes of a precedent's 40 or what the refusal says. @ stands
   * for a rule's head and {@code #N} for setting the power.
   */
  private static final String CONSTRUCTS =
      """
      package ¦ package com.acme.any; @ when $s : Solution() then #1 end ¦ 1
      import ¦ import java.math.BigDecimal; @ when $s : Solution() then #(BigDecimal.TEN.doubleValue()) end ¦ 10
      import static ¦ import static java.lang.Math.sqrt; @ when $s : Solution() then #(sqrt( 4 )) end ¦ 2
      import accumulate ¦ import accumulate org.drools.core.base.accumulators.MaxAccumulateFunction most; @ when $s : Solution() accumulate( Precedent( $r : rank ); $m : most( $r ) ) then #(( (Number) $m ).doubleValue()) end ¦ 1
      function ¦ function double twice( double x ) { return 2 * x; } @ when $s : Solution() then #(twice( 3 )) end ¦ 6
      function named like a field ¦ function boolean bad() { return true; } ¦ has the name of a field
      query ¦ query big( Double least ) Problem( flow > least ) end @ when $s : Solution() big( 50.0; ) then #1 end ¦ 1
      global ¦ global Integer limit; @ when $s : Solution( power > limit ) then #(limit + 0.0) end ¦ 30
      constant without a global ¦ @ when $s : Solution() Problem( fluid memberOf wet ) then #(limit) end ¦ 30
      global without a constant ¦ global Double limits; ¦ nothing fills the global limits
      global of another type ¦ global Boolean limit; ¦ which is no Boolean
      misspelt constant ¦ @ when Problem( fluid == home ) then end ¦ not one of its values
      map of numbers ¦ @ when Problem( $f : flow ) $s : Solution() then #((Double) byFlow.get( $f )) end ¦ 7
      Double and whole number ¦ @ when Problem( $f : flow != null, $h : head ) then if ( List.of( 4, 6 ).contains( $h ) ) { } end ¦ never finds equal
      declare ¦ declare Tag n : int @key end @ when then insert( new Tag( 7 ) ); end @ when $s : Solution() Tag( $n : n ) then #($n + 0.0) end ¦ 7
      declare extends ¦ declare Tag n : int end declare Big extends Tag end @ when then insert( new Big( 7 ) ); end @ when $s : Solution() Tag( $n : n ) then #($n + 0.0) end ¦ 7
      declare enum ¦ declare enum Size SMALL( 3 ), BIG( 9 ); kw : int end @ when $s : Solution() then #(Size.BIG.getKw() + 0.0) end ¦ 9
      positional ¦ declare Tag n : int @position(0) end @ when then insert( new Tag( 7 ) ); end @ when $s : Solution() Tag( 7; ) then #1 end ¦ 1
      declare Problem ¦ declare Problem extra : Double end ¦ one of Precedent's own facts
      declare Review ¦ declare Review reason : String end ¦ one of Precedent's own facts
      declare trait ¦ declare trait Hot end ¦ a trait is not applied
      event ¦ declare Tick @role( event ) end ¦ no stream of events
      expires ¦ declare Tick @expires( 1h ) end ¦ no stream of events
      declare entry-point ¦ declare entry-point sensors end ¦ nothing feeds an entry point
      declare window ¦ declare window Last Problem() over window:length( 1 ) end ¦ a window stays empty
      unit ¦ unit Pumps; ¦ a rule unit is not run
      salience ¦ @ when $s : Solution() then #1 end @ salience 5 when $s : Solution() then #2 end ¦ 1
      computed salience ¦ @ salience( $f ) when Problem( $f : flow != null ) $s : Solution() then #1 end @ salience 5 when $s : Solution() then #2 end ¦ 2
      enabled ¦ @ enabled false when $s : Solution() then #1 end ¦ 40
      no-loop ¦ @ no-loop when $s : Solution( power > 0 ) then modify( $s ) { setPower( $s.getPower() + 1 ) } end ¦ 41
      lock-on-active ¦ @ lock-on-active when $s : Solution( power > 0 ) then modify( $s ) { setPower( $s.getPower() + 1 ) } end ¦ 41
      activation-group ¦ @ activation-group "one" when $s : Solution() then #1 end @ activation-group "one" when $s : Solution() then #2 end ¦ 1
      agenda-group ¦ rule "a" agenda-group "transform" when $s : Solution() then #1 end ¦ 1
      both groups ¦ @ agenda-group "revise" when Problem() then end ¦ has both
      date-effective ¦ @ date-effective "2-Jan-2020" when $s : Solution() then #1 end @ date-effective "2999-01-01" when $s : Solution() then #2 end ¦ 1
      date-expires ¦ @ date-expires "02-Jan-2020" when $s : Solution() then #1 end ¦ 40
      faulty date ¦ @ date-expires "02/01/2020" when Problem() then end ¦ is no date
      auto-focus ¦ @ auto-focus true when Problem() then end ¦ has auto-focus
      timer ¦ @ timer( int: 1s ) when Problem() then end ¦ waits for no rule
      duration ¦ @ duration 100 when Problem() then end ¦ waits for no rule
      calendars ¦ @ calendars "weekdays" when Problem() then end ¦ waits for no rule
      dialect ¦ @ dialect "mvel" when $s : Solution() then $s.power = 3 end ¦ 3
      metadata ¦ rule "a" @author( "x" ) ruleflow-group "transform" when $s : Solution() then #1 end ¦ 1
      propagation ¦ rule "a" @Propagation( IMMEDIATE ) ruleflow-group "transform" when Problem() then end ¦ does not heed
      extends ¦ rule "a" ruleflow-group "transform" when Problem( flow > 1 ) then end rule "b" extends "a" ruleflow-group "transform" when $s : Solution() then #1 end ¦ 1
      and, or ¦ @ when $s : Solution() and ( Problem( flow > 999 ) or Problem( head > 1 ) ) then #1 end ¦ 1
      not, exists ¦ @ when $s : Solution() not Problem( flow > 999 ) exists Precedent() then #1 end ¦ 1
      forall ¦ @ when $s : Solution() forall( Precedent( similarity > 0.5 ) ) then #1 end ¦ 1
      eval ¦ @ when $s : Solution() eval( 2 > 1 ) then #1 end ¦ 1
      from ¦ @ when $s : Solution() String( this == "water" ) from wet then #1 end ¦ 1
      collect ¦ @ when $s : Solution() $all : List() from collect( Precedent() ) then #($all.size() + 0.0) end ¦ 1
      accumulate ¦ @ when $s : Solution() accumulate( Precedent( $r : rank ); $n : sum( $r ) ) then #($n.doubleValue() + 1) end ¦ 2
      inline accumulate ¦ @ when $s : Solution() $n : Number() from accumulate( Precedent(), init( int n = 0; ), action( n += 3; ), result( n ) ) then #($n.doubleValue()) end ¦ 3
      groupby ¦ @ when $s : Solution() groupby( Precedent( $r : rank ); $k : $r; $n : count() ) then #($n + 4.0) end ¦ 5
      operators ¦ @ when $s : Solution() Problem( fluid matches "wa.*", fluid str[startsWith] "w", fluid not in ( "oil" ), fluid soundslike "watter" ) then #1 end ¦ 1
      nested access ¦ @ when $s : Solution() Precedent( problem!.flow > 1, solution.( power > 1, seal == "single" ) ) then #1 end ¦ 1
      OOPath ¦ @ when $s : Solution() Precedent( /problem[ flow > 1 ] ) then #1 end ¦ 1
      watch ¦ @ when $s : Solution( power < 43 ) @watch( !power ) then modify( $s ) { setPower( $s.getPower() + 1 ) } end ¦ 41
      temporal operator ¦ @ when $p : Problem() Solution( this after $p ) then end ¦ no stream of events
      entry point ¦ @ when Problem() from entry-point "sensors" then end ¦ reads an entry point
      sliding window ¦ @ when Problem() over window:length( 2 ) then end ¦ reads a window
      fact that nothing inserts ¦ declare Tag end @ when Tag() then end ¦ which no rule inserts
      class that nothing inserts ¦ @ when not java.util.Date() then end ¦ which no rule inserts
      fact of a later group ¦ declare Tag end @ when Tag() then end rule "b" ruleflow-group "revise" when then insert( new Tag() ); end ¦ never run before
      modify ¦ @ when $s : Solution( power < 45 ) then modify( $s ) { setPower( $s.getPower() + 1 ) } end ¦ 45
      update ¦ @ when $s : Solution( power < 45 ) then $s.setPower( $s.getPower() + 1 ); update( $s ); end ¦ 45
      delete ¦ @ when then insert( "a" ); end @ when $a : String() then delete( $a ); end @ salience -1 when $s : Solution() not String() then #1 end ¦ 1
      delete Assessment ¦ rule "a" ruleflow-group "revise" when $a : Assessment() then delete( $a ); end ¦ which other rules need
      insertLogical ¦ @ salience 9 when Solution( power == 40 ) then insertLogical( "a" ); end @ when String() $s : Solution( power == 40 ) then #1 end @ salience -1 when not String() $s : Solution( power == 1 ) then #2 end ¦ 2
      named consequence ¦ @ when $s : Solution() if ( power > 10 ) break[big] then #1 then[big] #2 end ¦ 2
      drools.getRule ¦ @ when $s : Solution() then #(drools.getRule().getName().length() + 0.0) end ¦ 2
      halt ¦ @ when Problem() then drools.halt(); end ¦ uses drools.halt
      setFocus ¦ @ when Problem() then drools.setFocus( "revise" ); end ¦ uses drools.setFocus
      runtime ¦ @ when Problem() then kcontext.getKieRuntime().getAgenda().clear(); end ¦ uses kcontext.getKieRuntime
      cap after a setter ¦ @ salience 9 when $s : Solution( power > 30 ) then #30 end @ when $s : Solution() then #500 end ¦ 30
      setter fires once ¦ @ when $s : Solution( power > 0 ) then #($s.getPower() * 2) end @ when $s : Solution( power > 0 ) then #($s.getPower() + 1) end ¦ 81
      setter ends a match ¦ @ when $s : Solution() then #1 end @ when $s : Solution( power > 30 ) then #2 end ¦ 1
      setter beside modify ¦ @ when $s : Solution( seal == "single" ) then #500 modify( $s ) { setSeal( "double" ) } end @ when $s : Solution( power > 200 ) then #200 end ¦ 200
      setter of a precedent ¦ rule "a" ruleflow-group "adapt" when Precedent( $s : solution ) then #500 end rule "b" ruleflow-group "adapt" when Precedent( solution.power > 200, $s : solution ) then #200 end ¦ 200
      setter of an own fact ¦ declare Tag n : int end @ when then insert( new Tag( 1 ) ); end @ when $t : Tag() then $t.setN( 5 ); end @ when Tag( n == 5 ) $s : Solution() then #5 end ¦ 5
      MVEL value ¦ @ dialect "mvel" when $s : Solution() then $s.seal = 'dubble' end ¦ not one of its values
      MVEL modify ¦ @ dialect "mvel" when $s : Solution() then modify( $s ) { seal = "dubble" } end ¦ not one of its values
      MVEL field ¦ @ dialect "mvel" when $s : Solution() then if ( $s.powr > 1 ) { $s.power = 2 } end ¦ powr
      MVEL placement ¦ rule "a" ruleflow-group "revise" dialect "mvel" when $s : Solution() then $s.power = 2 end ¦ while the answer is being judged
      """;

  static Stream<Arguments> constructs() {
    return CONSTRUCTS.lines().map(line -> Arguments.of((Object[]) line.split(" ¦ ", -1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("constructs")
  void aConstructTakesEffectOrIsRefused(
      String name, String drl, String expected, @TempDir Path path) {
    AtomicInteger rules = new AtomicInteger();
    String text =
        Pattern.compile("@ ")
            .matcher(drl)
            .replaceAll(
                head -> "rule \"r" + rules.incrementAndGet() + "\" ruleflow-group \"transform\" ")
            .replaceAll("#(\\d+)", "\\$s.setPower( $1.0 );")
            .replaceAll("#\\((.*?)\\) end", "\\$s.setPower( $1 ); end")
            .replace(" end ", " end\n");
    Folder folder =
        Folder.pumps(path)
            .with(
                "domain.yaml",
                Folder.PUMPS
                    + "retrieval: {k: 1}\n"
                    + "constants: {limit: 30, wet: [water, oil], home: Water, byFlow: {100: 7}}")
            .with("rules/a.drl", text);

    if (expected.matches("\\d+")) {
      assertThat(
              folder
                  .solve(Map.of("flow", 100, "head", 50, "fluid", "water"))
                  .solution()
                  .number("power"))
          .as(name)
          .hasValue(Double.parseDouble(expected));
    } else {
      assertThat(Authoring.in(path).check().problems())
          .as(name)
          .anyMatch(each -> each.toString().contains(expected));
    }
  }
}
