format: 1
name: plans
problem:
  size: {type: number, range: [0, 50]}
solution:
  steps: {type: set, open: true}
