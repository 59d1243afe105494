# Chooses an analogue-to-digital converter from parameterised design blocks. Each block is one case,
# whose constraints say what it can be configured to, and what it then draws and covers.
# The cases are SYNTHETIC: their formulas follow textbook trends, and describe no real product.
format: 1
name: design-blocks

problem:
  rate:    {type: number, unit: MS/s, range: [0.001, 2000], weight: 0, label: Sample rate}
  # Rates differ by factors, so they are compared by their logarithm.
  decades: {type: number, range: [-3, 3.3], formula: "log(rate) / log(10)", weight: 4, label: Sample rate in powers of ten}
  bits:    {type: number, range: [4, 24], weight: 4, label: Resolution}
  supply:  {type: number, unit: V, range: [0.8, 3.3]}
  node:    {type: ordinal, values: [180nm, 65nm, 28nm], label: Process}
  signal:  {type: category, values: [single-ended, differential]}

solution:
  block:  {type: category, values: [sar, interleaved sar, pipeline, flash, sigma-delta]}
  slices: {type: number, label: Converters in parallel}
  power:  {type: number, unit: mW}

retrieval:
  k: 1
  aggregate: {minkowski: 2}
