; A hovercraft keeps most of its speed from one second to the next, in a steady wind. It must come nearly to rest on each pad.
(define (domain hovercraft)
  (:requirements :typing :numeric-fluents)
  (:types fan pad)
  (:predicates (served ?p - pad))
  (:functions (x) (y) (vx) (vy) (fuel) (push-x ?f - fan) (push-y ?f - fan) (burn ?f - fan) (pad-x ?p - pad) (pad-y ?p - pad))
  (:action blow
    :parameters (?f - fan)
    :precondition (>= (fuel) (burn ?f))
    :effect (and (increase (x) (vx)) (increase (y) (vy))
                 (assign (vx) (+ (* 0.93 (vx)) (push-x ?f) 0.011))
                 (assign (vy) (+ (* 0.93 (vy)) (push-y ?f) -0.007))
                 (decrease (fuel) (burn ?f))))
  (:action serve
    :parameters (?p - pad)
    :precondition (and (<= (- (pad-x ?p) 4) (x)) (<= (x) (+ (pad-x ?p) 4)) (<= (- (pad-y ?p) 4) (y)) (<= (y) (+ (pad-y ?p) 4))
                       (<= -0.2 (vx)) (<= (vx) 0.2) (<= -0.2 (vy)) (<= (vy) 0.2))
    :effect (and (served ?p) (increase (fuel) 150))))
