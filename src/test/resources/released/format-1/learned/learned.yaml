# Written by "precedent learn", which replaces it. To keep a weight, a measure or a formula,
# copy it to domain.yaml. Deleting this folder returns to the authored knowledge.
format: 1
basis: {domain: 5957231b6f63d8d5, rules: e3b0c44298fc1c14, revision: 1, feedback: 0, score: 0.978862}
similarity:
  attributes:
    speed:
      weight: 0.243
      measure: {linear: 14.7}
    load:
      weight: 0.38
      measure: {linear: 14.2}
    heat:
      weight: 1.81
      measure: {linear: 14.3}
    oil: {weight: 0.464}
    speedTimesLoad:
      weight: 2.11
      measure: {linear: 115.0}
      formula: speed * load
      range: [0.0, 89.0]
k: 10
vote: {sharpness: 4.0, blend: 0.5, identical: 0.6}
forest: forest-b4da654c.txt
novelty: novelty-4a04db89.json
confidence:
  slope: 1.141
  offset: 0.5415
  coverage: 0.9
  needs: [speed, load, heat, oil]
  cases: 240
  threshold: 0.7321
  budget: {maxError: 0.05, risk: 0.05, perClass: true, stated: false}
  margins: {}
