// Completes the facts, attributes, values and groups of a rule, from what the domain declares.
(() => {
  /** @type {FactType[]} */
  const facts = JSON.parse(
    document.querySelector("[data-facts]")?.getAttribute("data-facts") ?? "[]",
  );

  /** @param {string | undefined} name */
  const fieldsOf = (name) => facts.find((fact) => fact.name === name)?.fields ?? [];
  /** @param {string} name */
  const capital = (name) => name.charAt(0).toUpperCase() + name.slice(1);

  /**
   * The fact whose brackets are still open at the end of some text.
   * @param {string} text
   */
  function openFact(text) {
    const open = [];
    for (const [token, name] of text.matchAll(/"(?:[^\\"\n]|\\.)*"?|\/\/.*|(\w*)\s*\(|\)/g)) {
      if (token === ")") {
        open.pop();
      } else if (name !== undefined) {
        open.push(name);
      }
    }
    return open.reverse().find((name) => fieldsOf(name).length > 0);
  }

  /**
   * What may stand in a text that is open after some code.
   * @param {string} before
   */
  function texts(before) {
    if (/ruleflow-group\s*$/.test(before)) {
      return facts.flatMap((fact) => fact.groups);
    }
    const [, compared, set] =
      before.match(
        /(?:(\w+)\s*(?:[=!<>]=?|(?:not )?contains|(?:not )?in\s*\((?:\s*"[^"]*"\s*,)*)|\bset(\w+)\s*\()\s*$/,
      ) ?? [];
    return facts
      .flatMap((fact) => fact.fields)
      .filter(({ name }) => name === compared || capital(name) === set)
      .flatMap((field) => field.values);
  }

  /**
   * What may stand as a word after some code of a rule.
   * @param {string} before
   * @param {string} begun
   */
  function words(before, begun) {
    const variable = before.match(/(\$\w+)\.$/)?.[1];
    if (variable) {
      const bound = [...before.matchAll(/(\$\w+)\s*:\s*([A-Z]\w*)/g)].find(
        (each) => each[1] === variable,
      )?.[2];
      const names = fieldsOf(bound).map((field) => field.name);
      return /\bthen\b/.test(before)
        ? names.flatMap((name) => [`get${capital(name)}()`, `set${capital(name)}(`])
        : names;
    }
    const fact = openFact(before);
    if (fact && !/\bthen\b/.test(before)) {
      return /(?:[(,:]|&&|\|\|)\s*$/.test(before) ? fieldsOf(fact).map((field) => field.name) : [];
    }
    return /^[^A-Z]/.test(begun)
      ? []
      : facts
          .filter(
            (each) =>
              /\bnew\s+$/.test(before) === each.inserts.length > 0 || !/\bthen\b/.test(before),
          )
          .map((each) => each.name);
  }

  CodeMirror.registerHelper("hint", "drl", (editor) => {
    const to = editor.getCursor();
    const all = editor.getRange({ line: 0, ch: 0 }, to);
    const rule = all.slice([...all.matchAll(/^\s*rule\s/gm)].at(-1)?.index ?? 0);
    const line = rule.slice(rule.lastIndexOf("\n") + 1).replace(/"(?:[^\\"]|\\.)*"/g, "''");
    const inText = line.match(/"([^"]*)$/)?.[1];
    const begun = inText ?? line.match(/\w*$/)?.[0] ?? "";
    const before = rule.slice(0, rule.length - begun.length - (inText === undefined ? 0 : 1));
    const closed = editor.getRange(to, { line: to.line, ch: to.ch + 1 }) === '"';
    const offered = /^[^"]*\/\//.test(line)
      ? []
      : inText === undefined
        ? words(before, begun)
        : texts(before);
    return {
      from: { line: to.line, ch: to.ch - begun.length },
      to,
      list: [...new Set(offered)]
        .filter((each) => each !== begun && each.toLowerCase().startsWith(begun.toLowerCase()))
        .map((each) => ({
          displayText: each,
          text:
            inText === undefined ? each : JSON.stringify(each).slice(1, closed ? -1 : undefined),
        })),
    };
  });
})();
