- name: An allergic patient gets the other drug, dosed by weight
  cases: &strep
    a: {temperature: 39, days: 2, cough: no, exudate: yes, nodes: tender, diagnosis: strep throat, treatment: amoxicillin, dose: 1000}
  problem: {temperature: 39, days: 2, cough: no, exudate: yes, weight: 30, penicillinAllergy: yes}
  expect:
    status: needs-review
    solution: {treatment: azithromycin, dose: 360}

- name: No antibiotic is offered until allergy and weight are known
  cases: *strep
  problem: {temperature: 39, days: 2, cough: no, exudate: yes}
  expect:
    status: needs-information
    asks: [penicillinAllergy, weight]

- name: Without an allergy the first choice returns, up to its highest dose
  cases:
    a: {temperature: 39, days: 2, cough: no, exudate: yes, diagnosis: strep throat, treatment: azithromycin, dose: 500}
  problem: {temperature: 39, days: 2, cough: no, exudate: yes, weight: 80, penicillinAllergy: no}
  expect:
    solution: {treatment: amoxicillin, dose: 1000}

- name: Drooling stops everything
  problem: {temperature: 39, days: 2, cough: no, exudate: yes, drooling: yes}
  expect:
    status: abstained
    reasons: [airway]
