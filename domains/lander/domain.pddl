; A probe falls towards a moon and must touch down gently before its fuel runs out.
; It shows non-linear dynamics (the probe gets lighter as it burns) and a constraint that holds at every instant.
(define (domain lander)
  (:requirements :fluents :time :negative-preconditions :constraints)
  (:predicates (burning) (landed))
  (:functions (height) (descent-speed) (fuel) (dry-mass) (gravity) (thrust) (burn-rate) (safe-speed))
  (:constraints (always (and (>= (height) 0) (>= (fuel) 0))))

  (:action ignite
    :parameters ()
    :precondition (and (not (burning)) (not (landed)))
    :effect (burning))

  (:action cut-off
    :parameters ()
    :precondition (burning)
    :effect (not (burning)))

  (:process fall
    :parameters ()
    :precondition (not (landed))
    :effect (and (decrease (height) (* #t (descent-speed)))
                 (increase (descent-speed) (* #t (gravity)))))

  (:process burn
    :parameters ()
    :precondition (burning)
    :effect (and (decrease (descent-speed) (* #t (/ (thrust) (+ (dry-mass) (fuel)))))
                 (decrease (fuel) (* #t (burn-rate)))))

  (:action touch-down
    :parameters ()
    :precondition (and (not (landed)) (<= (height) 0.5) (<= (abs (descent-speed)) (safe-speed)))
    :effect (and (landed) (not (burning)))))
