package dev.precedent.workbench;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;

import dev.precedent.Erasure;
import dev.precedent.model.words.Spelling;
import j2html.tags.DomContent;

/** What an erasure did, and what it could not reach. */
public final class ErasureView {
  private ErasureView() {}

  public static DomContent of(Erasure done) {
    return each(
        Widgets.success(
            p(
                "Erased "
                    + Spelling.count(done.states(), "state")
                    + " of its cases and "
                    + Spelling.count(done.decisions().size(), "decision")
                    + "."),
            iff(!done.learning().isEmpty(), p(done.learning()))),
        Widgets.list("These files still hold it, and so may backups", done.files()),
        Widgets.list("These were kept, since they are now another's", done.reassigned()));
  }
}
