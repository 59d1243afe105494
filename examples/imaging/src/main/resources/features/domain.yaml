# Symbolic features of a segmented shape. It has no cases: rules/words.drl makes every answer.
format: 1
name: features
problem:
  elongation: {type: number, range: [1, 10]}   # the longer axis over the shorter
  fill:       {type: number, range: [0, 1]}    # how much it overlaps its own ellipse
  ramp:       {type: number, range: [0, 1]}    # 0 where the grey level jumps at its edge
solution:
  form:   {type: category, values: [round, elongated, lobed]}
  margin: {type: category, values: [sharp, fuzzy]}
