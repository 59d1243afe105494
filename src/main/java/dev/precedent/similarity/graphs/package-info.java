/** What two labelled graphs share: neighbourhoods, and a matching of their nodes. */
@NullMarked
package dev.precedent.similarity.graphs;

import org.jspecify.annotations.NullMarked;
