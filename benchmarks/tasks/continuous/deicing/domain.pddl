; Aircraft are turned round in falling snow, sprayed on a pad, and must take off before the fluid fails.
; Time is in minutes, fuel in tonnes, fluid in litres, holdover in minutes of light snow.
(define (domain deicing)
  (:requirements :adl :durative-actions :fluents :continuous-effects :duration-inequalities
                 :timed-initial-literals :time)
  (:types aircraft rig spot - object
          pad store - spot)
  (:predicates
    (on-stand ?a - aircraft) (unloaded ?a - aircraft) (boarded ?a - aircraft) (hose-on ?a - aircraft)
    (on-pad ?a - aircraft ?p - pad) (holding ?a - aircraft) (airborne ?a - aircraft)
    (engines-on ?a - aircraft) (treated ?a - aircraft) (protected ?a - aircraft)
    (due ?a - aircraft)               ; its time of departure has come
    (slot-open ?a - aircraft)
    (occupied ?p - pad) (parked ?r - rig ?s - spot) (busy ?r - rig)
    (runway-open) (runway-in-use))
  (:functions
    (fuel ?a - aircraft) (trip-fuel ?a - aircraft) (tankage ?a - aircraft) (idle-burn ?a - aircraft)
    (cabin-time ?a - aircraft) (spray-time ?a - aircraft) (wake-time ?a - aircraft) (holdover ?a - aircraft)
    (taxi-in ?p - pad) (taxi-out ?p - pad)
    (fluid ?r - rig) (tank ?r - rig) (nozzle ?r - rig)
    (bowsers) (snowfall) (delay) (burnt))

  (:process idle
    :parameters (?a - aircraft)
    :precondition (engines-on ?a)
    :effect (and (decrease (fuel ?a) (* #t (idle-burn ?a))) (increase (burnt) (* #t (idle-burn ?a)))))

  (:process run-late
    :parameters (?a - aircraft)
    :precondition (and (due ?a) (not (airborne ?a)))
    :effect (increase (delay) (* #t 1)))

  (:process dilute
    :parameters (?a - aircraft)
    :precondition (and (protected ?a) (not (airborne ?a)))
    :effect (decrease (holdover ?a) (* #t (snowfall))))

  (:event fluid-fails
    :parameters (?a - aircraft)
    :precondition (and (protected ?a) (<= (holdover ?a) 0))
    :effect (not (protected ?a)))

  (:durative-action disembark
    :parameters (?a - aircraft)
    :duration (= ?duration (* 0.6 (cabin-time ?a)))
    :condition (and (at start (not (unloaded ?a))) (at start (on-stand ?a)))
    :effect (at end (unloaded ?a)))

  (:durative-action refuel
    :parameters (?a - aircraft)
    :duration (and (>= ?duration 2) (<= ?duration 45))
    :condition (and (at start (unloaded ?a)) (at start (not (hose-on ?a))) (at start (> (bowsers) 0))
                    (over all (on-stand ?a)) (over all (<= (fuel ?a) (tankage ?a))))
    :effect (and (at start (hose-on ?a)) (at start (decrease (bowsers) 1))
                 (increase (fuel ?a) (* #t 0.8))
                 (at end (not (hose-on ?a))) (at end (increase (bowsers) 1))))

  (:durative-action board
    :parameters (?a - aircraft)
    :duration (= ?duration (cabin-time ?a))
    :condition (and (at start (unloaded ?a)) (at start (not (boarded ?a)))
                    (over all (and (on-stand ?a) (not (hose-on ?a)))))
    :effect (at end (boarded ?a)))

  (:durative-action taxi-to-pad
    :parameters (?a - aircraft ?p - pad)
    :duration (= ?duration (taxi-in ?p))
    :condition (and (at start (on-stand ?a)) (at start (boarded ?a)) (at end (not (occupied ?p))))
    :effect (and (at start (not (on-stand ?a))) (at start (engines-on ?a))
                 (at end (on-pad ?a ?p)) (at end (occupied ?p))))

  ; The holdover time runs from the start of spraying.
  (:durative-action spray
    :parameters (?r - rig ?a - aircraft ?p - pad)
    :duration (= ?duration (spray-time ?a))
    :condition (and (at start (not (busy ?r))) (at start (parked ?r ?p))
                    (over all (on-pad ?a ?p)) (over all (>= (fluid ?r) 0)))
    :effect (and (at start (busy ?r)) (at start (protected ?a)) (at start (assign (holdover ?a) 40))
                 (decrease (fluid ?r) (* #t (nozzle ?r)))
                 (at end (treated ?a)) (at end (not (busy ?r)))))

  (:durative-action taxi-to-runway
    :parameters (?a - aircraft ?p - pad)
    :duration (= ?duration (taxi-out ?p))
    :condition (and (at start (on-pad ?a ?p)) (at start (treated ?a)))
    :effect (and (at start (not (on-pad ?a ?p))) (at start (not (occupied ?p))) (at end (holding ?a))))

  ; The runway stays in use until the wake has cleared.
  (:durative-action take-off
    :parameters (?a - aircraft)
    :duration (= ?duration (wake-time ?a))
    :condition (and (at start (and (holding ?a) (protected ?a) (due ?a) (slot-open ?a) (not (runway-in-use))))
                    (at start (>= (fuel ?a) (trip-fuel ?a))) (over all (runway-open)))
    :effect (and (at start (not (holding ?a))) (at start (not (engines-on ?a))) (at start (airborne ?a))
                 (at start (runway-in-use)) (at end (not (runway-in-use)))))

  (:durative-action move-rig
    :parameters (?r - rig ?from ?to - spot)
    :duration (= ?duration 4)
    :condition (at start (and (parked ?r ?from) (not (busy ?r)) (not (= ?from ?to))))
    :effect (and (at start (not (parked ?r ?from))) (at end (parked ?r ?to))))

  (:durative-action refill
    :parameters (?r - rig ?s - store)
    :duration (= ?duration (+ 2 (/ (- (tank ?r) (fluid ?r)) 300)))
    :condition (at start (and (parked ?r ?s) (not (busy ?r))))
    :effect (and (at start (busy ?r)) (at end (assign (fluid ?r) (tank ?r))) (at end (not (busy ?r))))))
