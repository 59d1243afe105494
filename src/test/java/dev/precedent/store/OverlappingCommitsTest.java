package dev.precedent.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Page;
import dev.precedent.model.Precedent;
import dev.precedent.model.StoreException;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.history.Event;
import dev.precedent.support.Background;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two nodes on PostgreSQL, whose decisions commit out of the order of their numbers. A trigger
 * holds the commit of one with the business key "held" until the test lets it go, and delays the
 * others by their numbers.
 */
@Timeout(120)
class OverlappingCommitsTest {
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 150, "head", 60, "fluid", "water");
  private static final List<String> MADE = List.of("decision.made");

  private final int gate = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
  private String url;
  private Service one;
  private Service other;
  private Connection keeper;

  @BeforeEach
  void openTwoNodes(@TempDir Path path) throws SQLException {
    url = Needs.postgres();
    Folder.pumps(path).with("domain.yaml", Folder.PUMPS + "revise: {reviewUncalibrated: true}\n");
    one = Service.open(path, url);
    other = Service.open(path, url);
    one.publisher().publish("");
    solve(one, "", "");
    keeper = DriverManager.getConnection(url);
    run(
        """
        CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
          IF NEW.business_key = 'held' THEN
            PERFORM pg_advisory_xact_lock_shared(%d);
          ELSE
            PERFORM pg_sleep(NEW.number * 7 %% 11 / 500.0);
          END IF;
          RETURN NULL;
        END $$;
        CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON decisions INITIALLY DEFERRED
          FOR EACH ROW EXECUTE FUNCTION hold();
        SELECT pg_advisory_lock(%<d)
        """
            .formatted(gate));
  }

  @AfterEach
  void closeThem() throws SQLException {
    if (keeper != null) {
      keeper.close();
      one.close();
      other.close();
    }
  }

  @Test
  void noDecisionWaitsForAHeldOneAndNoReaderPassesIt() throws SQLException {
    one.webhooks().add("hook", "https://receiver.example/", MADE, "");
    long event = one.events().latest();
    long review = reasoner(one).reviews().page(0, 10).next();
    Background<String> held = hold("");
    List<String> later = List.of(solve(one, "", "").id(), solve(other, "", "").id());

    List<Background<List<String>>> readers =
        Stream.<Supplier<List<String>>>of(
                () ->
                    other.events().after(event, 10, MADE).items().stream()
                        .map(Event::decision)
                        .toList(),
                () ->
                    other.events().before(0, 3, MADE).items().stream()
                        .map(Event::decision)
                        .toList(),
                () -> delivered(other),
                () ->
                    reasoner(other).reviews().page(review, 10).items().stream()
                        .map(WaitingReview::id)
                        .toList(),
                () ->
                    reasoner(other).decisions().find("", Optional.empty(), 0, 3).items().stream()
                        .map(DecisionSummary::id)
                        .toList())
            .map(Background::start)
            .toList();
    assertThat(readers).noneMatch(reader -> reader.awaitEnd(100));
    letGo();

    assertThat(readers)
        .allSatisfy(
            reader ->
                assertThat(reader.get())
                    .containsExactlyInAnyOrder(held.get(), later.get(0), later.get(1)));
  }

  @Test
  void aScanInOrderSeesAllThatComesBeforeWhatItSees() throws SQLException {
    try (Store store = Store.at(url, "pumps")) {
      Background<String> held = hold("");
      String later = solve(other, "", "").id();
      Background<Collection<Decision>> scan =
          Background.start(
              () -> store.scanInOrder(tables -> tables.decisions().from(2, 10).values()));
      assertThat(scan.awaitEnd(100)).isFalse();
      letGo();

      assertThat(scan.get()).map(Decision::id).containsExactly(held.get(), later);
    }
  }

  @Test
  void aTwinOnAnotherNodeGetsTheHeldDecision() throws SQLException {
    Background<String> held = hold("key");
    Background<String> twin = Background.start(() -> solve(other, "key", "held").id());
    awaitWaiters(2);
    letGo();

    assertThat(twin.get()).isEqualTo(held.get());
    assertThat(one.events().after(0, 10, MADE).items()).hasSize(2);
  }

  @Test
  void anErasureReachesTheHeldDecisionAndOneThatWasMadeMeanwhile() throws SQLException {
    Background<String> held = hold("");
    // The erasure's own search would wait for the held decision, so this goes straight to its lock.
    try (Store store = Store.at(url, "pumps")) {
      Background<?> erasure =
          Background.start(
              () ->
                  store.write(
                      tables ->
                          tables
                              .eraser()
                              .erase(List.of("a"), new Eraser.Mentions(Map.of(), 0, 0), "")));
      awaitWaiters(2);
      Background<Decision> meanwhile = Background.start(() -> solve(other, "", ""));
      awaitWaiters(3);
      letGo();
      erasure.get();

      assertThat(meanwhile.get().precedents())
          .map(Precedent::id)
          .containsExactlyInAnyOrder("b", "c");
      assertThat(reasoner(other).decisions().get(held.get()).precedents())
          .map(Precedent::id)
          .containsExactlyInAnyOrder("", "b", "c");
    }
  }

  @Test
  void aCommitThatIsCutOffLeavesNothingAndHoldsUpNoReader() throws SQLException {
    long event = one.events().latest();
    Background<String> held = hold("key");
    String later = solve(other, "", "").id();
    run(
        "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND classid = 0"
            + " AND NOT granted AND objid = "
            + gate);
    assertThatThrownBy(held::get).isInstanceOf(StoreException.class);
    Page<Event> first = one.events().after(event, 10, MADE);
    letGo();
    String repeat = solve(other, "key", "held").id();

    assertThat(first.items()).map(Event::decision).containsExactly(later);
    assertThat(one.events().after(first.next(), 10, MADE).items())
        .map(Event::decision)
        .containsExactly(repeat);
    assertThat(solve(one, "key", "held").id()).isEqualTo(repeat);
  }

  @Test
  void aFollowerMissesNothingAmongDecisionsRepeatsAndVerdicts() {
    long next = one.events().latest();
    List<Background<List<String>>> clients =
        IntStream.range(0, 8)
            .mapToObj(client -> Background.start(() -> decideAndJudge(client)))
            .toList();
    List<String> followed = new ArrayList<>();
    for (boolean last = false; !last; ) {
      last = clients.stream().allMatch(client -> client.awaitEnd(0));
      Page<Event> page = other.events().after(next, 1_000, MADE);
      page.items().forEach(event -> followed.add(event.decision()));
      next = page.next();
    }

    assertThat(clients.get(7).get()).isEqualTo(clients.get(6).get());
    assertThat(followed)
        .hasSize(7 * 25)
        .hasSameElementsAs(clients.stream().flatMap(client -> client.get().stream()).toList());
  }

  /** The last two clients use the same keys, and the first gives verdicts. */
  private List<String> decideAndJudge(int client) {
    Service node = client % 2 == 0 ? one : other;
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 25; i++) {
      ids.add(solve(node, Math.min(client, 6) + "-" + i, "").id());
      if (client == 0 && i % 3 == 0) {
        reasoner(node).reviews().reject(ids.get(i), Note.NONE);
      }
    }
    return ids;
  }

  private static List<String> delivered(Service node) {
    List<String> ids = new ArrayList<>();
    node.webhooks()
        .turns(
            (to, secret, event) -> {
              ids.add(event.decision());
              return Optional.empty();
            })
        .forEach(Runnable::run);
    return ids;
  }

  /** Begins a decision, and returns once it has its numbers and is in its commit. */
  private Background<String> hold(String key) throws SQLException {
    Background<String> held = Background.start(() -> solve(one, key, "held").id());
    awaitWaiters(1);
    return held;
  }

  /** Until so many transactions wait for the gate, or for one that does. */
  private void awaitWaiters(int count) throws SQLException {
    String behind =
        """
        WITH RECURSIVE behind (pid) AS (SELECT pg_backend_pid() UNION
          SELECT waiter.pid FROM pg_stat_activity waiter, behind
          WHERE behind.pid = ANY (pg_blocking_pids(waiter.pid)))
        SELECT COUNT(*) - 1 FROM behind
        """;
    while (!Thread.currentThread().isInterrupted()) {
      try (Statement query = keeper.createStatement();
          ResultSet row = query.executeQuery(behind)) {
        if (row.next() && row.getInt(1) >= count) {
          return;
        }
      }
      LockSupport.parkNanos(5_000_000);
    }
  }

  private void letGo() throws SQLException {
    run("SELECT pg_advisory_unlock_all()");
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = keeper.createStatement()) {
      statement.execute(sql);
    }
  }

  private static Reasoner reasoner(Service node) {
    return node.reasoner(Caller.named("ann"));
  }

  private static Decision solve(Service node, String key, String businessKey) {
    return node.reasoner(new Caller("ann", key)).solve(PROBLEM, businessKey);
  }
}
