(define (problem two-days) (:domain dosing)
  (:init (= (gut) 0) (= (blood) 0) (= (tissue) 0) (= (dose) 200) (= (uptake) 0.9)
         (= (inflow) 0.3) (= (outflow) 0.15) (= (most-removal) 40) (= (half-saturation) 60))
  (:goal (<= (blood) 30)))
