- name: A small repair under warranty is paid at once
  problem: {serial: A100, product: washer, symptom: leak}
  tasks:
    - {name: orders, findings: {ageMonths: 8}}
  expect:
    status: solved
    solution: {part: seal, cover: full, cost: 78}
    fired: [Cover by age, Price the repair]

- name: An unknown serial waits for a proof of purchase
  problem: {serial: X1, product: washer, symptom: leak}
  tasks:
    - {name: orders, error: "404"}
  expect:
    status: needs-information
    reasons: [proof of purchase]

- name: A claim lapses without that proof
  problem: {serial: X1, product: washer, symptom: leak}
  tasks:
    - {name: orders, error: "404"}
    - {name: Two weeks}
  expect:
    status: abstained

- name: Before 2027 an older board is covered for the part alone
  date: 2026-12-31
  problem: {serial: B200, product: washer, symptom: no power, ageMonths: 31}
  expect:
    status: solved
    solution: {cover: parts, cost: 210}

- name: From 2027 its labour is covered too, which needs approval
  date: 2027-01-01
  problem: {serial: B200, product: washer, symptom: no power, ageMonths: 31}
  expect:
    status: needs-review
    solution: {cover: full, cost: 270}
    fired: [Goodwill for boards from 2027, Two people approve a large claim]

- name: Without the age a person decides
  problem: {serial: A100, product: washer, symptom: no heat}
  expect:
    status: needs-review
    fired: [No cover is decided without the age]
