package dev.precedent.model.vocabulary;

import java.util.Locale;

/** The types that {@code domain.yaml} can name. */
public enum TypeName {
  NUMBER,
  CATEGORY,
  ORDINAL,
  BOOLEAN,
  STRING,
  SET,
  LIST,
  DATE,
  TIME,
  DATETIME,
  DURATION,
  LOCATION,
  TEXT,
  SERIES,
  VECTOR,
  GRAPH,
  IMAGE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
