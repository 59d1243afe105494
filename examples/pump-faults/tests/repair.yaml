# A scenario with its own cases gives the same result whatever is stored.

- name: Hours grow with the cube root of the power
  cases: &bearing
    small: {power: 10, vibration: 9, bearingTemperature: 92, noise: grinding, fluid: water, fault: worn bearing, hours: 3}
  problem: {power: 80, vibration: 9, bearingTemperature: 92, noise: grinding, fluid: water}
  expect:
    status: solved
    solution: {fault: worn bearing, hours: 6}
    fired: [Scale the work to this pump's size]

- name: Acid in a confined space takes flushing, a permit and breathing gear
  cases: *bearing
  problem: {power: 10, vibration: 9, bearingTemperature: 92, noise: grinding, fluid: acid, confined: yes}
  expect:
    solution: {hours: 7.5}
    fired: [Add the flushing that acid needs, Acid in a confined space needs breathing gear]
    notFired: [A large pump in a confined space needs a hoist]

- name: A large pump in a confined space takes more than a shift
  cases: *bearing
  problem: {power: 160, vibration: 9, bearingTemperature: 92, noise: grinding, fluid: water, confined: yes}
  expect:
    status: needs-review
    reasons: [more than one shift]
    fired: [A large pump in a confined space needs a hoist]

- name: Water needs no flushing
  cases:
    acid: {power: 10, vibration: 9, bearingTemperature: 92, noise: grinding, fluid: acid, fault: worn bearing, hours: 5}
  problem: {power: 10, vibration: 9, bearingTemperature: 92, noise: grinding, fluid: water}
  expect:
    solution: {hours: 3}

# Without cases, the stored ones answer.
- name: A running leak of an unknown fluid is not approached
  problem: {vibration: 3, bearingTemperature: 55, noise: normal, leakage: stream}
  expect:
    status: needs-information
    asks: [fluid]
