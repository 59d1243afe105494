package dev.precedent.rules.facts;

/**
 * How far the knowledge has aged, for the {@code retain} rules.
 *
 * @param outcomes how many its answers have had
 * @param cases how many it was calibrated on; 0 if it never was
 * @param renew the setting of that name in {@code domain.yaml}
 */
public record KnowledgeAge(long outcomes, int cases, String renew) {}
