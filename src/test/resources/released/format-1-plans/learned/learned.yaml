# Written by "precedent learn", which replaces it. To keep a weight, a measure or a formula,
# copy it to domain.yaml. Deleting this folder returns to the authored knowledge.
format: 1
basis: {domain: 803cf8a7ee07127a, rules: ce36d6f170740162, revision: 1, feedback: 0, score: 1.0}
similarity:
  attributes: {}
k: 5
novelty: novelty-6dc41042.json
confidence:
  slope: 0.8812
  offset: 1.458
  coverage: 0.9
  needs: [size]
  cases: 60
  threshold: 0.0
  budget: {maxError: 0.05, risk: 0.05, perClass: true, stated: false}
  margins: {}
