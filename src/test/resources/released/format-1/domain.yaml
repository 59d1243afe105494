# What a case looks like in this domain, and how two cases are compared. Edit it freely.
format: 1
name: gears

# What is known about a problem. A type is number, category, ordinal, boolean, string, set,
# date, time, datetime, location, text, series, vector, graph or image.
#   range    a difference this wide scores 0; values outside it are allowed
#   weight   how much the attribute counts, 1 unless set; with 0 only the rules see it
#   column   the header in files, where it is not the name
problem:
  speed: {type: number, range: [0.1, 10]}
  load: {type: number, range: [0.1, 10]}
  heat: {type: number, range: [0, 9.9]}
  oil: {type: category, values: [clean, dark]}

# What is decided. Precedents vote on categories; numbers are averaged.
solution:
  state: {type: category, values: [failed, ok]}

# "precedent learn" chooses these, and each weight and measure, unless they are set here.
retrieval:
  # k: 5              # how many precedents an answer rests on
  # aggregate: mean   # or {minkowski: 2}, {minkowski: inf}

revise:
  minSupport: 0.6     # review when the winner has less of the vote
  minAgreement: 0.25  # review when numbers alone are decided, and the precedents agree less
  minCoverage: 0.25   # ask for more when a problem gives less of the total weight
  minSimilarity: 0.5  # abstain when the nearest case scores less
  # maxError: 0.05    # the part of unreviewed answers that may be wrong; learn must prove it
  # Whether a person reviews every answer whose confidence is only a share of the vote.
  reviewUncalibrated: false

files:
  id: id   # the column that names a case
  unknown: ["?", NA, N/A]   # these, like an empty cell, mean unknown
