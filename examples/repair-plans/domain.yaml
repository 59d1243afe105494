# Plans and tools for the repair of rotating machines. The cases are synthetic.
format: 1
name: repair-plans
problem:
  machine: {type: category, values: [pump, mixer, compressor], weight: 2}
  part:    {type: category, values: [seal, bearing, impeller, gasket, coupling, diaphragm], weight: 3, required: true}
  power:   {type: number, unit: kW, range: [0, 100]}
  site:    {type: category, values: [workshop, plant, refinery], weight: 0}
  fluid:   {type: category, values: [water, oil, acid], weight: 0}
solution:
  steps:   {type: list, open: true}
  tools:   {type: set, open: true}
  minutes: {type: number, unit: min}
