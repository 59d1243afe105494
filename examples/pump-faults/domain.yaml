# Fault diagnosis for centrifugal pumps, with an estimate of the repair.
# The cases are SYNTHETIC: they were generated for this example and describe no real pump.
format: 1
name: pump-faults

problem:
  power:              {type: number, unit: kW, range: [5, 200], weight: 0.5}
  vibration:          {type: number, unit: mm/s, range: [0, 14], weight: 2}
  bearingTemperature: {type: number, unit: °C, range: [30, 110], weight: 2}
  flow:               {type: number, unit: m3/h, weight: 0}
  ratedFlow:          {type: number, unit: m3/h, weight: 0}
  # Neither flow says much alone; their ratio does.
  delivery:           {type: number, range: [0.4, 1.1], formula: "flow / ratedFlow", weight: 2}
  leakage:            {type: ordinal, values: [none, drips, stream], weight: 2}
  noise:
    type: category
    values: [normal, grinding, crackling, humming]
    weight: 2
    measure:
      table:   # easily confused by ear
        grinding: {crackling: 0.4, humming: 0.3}
        crackling: {grinding: 0.4}
        humming: {grinding: 0.3, normal: 0.3}
  # These say nothing about the fault, so retrieval ignores them. The rules use them for the repair.
  fluid:              {type: category, values: [water, oil, acid], weight: 0}
  confined:           {type: boolean, weight: 0}

solution:
  fault: {type: category, values: [worn bearing, cavitation, seal failure, misalignment, clogged impeller]}
  hours: {type: number, unit: h}

revise:
  minSupport: 0.6
  minCoverage: 0.4
  minSimilarity: 0.6
