package dev.precedent.learning;

/** How much a learning tries. */
enum Effort {
  /** One forest and one network beside the authored similarity, as {@code init} can afford. */
  QUICK,
  /** Every design that suits the domain. */
  THOROUGH
}
