package dev.precedent.maintenance;

/**
 * A batch that was taken back.
 *
 * @param kind the command that had made it
 * @param revision the revision that it had made
 * @param restored how many cases are again as they were before it
 * @param cases how many are now current
 */
public record Undone(String kind, long revision, int restored, long cases) {}
