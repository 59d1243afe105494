// Draws the BPMN diagram, and marks the nodes and flows of a decision's path.
(() => {
  const place = document.querySelector(".diagram");
  if (!(place instanceof HTMLElement)) {
    return;
  }
  const path = (place.dataset.path ?? "").split(" ").filter((id) => id !== "");
  place.replaceChildren();
  try {
    const diagram = new bpmnvisu.BpmnVisualization({ container: place });
    diagram.load(place.dataset.bpmn ?? "");
    const bounds = diagram.graph.getGraphBounds();
    if (bounds.width < 1) {
      throw new Error("no layout");
    }
    place.style.aspectRatio = `${bounds.width + 40} / ${bounds.height + 60}`;
    new ResizeObserver(() => diagram.navigation.fit({ type: "Center", margin: 16 })).observe(place);

    const registry = diagram.bpmnElementsRegistry;
    const flows = registry.getModelElementsByKinds("sequenceFlow");
    const taken = flows.filter(
      ({ sourceRefId, targetRefId }) =>
        path.some((id, index) => id === sourceRefId && path[index + 1] === targetRefId) ||
        (path.includes(targetRefId) &&
          flows.filter((flow) => flow.targetRefId === targetRefId).length === 1),
    );
    const stroke = { color: "#0f6674", width: 3 };
    registry.updateStyle(path, { stroke, fill: { color: "#d9eef1" } });
    registry.updateStyle(
      taken.map((flow) => flow.id),
      { stroke },
    );
    registry.addCssClasses(path, "ran");

    for (const id of path) {
      const name = registry.getModelElementsByIds(id)[0]?.name;
      if (name) {
        document
          .getElementById("steps")
          ?.append(Object.assign(document.createElement("li"), { textContent: name }));
      }
    }
  } catch {
    place.role = "alert";
    place.className = "alert";
    place.textContent =
      "This process has no diagram that can be drawn. Open cycle.bpmn in a BPMN modeller, and save it with a layout.";
  }
})();
