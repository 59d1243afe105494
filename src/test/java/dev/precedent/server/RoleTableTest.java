package dev.precedent.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Job;
import dev.precedent.model.Role;
import dev.precedent.testing.Api;
import dev.precedent.testing.Waiting;
import dev.precedent.workbench.Screen;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every address that a server has, with every role and with none. */
class RoleTableTest {
  private static final List<String> RANKS =
      List.of("anyone", "asker", "caller", "reviewer", "admin");

  /** The least role that is let in. API and PAGE stand for a domain's two prefixes. */
  private static final List<List<String>> TABLE =
      """
      asker     GET API/decisions
      asker     POST API/decisions
      asker     GET API/decisions/{id}
      asker     POST API/decisions/{id}/answers
      caller    POST API/decisions/{id}/confirmation
      caller    POST API/decisions/{id}/supersession
      caller    POST API/decisions/{id}/messages
      caller    POST API/decisions/{id}/resumption
      caller    GET API/events
      caller    GET API/knowledge
      caller    POST API/retrievals
      caller    GET API/monitoring
      reviewer  GET API/cases
      reviewer  POST API/cases
      reviewer  DELETE API/cases/{id}
      reviewer  GET API/cases/{id}
      reviewer  PATCH API/cases/{id}
      reviewer  GET API/cases/{id}/history
      reviewer  POST API/cases/{id}/restoration
      reviewer  GET API/concepts
      reviewer  DELETE API/decisions/{id}/claim
      reviewer  POST API/decisions/{id}/claim
      reviewer  GET API/decisions/{id}/explanation
      reviewer  GET API/decisions/{id}/replay
      reviewer  POST API/decisions/{id}/review
      reviewer  GET API/novel-groups
      reviewer  GET API/reviews
      reviewer  GET API/subjects/{id}
      reviewer  POST API/vocabulary/values
      reviewer  GET API/decision-export
      reviewer  GET API/comparison-pairs
      reviewer  POST API/comparisons/{id}/choices
      admin     GET API/audit
      admin     POST API/erasures
      admin     POST API/imports
      admin     POST API/knowledge
      admin     GET API/knowledge/diff
      admin     GET API/knowledge/history
      admin     POST API/learning
      admin     GET API/learning/{id}
      admin     POST API/jobs/imports
      admin     POST API/jobs/maintenance
      admin     POST API/jobs/health
      admin     GET API/jobs
      admin     GET API/jobs/{id}
      admin     DELETE API/jobs/{id}
      admin     GET API/retention
      admin     PATCH API/retention
      admin     GET API/maintenance
      admin     POST API/maintenance
      admin     POST API/maintenance/undo
      admin     GET API/network
      admin     POST API/network/fill
      admin     POST API/network/proposals
      admin     POST API/novel-groups/{id}/class
      admin     GET API/tokens
      admin     POST API/tokens
      admin     DELETE API/tokens/{id}
      admin     PUT API/tokens/{id}/groups
      admin     GET API/addresses
      admin     PUT API/addresses/{id}
      admin     DELETE API/addresses/{id}
      admin     GET API/webhooks
      admin     POST API/webhooks
      admin     DELETE API/webhooks/{id}
      admin     GET API/report
      admin     GET API/renewals
      admin     POST API/renewals
      admin     GET API/renewals/{id}
      admin     GET API/renewals/{id}/shadow
      admin     POST API/renewals/{id}/approval
      admin     POST API/renewals/{id}/rejection
      admin     POST API/renewals/{id}/undoing
      admin     GET API/comparisons
      admin     POST API/comparisons
      admin     POST API/comparisons/{id}/closure
      admin     GET API/runs
      admin     POST API/runs
      asker     GET PAGE/decisions
      asker     GET PAGE/decisions/{id}
      asker     GET PAGE/diagnose
      asker     POST PAGE/diagnose
      asker     POST PAGE/diagnose/preview
      caller    POST PAGE/decisions/{id}/confirm
      caller    POST PAGE/decisions/{id}/supersede
      caller    POST PAGE/decisions/{id}/message
      caller    POST PAGE/decisions/{id}/resume
      caller    GET PAGE/process
      caller    GET PAGE/similarity
      reviewer  GET PAGE/case
      reviewer  POST PAGE/case
      reviewer  POST PAGE/case/restore
      reviewer  POST PAGE/case/retire
      reviewer  GET PAGE/cases
      reviewer  POST PAGE/decisions/{id}/accept
      reviewer  POST PAGE/decisions/{id}/claim
      reviewer  POST PAGE/decisions/{id}/correct
      reviewer  POST PAGE/decisions/{id}/order
      reviewer  POST PAGE/decisions/{id}/reject
      reviewer  POST PAGE/decisions/{id}/release
      reviewer  GET PAGE/patterns
      reviewer  GET PAGE/patterns/concepts
      reviewer  GET PAGE/patterns/novel
      reviewer  GET PAGE/reviews
      reviewer  GET PAGE/subject
      reviewer  GET PAGE/monitor
      reviewer  GET PAGE/decision-export
      reviewer  GET PAGE/comparisons
      reviewer  POST PAGE/comparisons/{id}/choice
      admin     POST PAGE/maintenance/apply
      admin     POST PAGE/maintenance/preview
      admin     POST PAGE/maintenance/undo
      admin     POST PAGE/network/accept
      admin     POST PAGE/network/edges
      admin     POST PAGE/network/fill
      admin     POST PAGE/network/propose
      admin     GET PAGE/new
      admin     POST PAGE/new
      admin     POST PAGE/new/preview
      admin     POST PAGE/patterns/novel
      admin     GET PAGE/quality
      admin     POST PAGE/quality/evaluate
      admin     GET PAGE/quality/jobs/{id}
      admin     POST PAGE/quality/jobs/{id}/cancel
      admin     POST PAGE/quality/learn
      admin     GET PAGE/rules
      admin     POST PAGE/rules/check
      admin     POST PAGE/rules/file
      admin     POST PAGE/rules/impact
      admin     POST PAGE/rules/publish
      admin     POST PAGE/rules/grid
      reviewer  GET API/retired-cases
      reviewer  GET PAGE/reviews/next
      reviewer  POST PAGE/similarity/compare
      admin     POST PAGE/similarity/try
      admin     POST PAGE/similarity/publish
      admin     POST PAGE/upload/accept
      admin     GET PAGE/versions
      admin     GET PAGE/versions/changes
      admin     POST PAGE/versions/return
      admin     POST PAGE/versions/pull
      admin     GET PAGE/attributes
      admin     POST PAGE/attributes
      admin     GET PAGE/attribute
      admin     POST PAGE/attribute
      admin     POST PAGE/attribute/value
      admin     POST PAGE/attribute/values
      admin     POST PAGE/attribute/rename
      admin     POST PAGE/attribute/remove
      admin     GET PAGE/people
      admin     POST PAGE/people
      admin     POST PAGE/people/groups
      admin     POST PAGE/people/revoke
      admin     GET PAGE/connections
      admin     POST PAGE/connections/webhook
      admin     POST PAGE/connections/webhook/remove
      admin     POST PAGE/connections/address
      admin     POST PAGE/connections/address/remove
      admin     GET PAGE/data
      admin     GET PAGE/data/cases
      admin     POST PAGE/data/erase
      admin     POST PAGE/data/retention
      admin     POST PAGE/data/unlist
      admin     GET PAGE/audit
      admin     POST PAGE/rules/test
      admin     POST PAGE/subject/erase
      admin     GET PAGE/upload
      admin     POST PAGE/upload
      admin     POST PAGE/upload/preview
      admin     GET PAGE/monitor/report
      admin     POST PAGE/comparisons
      admin     POST PAGE/comparisons/{id}/close
      admin     POST PAGE/renewals
      admin     GET PAGE/renewal-jobs/{id}
      admin     GET PAGE/renewals/{id}
      admin     POST PAGE/renewals/{id}/shadow
      admin     POST PAGE/renewals/{id}/approve
      admin     POST PAGE/renewals/{id}/reject
      admin     POST PAGE/renewals/{id}/undo
      anyone    GET /
      anyone    GET /assets/{name}
      anyone    GET /docs
      anyone    GET /health
      anyone    HEAD /health
      anyone    GET /live
      anyone    HEAD /live
      anyone    GET /metrics
      anyone    GET /openapi.json
      anyone    GET /signin
      anyone    POST /signin
      anyone    GET /signin/callback
      anyone    GET /signin/provider
      anyone    POST /signout
      """
          .replace("API", Route.BASE)
          .replace("PAGE", Screen.BASE)
          .lines()
          .map(line -> List.of(line.split(" +", 2)))
          .toList();

  @Test
  void everyAddressIsInTheTableAndLetsInJustItsRoles(@TempDir Path path) {
    try (RunningServer running = new RunningServer(path, AccessOptions.DEFAULT)) {
      assertThat(running.server.endpoints())
          .containsExactlyInAnyOrderElementsOf(TABLE.stream().map(row -> row.get(1)).toList());
      assertThat(RANKS.subList(1, RANKS.size()))
          .isEqualTo(Stream.of(Role.values()).map(Role::toString).toList());
      SoftAssertions softly = new SoftAssertions();

      for (int rank = 0; rank < RANKS.size(); rank++) {
        Api holder =
            rank == 0
                ? running.api("")
                : running.as(
                    RANKS.get(rank), Role.valueOf(RANKS.get(rank).toUpperCase(Locale.ROOT)));
        String cookie = running.signIn(holder);
        for (List<String> row : TABLE) {
          String call =
              row.get(1)
                  .replace("{domain}", "pumps")
                  .replace("{id}", "x")
                  .replace("{name}", "icon.svg");
          String expected =
              rank >= RANKS.indexOf(row.get(0))
                  ? "let in"
                  : rank == 0 ? "asked to sign in" : "forbidden";
          softly
              .assertThat(outcome(running, call, holder, cookie))
              .as("%s as %s", call, RANKS.get(rank))
              .isEqualTo(expected);
        }
      }

      softly.assertAll();
      // An administrator's calls have begun jobs, which fail on three cases.
      Waiting.until(
          () -> running.service.jobs().list().stream(), jobs -> jobs.noneMatch(Job::running));
      assertThat(
              running
                  .page("GET /w/pumps/quality", running.signIn(running.as("last", Role.ADMIN)), "")
                  .body())
          .contains("It failed");
    }
  }

  private static String outcome(RunningServer running, String call, Api holder, String cookie) {
    HttpResponse<String> reply =
        call.contains(" /api/") && !holder.token().isEmpty()
            ? running.send(call, "", "Authorization", "Bearer " + holder.token())
            : running.page(call, cookie, "");
    return switch (reply.statusCode()) {
      case 401 -> call.equals("POST /signin") ? "let in" : "asked to sign in";
      case 303 ->
          RunningServer.header(reply, "Location").startsWith("/signin?")
              ? "asked to sign in"
              : "let in";
      case 403 -> "forbidden";
      case 200, 202, 400, 404, 409 -> "let in";
      default ->
          reply.statusCode()
              + ", with the log "
              + running.log.toString().lines().filter(line -> line.contains("error")).toList();
    };
  }
}
