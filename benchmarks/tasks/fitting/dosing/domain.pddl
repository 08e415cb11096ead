; A drug passes from the gut to the blood and the tissue, and an enzyme that saturates removes it. Hours and milligrams.
(define (domain dosing)
  (:requirements :fluents :time)
  (:functions (gut) (blood) (tissue) (dose) (uptake) (inflow) (outflow) (most-removal) (half-saturation))

  (:action swallow :parameters () :effect (increase (gut) (dose)))

  (:process spread
    :parameters ()
    :precondition (and)
    :effect (and (decrease (gut) (* #t (* (uptake) (gut))))
                 (increase (blood) (* #t (+ (* (uptake) (gut)) (* (outflow) (tissue)))))
                 (decrease (blood) (* #t (* (blood) (+ (inflow) (/ (most-removal) (+ (half-saturation) (blood)))))))
                 (increase (tissue) (* #t (- (* (inflow) (blood)) (* (outflow) (tissue))))))))
