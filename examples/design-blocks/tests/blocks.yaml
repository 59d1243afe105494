- name: A need within a block's family gets the fewest slices that serve
  problem: {rate: 100, bits: 9, supply: 1, node: 28nm, signal: differential}
  expect:
    status: solved
    solution: {block: interleaved sar, slices: 6, power: 5.824}

- name: A need beyond every family gets the nearest design, and a review
  problem: {rate: 400, bits: 16, supply: 2.5, node: 65nm, signal: differential}
  expect:
    status: needs-review
    solution: {block: pipeline}
    fired:
      - Allow a tenth more power for a block at its limit
      - An engineer accepts a lower rate
      - An engineer accepts fewer bits
