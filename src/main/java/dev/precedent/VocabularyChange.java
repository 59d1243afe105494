package dev.precedent;

import java.util.List;

/**
 * What a change of the vocabulary did.
 *
 * @param cases how many cases were rewritten
 * @param rules each place in a rule or a process that still has the old name, as {@code file:line:
 *     text}
 * @param notes what else to know
 */
public record VocabularyChange(int cases, List<String> rules, List<String> notes) {}
