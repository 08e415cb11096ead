; A town's water tower, filled by pumps under a tariff. Time is in hours, water in cubic metres, power in kW.
(define (domain water-tower)
  (:requirements :typing :fluents :time :negative-preconditions :timed-initial-literals)
  (:types pump)
  (:predicates (on ?p - pump) (in-service) (day-over))
  (:functions (volume) (reserve) (capacity) (demand) (price) (cost)
              (flow ?p - pump) (power ?p - pump) (wear ?p - pump))

  ; Each start wears the pump, which also keeps a plan from switching without end.
  (:action start
    :parameters (?p - pump)
    :precondition (not (on ?p))
    :effect (and (on ?p) (increase (cost) (wear ?p))))

  (:action stop
    :parameters (?p - pump)
    :precondition (on ?p)
    :effect (not (on ?p)))

  ; The fuller the tower, the harder a pump must push, and the less it delivers.
  (:process pumping
    :parameters (?p - pump)
    :precondition (on ?p)
    :effect (and (increase (volume) (* #t (* (flow ?p) (- 1 (/ (volume) (* 4 (capacity)))))))
                 (increase (cost) (* #t (* (power ?p) (price))))))

  (:process drawing
    :parameters ()
    :precondition (in-service)
    :effect (decrease (volume) (* #t (demand))))

  (:event run-low
    :parameters ()
    :precondition (and (in-service) (< (volume) (reserve)))
    :effect (not (in-service)))

  (:event overflow
    :parameters ()
    :precondition (and (in-service) (> (volume) (capacity)))
    :effect (not (in-service))))
