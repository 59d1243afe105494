package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Maintenance;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.Role;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bodies that calls take. A key that may be null may be left out. */
final class Requests {
  private Requests() {}

  /** A reviewer's three verdicts. */
  enum Judgement {
    ACCEPT,
    CORRECT,
    REJECT;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  record NewDecision(
      Map<String, JsonNode> problem,
      @Nullable String businessKey,
      @Nullable String context,
      @Nullable String date,
      @Nullable Boolean dryRun) {}

  record Message(String name, @Nullable Map<String, JsonNode> findings) {}

  record Answers(Map<String, JsonNode> problem) {}

  record Retrieval(
      Map<String, JsonNode> problem,
      @Nullable Integer k,
      @Nullable String where,
      @Nullable Double least,
      @Nullable Boolean approximate,
      @Nullable String context) {}

  record Review(
      Judgement verdict,
      @Nullable String task,
      @Nullable Map<String, JsonNode> solution,
      @Nullable String reason,
      @Nullable Boolean newClass) {}

  record Confirmation(
      @Nullable Map<String, JsonNode> solution,
      @Nullable String reason,
      @Nullable Boolean newClass) {}

  record NewValue(String attribute, String value) {}

  record NewCase(
      Map<String, JsonNode> problem,
      @Nullable List<String> constraints,
      Map<String, JsonNode> solution) {}

  record CaseEdit(
      @Nullable Map<String, JsonNode> problem,
      @Nullable Map<String, JsonNode> solution,
      @Nullable List<String> constraints,
      @Nullable String explanation) {}

  record Upkeep(@Nullable Condensing condense, @Nullable Boolean apply) {
    Maintenance.Mode mode() {
      return Boolean.TRUE.equals(apply) ? Maintenance.Mode.APPLY : Maintenance.Mode.PREVIEW;
    }
  }

  record Retaining(
      @Nullable Integer decisions, @Nullable Integer events, @Nullable Integer replies) {}

  record Learning(@Nullable Long seed, @Nullable String byGroup, @Nullable Boolean dryRun) {}

  record Publication(
      @Nullable String version,
      @Nullable Map<String, String> files,
      @Nullable Map<String, String> base64Files,
      @Nullable Boolean replace,
      @Nullable Boolean overwrite) {}

  record Filling(@Nullable Double least, @Nullable Boolean apply) {}

  record Proposing(@Nullable Integer count, @Nullable List<Integer> accept) {}

  record Naming(String name, @Nullable List<String> decisions) {}

  record Erasing(@Nullable String id, @Nullable String subject) {}

  record NewToken(
      String name, Role role, @Nullable List<String> groups, @Nullable String expires) {}

  record Membership(List<String> groups) {}

  record NewAddress(String url, @Nullable Map<String, String> headers) {}

  record NewWebhook(String name, String url, @Nullable List<String> types) {}

  static <T> Map<String, T> orNone(@Nullable Map<String, T> given) {
    return requireNonNullElse(given, Map.of());
  }

  static String orEmpty(@Nullable String given) {
    return requireNonNullElse(given, "");
  }
}
