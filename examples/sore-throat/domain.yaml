# A first assessment of a sore throat, with a dose that rules fit to the patient.
# The cases are SYNTHETIC and the rules are simplified: this shows the software and is no medical
# advice. Precedent supports a professional's decision; it is not a certified medical device.
format: 1
name: sore-throat

problem:
  age:               {type: number, unit: years, range: [3, 80]}
  temperature:       {type: number, unit: °C, range: [36, 41], weight: 2}
  days:              {type: number, unit: d, range: [1, 21], weight: 2}
  cough:             {type: boolean, weight: 2}
  exudate:           {type: boolean, weight: 2}
  nodes:             {type: ordinal, values: [normal, tender, swollen], weight: 2}
  fatigue:           {type: ordinal, values: [none, mild, marked]}
  # The rules need these; they do not make two illnesses alike.
  weight:            {type: number, unit: kg, weight: 0}
  penicillinAllergy: {type: boolean, weight: 0}
  drooling:          {type: boolean, weight: 0}

solution:
  diagnosis: {type: category, values: [viral pharyngitis, strep throat, mononucleosis]}
  treatment: {type: category, values: [supportive care, amoxicillin, azithromycin]}
  dose:      {type: number, unit: mg/day}

retrieval:
  k: 5

revise:
  minSupport: 0.75
  minCoverage: 0.5
  minSimilarity: 0.6
