// Keeps each edited file in the browser's storage, until it is published or discarded.
(() => {
  const form = document.querySelector("[data-drafts]");
  if (!(form instanceof HTMLElement)) {
    return;
  }
  const prefix = `precedent.draft/${form.dataset.drafts}/`;
  /** So many tries to publish are remembered, since the reply to any of them may have been lost. */
  const TRIES = 5;
  /** @type {Set<string>} */
  const seen = new Set();

  /** @typedef {{ text: string, base: string, sent: string[] }} Draft */
  /** @type {(path: string) => Draft | null} */
  const load = (path) => JSON.parse(localStorage.getItem(prefix + path) ?? "null");
  const files = () =>
    [...form.querySelectorAll("textarea")].flatMap((area) => {
      const file = area.closest("details");
      const base = file?.querySelector("input");
      const published = file?.dataset.published?.replace(/\r\n?/g, "\n") ?? "";
      return area.dataset.path && file && base
        ? [{ path: area.dataset.path, area, file, base, published }]
        : [];
    });

  /**
   * @param {ReturnType<typeof files>[number]} file
   * @param {string[]} sent
   */
  function save({ path, area, base, published }, sent) {
    if (area.value === published && sent.length === 0) {
      localStorage.removeItem(prefix + path);
    } else {
      localStorage.setItem(
        prefix + path,
        JSON.stringify({ text: area.value, base: base.value, sent }),
      );
    }
  }

  /** @param {string} path */
  function announce(path) {
    const banner = Object.assign(document.createElement("div"), { className: "warning banner" });
    const discard = Object.assign(document.createElement("button"), {
      type: "button",
      textContent: "Discard them",
    });
    discard.dataset.discards = path;
    banner.append(
      Object.assign(document.createElement("p"), {
        textContent: `Your edits of ${path} are back. They are not published.`,
      }),
      discard,
    );
    document.getElementById("drafts")?.append(banner);
  }

  function restore() {
    for (const each of files().filter(({ path }) => !seen.has(path))) {
      seen.add(each.path);
      const draft = load(each.path);
      if (draft?.text === each.published) {
        localStorage.removeItem(prefix + each.path);
      } else if (draft) {
        const landed = draft.sent.includes(each.published);
        each.base.value = landed ? each.base.value : draft.base;
        each.area.value = draft.text;
        each.file.open = true;
        save(each, []);
        each.area.dispatchEvent(new Event("replaced"));
        document.body.dispatchEvent(new Event("edited"));
        announce(each.path);
      }
    }
  }

  form.addEventListener("input", ({ target }) => {
    for (const each of files().filter(({ area }) => area === target)) {
      save(each, load(each.path)?.sent ?? []);
    }
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    for (const each of files().filter(({ path }) => detail.formData.has(`file.${path}`))) {
      const sent = load(each.path)?.sent ?? [];
      for (const text of sent) {
        detail.formData.append(`sent.${each.path}`, text);
      }
      if (detail.path.endsWith("/publish") && each.area.value !== each.published) {
        save(each, [...new Set([...sent, each.area.value])].slice(-TRIES));
      }
    }
  });

  document.addEventListener("click", ({ target }) => {
    const { discards, keeps, base = "" } = target instanceof HTMLElement ? target.dataset : {};
    if (discards && confirm(`Discard your edits of ${discards}?`)) {
      localStorage.removeItem(prefix + discards);
      location.reload();
    }
    for (const each of files().filter(({ path }) => path === keeps)) {
      each.base.value = base;
      save(each, []);
      document.getElementById("tried")?.replaceChildren();
      document.body.dispatchEvent(new Event("edited"));
    }
  });

  // A draft of a file that is not published yet needs its place in the page first.
  document.addEventListener("DOMContentLoaded", async () => {
    const paths = Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
    for (const path of paths.filter((each) => !seen.has(each))) {
      if (load(path)?.text.trim()) {
        await htmx.ajax("POST", form.dataset.adds ?? "", { target: "#added", values: { path } });
      } else {
        localStorage.removeItem(prefix + path);
      }
    }
  });
  document.addEventListener("htmx:afterSettle", restore);
  restore();
})();
