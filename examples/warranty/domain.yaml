# Warranty claims on household appliances. The cases, prices and orders are synthetic.
format: 1
name: warranty
problem:
  serial:    {type: category, values: [], open: true, weight: 0, required: true}
  product:   {type: category, values: [washer, dryer, dishwasher], weight: 2, required: true}
  symptom:   {type: category, values: [leak, noise, no heat, no power], weight: 3, required: true}
  ageMonths: {type: number, range: [0, 60], valid: [0, 600], label: Age in months}
solution:
  part:  {type: category, values: [seal, pump, bearing, heater, board]}
  cover: {type: category, values: [full, parts, none]}
  cost:  {type: number, unit: EUR}

constants:
  hourlyRate: 60
  approvalLimit: 250

calls:
  orders: {timeLimit: 5, retries: 2}
