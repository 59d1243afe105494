# One scenario or more for each recipe in docs/knowledge/rules.md.
- name: Scale in proportion
  cases: &one
    a: {flow: 100, head: 50, fluid: water, power: 30, casing: iron, seal: single}
  problem: {flow: 150, head: 50, fluid: water}
  expect: {status: solved, solution: {power: 45, casing: iron}, fired: Power grows with flow}

- name: Correct for a difference, after scaling
  cases: *one
  problem: {flow: 150, head: 70, fluid: water}
  expect: {solution: {power: 49}}

- name: Substitute a part, and override the vote
  cases: *one
  problem: {flow: 100, head: 50, fluid: acid}
  expect: {solution: {casing: steel, seal: double}}

- name: A contraindicated precedent has no vote
  cases:
    near: {flow: 100, head: 50, fluid: acid, power: 30, casing: bronze, seal: double}
    far: {flow: 200, head: 50, fluid: acid, power: 50, casing: steel, seal: double}
  problem: {flow: 100, head: 50, fluid: acid}
  expect: {solution: {power: 25, casing: steel}}

- name: With only contraindicated precedents there is no answer
  cases: &bronze
    a: {flow: 100, head: 50, fluid: water, power: 30, casing: bronze, seal: double}
  problem: {flow: 100, head: 50, fluid: acid}
  expect: {status: abstained, solution: null}

- name: An unknown fluid does not pass as safe
  cases: *bronze
  problem: {flow: 100, head: 50}
  expect: {status: needs-information, asks: [fluid], reasons: [corrodes]}

- name: Clamp from below
  cases: *one
  problem: {flow: 1, head: 50, fluid: water}
  expect: {solution: {power: 2}}

- name: Clamp from above, and require a review
  cases:
    a: {flow: 100, head: 50, fluid: water, power: 150, casing: iron, seal: single}
  problem: {flow: 200, head: 50, fluid: water}
  expect: {status: needs-review, solution: {power: 200}, reasons: [Motor above 75 kW]}

- name: A plan when no case serves
  cases: *one
  problem: {flow: 480, head: 190, fluid: acid, leaks: yes}
  expect:
    status: solved
    solution: {plan: [isolate, flush, replace the seal, test], power: null}

- name: A plan without any case
  cases: {}
  problem: {flow: 480, fluid: oil, leaks: yes}
  expect: {solution: {plan: [isolate, replace the seal, test]}}

- name: No plan where a case serves
  cases: *one
  problem: {flow: 100, head: 50, fluid: water, leaks: yes}
  expect: {solution: {plan: null, power: 30}, notFired: A leak needs a new seal}

- name: A trial run is not retained
  cases: *one
  problem: {flow: 100, head: 50, trial: yes}
  confirm: {power: 31}
  expect: {retained: false, fired: Keep no trial run}

- name: Any other run is
  cases: *one
  problem: {flow: 100, head: 50}
  confirm: {power: 31}
  expect: {retained: true}

- name: Maintenance retires what is no longer allowed
  cases:
    old: {flow: 100, head: 50, fluid: acid, power: 30, casing: steel, seal: single}
    kept: {flow: 400, head: 150, fluid: oil, power: 130, casing: steel, seal: single}
  expect: {proposals: [retire old]}
