; A heat-treatment shop. Each part is soaked hot, quenched in oil, and tempered; its core lags behind the furnace.
; Time is in minutes, temperature in degrees Celsius, energy in kilowatt hours.
(define (domain hardening)
  (:requirements :typing :durative-actions :fluents :continuous-effects :timed-initial-literals :negative-preconditions :time)
  (:types furnace part bath programme)
  (:predicates (heating ?f - furnace) (holding ?f - furnace) (loader-free) (bath-free ?b - bath)
    (arrived ?p - part) (on-floor ?p - part) (inside ?p - part ?f - furnace)
    (quenched ?p - part) (ruined ?p - part) (in-time ?p - part) (finished ?p - part))
  (:functions (temp ?f - furnace) (setpoint ?f - furnace) (ramp ?f - furnace) (loss ?f - furnace) (power ?f - furnace)
    (room ?f - furnace) (level ?g - programme) (core ?p - part) (uptake ?p - part)
    (hot-soak ?p - part) (temper-soak ?p - part)      ; minutes still needed
    (oil ?b - bath) (oil-rise ?p - part) (cooler ?b - bath) (energy))

  (:process heat-up
    :parameters (?f - furnace)
    :precondition (heating ?f)
    :effect (and (increase (temp ?f) (* #t (ramp ?f))) (increase (energy) (* #t (/ (power ?f) 60)))))

  (:event reach-setpoint
    :parameters (?f - furnace)
    :precondition (and (heating ?f) (>= (temp ?f) (setpoint ?f)))
    :effect (and (not (heating ?f)) (holding ?f)))

  (:process hold
    :parameters (?f - furnace)
    :precondition (holding ?f)
    :effect (increase (energy) (* #t (* 0.0006 (temp ?f)))))

  (:process cool-down
    :parameters (?f - furnace)
    :precondition (and (not (heating ?f)) (not (holding ?f)))
    :effect (decrease (temp ?f) (* #t (* (loss ?f) (- (temp ?f) 20)))))

  (:process follow
    :parameters (?p - part ?f - furnace)
    :precondition (inside ?p ?f)
    :effect (increase (core ?p) (* #t (* (uptake ?p) (- (temp ?f) (core ?p))))))

  (:process austenitise
    :parameters (?p - part ?f - furnace)
    :precondition (and (inside ?p ?f) (not (quenched ?p)) (>= (core ?p) 820))
    :effect (decrease (hot-soak ?p) (* #t 1)))

  (:process temper
    :parameters (?p - part ?f - furnace)
    :precondition (and (inside ?p ?f) (quenched ?p) (>= (core ?p) 530))
    :effect (decrease (temper-soak ?p) (* #t 1)))

  (:event coarsen
    :parameters (?p - part)
    :precondition (and (not (ruined ?p)) (<= (hot-soak ?p) -60))
    :effect (ruined ?p))

  (:event soften
    :parameters (?p - part)
    :precondition (and (quenched ?p) (not (ruined ?p)) (>= (core ?p) 600))
    :effect (ruined ?p))

  (:process cool-oil
    :parameters (?b - bath)
    :precondition (> (oil ?b) 40)
    :effect (decrease (oil ?b) (* #t (cooler ?b))))

  (:action fire
    :parameters (?f - furnace ?g - programme)
    :precondition (and (not (heating ?f)) (< (temp ?f) (level ?g)))
    :effect (and (heating ?f) (not (holding ?f)) (assign (setpoint ?f) (level ?g))))

  (:action shut-off
    :parameters (?f - furnace)
    :precondition (holding ?f)
    :effect (not (holding ?f)))

  (:durative-action charge
    :parameters (?p - part ?f - furnace)
    :duration (= ?duration 3)
    :condition (and (at start (loader-free)) (at start (arrived ?p)) (at start (on-floor ?p)) (at start (>= (room ?f) 1)))
    :effect (and (at start (not (loader-free))) (at start (not (on-floor ?p))) (at start (decrease (room ?f) 1))
                 (at end (inside ?p ?f)) (at end (loader-free))))

  (:durative-action quench
    :parameters (?p - part ?f - furnace ?b - bath)
    :duration (= ?duration 6)
    :condition (and (at start (loader-free)) (at start (bath-free ?b)) (at start (inside ?p ?f)) (at start (not (quenched ?p)))
                    (at start (<= (hot-soak ?p) 0)) (at start (>= (core ?p) 820)) (at start (<= (oil ?b) 60)))
    :effect (and (at start (not (loader-free))) (at start (not (bath-free ?b))) (at start (not (inside ?p ?f)))
                 (at start (increase (room ?f) 1)) (at start (assign (core ?p) 80)) (at end (increase (oil ?b) (oil-rise ?p)))
                 (at end (quenched ?p)) (at end (on-floor ?p)) (at end (loader-free)) (at end (bath-free ?b))))

  (:durative-action discharge
    :parameters (?p - part ?f - furnace)
    :duration (= ?duration 3)
    :condition (and (at start (loader-free)) (at start (inside ?p ?f)) (at start (quenched ?p))
                    (at start (<= (temper-soak ?p) 0)) (at start (not (ruined ?p))) (at end (in-time ?p)))
    :effect (and (at start (not (loader-free))) (at start (not (inside ?p ?f))) (at start (increase (room ?f) 1))
                 (at end (finished ?p)) (at end (loader-free)))))
