package dev.precedent.model.history;

/**
 * One step in the history of a domain's knowledge.
 *
 * @param number its place in the history, from 1
 * @param version the knowledge that came into use
 * @param at when, in ISO 8601
 * @param action what brought it into use, such as {@code solve}, {@code learn} or {@code restore}
 */
public record KnowledgeUse(long number, String version, String at, String action) {}
