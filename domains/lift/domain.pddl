; A goods lift must come to rest at its floor. The motor pulls up, pulls down or coasts.
; It is small enough for a policy, which says what to do at every height and speed.
(define (domain lift)
  (:requirements :fluents :time :negative-preconditions)
  (:predicates (crashed) (parked))
  (:functions (height) (speed) (pull) (top) (top-speed) (floor-height))

  (:action pull-up
    :parameters ()
    :precondition (and (not (crashed)) (< (pull) 1))
    :effect (assign (pull) 1))

  (:action pull-down
    :parameters ()
    :precondition (and (not (crashed)) (> (pull) -1))
    :effect (assign (pull) -1))

  (:action coast
    :parameters ()
    :precondition (and (not (crashed)) (not (= (pull) 0)))
    :effect (assign (pull) 0))

  (:action park
    :parameters ()
    :precondition (and (not (crashed)) (<= (abs (- (height) (floor-height))) 0.75) (<= (abs (speed)) 0.5))
    :effect (parked))

  (:process travel
    :parameters ()
    :precondition (and (not (crashed)) (not (parked)))
    :effect (and (increase (height) (* #t (speed))) (increase (speed) (* #t (pull)))))

  (:event crash
    :parameters ()
    :precondition (and (not (crashed))
                       (or (< (height) -1) (> (height) (top)) (> (abs (speed)) (top-speed))))
    :effect (crashed)))
