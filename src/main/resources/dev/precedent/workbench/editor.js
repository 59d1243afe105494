// Turns each file's textarea into an editor, and shows what the check finds at its line.
(() => {
  /** @type {Map<string, Editor>} */
  const editors = new Map();
  /** @type {Array<() => void>} */
  let shown = [];

  CodeMirror.defineSimpleMode("drl", {
    start: [
      { regex: /\/\/.*/, token: "comment" },
      { regex: /\/\*/, token: "comment", next: "comment" },
      { regex: /"(?:[^\\"]|\\.)*"?/, token: "string" },
      {
        regex:
          /(?:rule|when|then|end|ruleflow-group|salience|no-loop|lock-on-active|package|import|function|declare|query|dialect|not|exists|forall|accumulate|from|eval|and|or|in|new|if|else|return|modify|insert|delete|update)\b/,
        token: "keyword",
      },
      { regex: /(?:true|false|null)\b/, token: "atom" },
      { regex: /\d+(?:\.\d+)?/, token: "number" },
      { regex: /\$\w+/, token: "variable-2" },
      { regex: /[A-Z]\w*/, token: "type" },
      { regex: /\w+/, token: "variable" },
    ],
    comment: [
      { regex: /.*?\*\//, token: "comment", next: "start" },
      { regex: /.*/, token: "comment" },
    ],
  });

  /** @param {HTMLTextAreaElement} area */
  function attach(area) {
    const path = area.dataset.path ?? "";
    const editor = CodeMirror.fromTextArea(area, {
      mode: /\.drl$/i.test(path)
        ? "drl"
        : /\.ya?ml$/i.test(path)
          ? "yaml"
          : path.endsWith(".bpmn")
            ? "xml"
            : null,
      lineNumbers: true,
      lineWrapping: true,
      indentUnit: 4,
      screenReaderLabel: path,
      // Tab leaves the editor, as it leaves any other control.
      extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Space": "autocomplete" },
      hintOptions: { completeSingle: false },
    });
    editor.on("change", () => {
      editor.save();
      area.dispatchEvent(new Event("input", { bubbles: true }));
      document.body.dispatchEvent(new Event("edited"));
      document.getElementById("tried")?.replaceChildren();
    });

    editor.on("inputRead", (_, change) => {
      if (
        /\.drl$/i.test(path) &&
        change.origin === "+input" &&
        /[\w".]$/.test(change.text.join("\n"))
      ) {
        editor.showHint();
      }
    });
    area.addEventListener("replaced", () => editor.setValue(area.value));
    editors.set(path, editor);
  }

  /** @param {Element} fault */
  function placeOf(fault) {
    return {
      editor: editors.get(fault.getAttribute("data-file") ?? ""),
      line: Math.max(0, Number(fault.getAttribute("data-line")) - 1),
    };
  }

  function showFaults() {
    for (const clear of shown) {
      clear();
    }
    shown = [];
    for (const fault of document.querySelectorAll("#checked .faults li")) {
      const { editor, line } = placeOf(fault);
      if (editor) {
        const note = document.createElement("div");
        note.className = `at-line ${fault.className}`;
        note.textContent = fault.querySelector("span")?.textContent ?? "";
        const widget = editor.addLineWidget(Math.min(line, editor.lastLine()), note);
        shown.push(() => widget.clear());
      }
    }
  }

  function refresh() {
    for (const area of document.querySelectorAll("textarea")) {
      if (area.closest("details")?.open && area.dataset.path && !editors.has(area.dataset.path)) {
        attach(area);
      }
    }
    for (const editor of editors.values()) {
      editor.refresh();
    }
    showFaults();
  }

  document.addEventListener("click", ({ target }) => {
    const fault =
      target instanceof Element && target.matches(".place") ? target.closest("li") : null;
    if (fault) {
      document
        .getElementsByName(`file.${fault.dataset.file}`)[0]
        ?.closest("details")
        ?.setAttribute("open", "");
      refresh();
      const { editor, line } = placeOf(fault);
      editor?.setCursor({ line, ch: 0 });
      editor?.focus();
    }
  });
  document.addEventListener("htmx:afterSettle", refresh);
  document.addEventListener("toggle", refresh, true);
  refresh();
})();
