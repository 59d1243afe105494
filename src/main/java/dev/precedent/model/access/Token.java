package dev.precedent.model.access;

import dev.precedent.model.Role;
import org.jspecify.annotations.Nullable;

/**
 * A token, without its secret.
 *
 * @param name who has it; the audit log knows them by this
 * @param role what it may do
 * @param created when, in ISO 8601
 * @param revoked when; null while it is valid
 */
public record Token(String name, Role role, String created, @Nullable String revoked) {}
