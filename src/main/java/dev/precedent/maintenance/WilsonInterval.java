package dev.precedent.maintenance;

/** Wilson's score interval for a proportion. */
record WilsonInterval(double low, double high) {
  private static final double ACCEPT = 1.645;
  private static final double DROP = 1.150;

  static WilsonInterval of(double hits, double tries, double z) {
    if (tries == 0) {
      return new WilsonInterval(0, 1);
    }
    double centre = hits + z * z / 2;
    double reach = z * Math.sqrt(hits * (tries - hits) / tries + z * z / 4);
    return new WilsonInterval(
        (centre - reach) / (tries + z * z), (centre + reach) / (tries + z * z));
  }

  /**
   * IB3's test of a case: its hit rate is clearly above its class's frequency (Aha, Kibler and
   * Albert 1991).
   */
  static boolean isAcceptable(int hits, int tries, long inClass, long all) {
    return of(hits, tries, ACCEPT).low > of((double) inClass, (double) all, ACCEPT).high;
  }

  /** Its hit rate is clearly below that. */
  static boolean isBad(int hits, int tries, long inClass, long all) {
    return of(hits, tries, DROP).high < of((double) inClass, (double) all, DROP).low;
  }
}
