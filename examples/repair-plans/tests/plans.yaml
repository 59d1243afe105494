- name: Acid is flushed, behind a face shield
  problem: {machine: pump, part: impeller, power: 11, fluid: acid}
  expect:
    status: solved
    solution:
      steps: [Isolate the motor, Drain the pump, Flush with water, Open the casing, Replace the impeller, Close the casing, Run a test]
      tools: [face shield, impeller wrench, spanner set]

- name: A refinery's bearing is pressed, not heated
  problem: {machine: compressor, part: bearing, power: 7.5, site: refinery}
  expect:
    solution:
      tools: [bearing puller, hydraulic press, spanner set]
    fired: ["A refinery needs a permit, and allows no heat"]

- name: A part that no case has takes the place of the precedents' own, and a careless plan is mended
  cases:
    a: {machine: pump, part: impeller, power: 11, steps: [Open the casing, "Replace the impeller [minutes=50]"]}
    b: {machine: pump, part: gasket, power: 11, steps: [Open the casing, "Replace the gasket [minutes=20]"]}
  problem: {machine: pump, part: diaphragm, power: 11}
  expect:
    solution:
      steps: [Isolate the motor, Open the casing, Replace the diaphragm]
      minutes: 25
