(define (domain gauges)
  (:requirements :numeric-fluents)
  (:predicates (calibrated))
  (:functions (shown) (measured))
  (:action adjust
    :parameters ()
    :precondition (< (measured) 3)
    :effect (increase (measured) 1))
  (:action calibrate
    :parameters ()
    :effect (and (calibrated) (assign (shown) 2) (assign (shown) (measured)))))
