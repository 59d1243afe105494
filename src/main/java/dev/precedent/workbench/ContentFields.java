package dev.precedent.workbench;

import static j2html.TagCreator.button;
import static j2html.TagCreator.fieldset;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.img;
import static j2html.TagCreator.input;
import static j2html.TagCreator.legend;
import static j2html.TagCreator.textarea;

import dev.precedent.model.ContentType;
import dev.precedent.model.Picture;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import j2html.tags.DomContent;
import j2html.tags.specialized.InputTag;

/** The controls of texts, series, vectors, graphs and pictures. */
final class ContentFields {
  /** What a picture's control sends while it holds the picture that it began with. */
  static final String KEPT = "kept";

  private ContentFields() {}

  /** The page's script puts a chosen file's content into the named control. */
  static DomContent control(Attribute attribute, String heading, Value value, String shown) {
    String name = Fields.name(attribute.name());
    InputTag picker = input().withType("file").withData("fills", name);
    if (attribute.type() instanceof ContentType.Image) {
      return fieldset(
              legend(heading),
              Widgets.hidden(name, shown),
              img()
                  .withClass("picture")
                  .withAlt("The picture")
                  .withCondSrc(
                      value instanceof Picture,
                      value instanceof Picture picture ? picture.preview().toString() : ""),
              Widgets.box(
                  "actions",
                  picker.withAccept("image/png,image/jpeg").attr("aria-label", heading),
                  button("Remove").withType("button").withClass("small").withData("empties", name)))
          .withClass("field wide");
    }
    DomContent box =
        textarea("\n" + shown)
            .withName(name)
            .withRows("3")
            .withPlaceholder("Unknown · " + attribute.describeValues())
            .attr("aria-label", heading)
            .condAttr(attribute.type() instanceof ContentType, "spellcheck", "false");
    return fieldset(
            legend(heading),
            box,
            iff(
                attribute.type() instanceof ContentType,
                picker.attr("aria-label", heading + " from a file")))
        .withClass("field wide");
  }
}
