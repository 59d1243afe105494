package dev.precedent.server;

import java.util.List;
import java.util.stream.Stream;

/** Every call of the API. */
final class Routes {
  static final List<Route> ALL =
      Stream.of(
              DecisionRoutes.ALL,
              CaseRoutes.ALL,
              PatternRoutes.ALL,
              AdminRoutes.ALL,
              OperationRoutes.ALL)
          .flatMap(List::stream)
          .toList();

  private Routes() {}
}
