# A help desk for kettles. The cases are SYNTHETIC.
format: 1
problem:
  lampOn:  {type: boolean}
  minutes: {type: number, range: [0, 15]}   # until the water boils
  years:   {type: number, weight: 0}
solution:
  advice: {type: category, values: [descale, replace the fuse, replace the kettle]}
