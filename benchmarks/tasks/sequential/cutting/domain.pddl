; A saw cuts ordered lengths from stock bars. A new bar has a price, and so has moving the stop to another length.
(define (domain cutting)
  (:requirements :typing :numeric-fluents)
  (:types size)
  (:predicates (stop-at ?s - size))
  (:functions (length ?s - size) (ordered ?s - size) (made ?s - size) (rest) (cost))

  (:action take-bar
    :effect (and (assign (rest) 60) (increase (cost) 10)))

  (:action move-stop
    :parameters (?from ?to - size)
    :precondition (stop-at ?from)
    :effect (and (not (stop-at ?from)) (stop-at ?to) (increase (cost) 2)))

  (:action cut
    :parameters (?s - size)
    :precondition (and (stop-at ?s) (>= (rest) (length ?s)))
    :effect (and (decrease (rest) (length ?s)) (increase (made ?s) 1) (increase (cost) 1))))
