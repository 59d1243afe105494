# The whole: a case holds all levels of one picture, and what it turned out to show.
format: 1
name: findings
problem:
  picture:    {type: image, weight: 0}
  silhouette: {type: image, measure: shape, weight: 3}
  form:       {type: category, values: [round, elongated, lobed]}
  margin:     {type: category, values: [sharp, fuzzy]}
  prototype:  {type: boolean, weight: 0}   # the most typical case of its finding
solution:
  finding: {type: category, values: [pore, shrinkage, crack, inclusion]}
revise:
  # An answer below either is weak, and the process segments the picture again.
  minSupport: 0.8
  minSimilarity: 0.9
