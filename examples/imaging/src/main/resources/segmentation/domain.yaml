# Parameter selection: a case maps a picture's statistics to the setting that segmented it well.
format: 1
name: segmentation
problem:
  noise:       {type: number, range: [0, 1], weight: 3}   # neighbours' differences, against the object's contrast
  extent:      {type: number, range: [0, 0.3]}            # the part of the picture that stands out
  skew:        {type: number, range: [0.5, 1]}
  correlation: {type: number, range: [0.5, 1], weight: 2}
solution:
  blur:  {type: number, range: [0, 4], unit: pixels}
  level: {type: number, range: [0, 1]}   # the threshold, from the background (0) to the peak (1)
retrieval:
  k: 7
revise:
  minSimilarity: 0
  minAgreement: 0
