package dev.precedent.calls;

import dev.precedent.model.Status;
import dev.precedent.model.Values;
import org.jspecify.annotations.Nullable;

/**
 * What a handler or an address is given.
 *
 * @param key the same for every attempt at one call, and for no other call
 * @param domain the domain's name
 * @param call the call's name
 * @param decision the decision's id
 * @param businessKey the caller's own name for the matter, or empty
 * @param date the decision's date, in ISO 8601
 * @param problem all that is known of it so far
 * @param status the one that the decision would have if its process ended now. Only {@code solved}
 *     is an answer to act on
 * @param solution the answer so far; null before there is one, and once it is withheld or rejected
 * @param verdict the latest verdict, or empty
 */
public record TaskCall(
    String key,
    String domain,
    String call,
    String decision,
    String businessKey,
    String date,
    Values problem,
    Status status,
    @Nullable Values solution,
    String verdict) {}
