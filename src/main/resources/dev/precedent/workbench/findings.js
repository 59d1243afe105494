// Keeps the findings with their entry of the browser's history. Back and reload bring them again,
// with the mark that makes a second recording the same as the first. Any link begins anew.
(() => {
  const kept = document.querySelector("[data-kept]");
  const notice = document.getElementById("recorded");
  if (!kept || !notice) {
    return;
  }
  const controls = () =>
    [...kept.querySelectorAll("[name]")].filter(
      (each) =>
        each instanceof HTMLInputElement ||
        each instanceof HTMLSelectElement ||
        each instanceof HTMLTextAreaElement,
    );
  /** @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control */
  const isTick = (control) => ["radio", "checkbox"].includes(control.type);

  /** @param {string} recorded the address of the decision that these very findings made */
  function keep(recorded) {
    const findings = controls()
      .filter((each) => !isTick(each) || (each instanceof HTMLInputElement && each.checked))
      .map((each) => [each.name, each.value]);
    history.replaceState({ findings, recorded }, "");
    notice?.toggleAttribute("hidden", !recorded);
  }

  const [navigation] = performance.getEntriesByType("navigation");
  const returned =
    navigation instanceof PerformanceNavigationTiming && navigation.type !== "navigate";
  if (returned && history.state?.findings) {
    const before = new URLSearchParams(history.state.findings);
    /** @type {Map<string, string[]>} */
    const left = new Map([...before.keys()].map((name) => [name, before.getAll(name)]));
    for (const control of controls()) {
      if (control instanceof HTMLInputElement && isTick(control)) {
        control.checked = before.getAll(control.name).includes(control.value);
      } else {
        control.value = left.get(control.name)?.shift() ?? control.value;
      }
    }
  }
  keep((returned && history.state?.recorded) || "");
  kept.addEventListener("input", () => keep(""));

  document.addEventListener("htmx:configRequest", (event) => {
    if (event.detail.elt.hasAttribute("data-records") && history.state?.recorded) {
      event.preventDefault();
      location.assign(history.state.recorded);
    }
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.elt.hasAttribute("data-records")) {
      keep(detail.xhr.getResponseHeader("HX-Redirect") ?? "");
    }
  });
})();
