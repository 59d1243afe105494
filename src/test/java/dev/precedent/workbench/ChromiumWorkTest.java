package dev.precedent.workbench;

/** In Chromium, on one node with SQLite. */
class ChromiumWorkTest extends DailyWork {}
