format: 1
name: claims
problem:
  amount:   {type: number, range: [0, 100]}
  member: {type: boolean, weight: 0}
solution:
  cost: {type: number}
