; Electric mixer trucks supply concrete pours. Ages and windows are read off one clock.
; Time is in minutes, volume in cubic metres, energy in kilowatt hours.
(define (domain concrete)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities
                 :negative-preconditions :disjunctive-preconditions :time)
  (:types truck place - object
          plant site - place)
  (:predicates
    (at ?t - truck ?p - place)
    (free ?t - truck)
    (washed ?t - truck) (dirty ?t - truck)
    (loaded-for ?t - truck ?s - site) (turning ?t - truck)
    (chute-free ?p - plant) (pump-free ?s - site) (begun ?s - site))
  (:functions
    (clock)
    (drum ?t - truck) (battery ?t - truck) (battery-size ?t - truck) (batched-at ?t - truck)
    (journey ?a ?b - place) (sockets ?p - plant)
    (outstanding ?s - site) (pour-rate ?s - site) (opens ?s - site) (closes ?s - site) (last-poured ?s - site)
    (working-life) (joint-limit) (driven))

  (:process tick
    :parameters ()
    :precondition (and)
    :effect (increase (clock) (* #t 1)))

  (:process agitate
    :parameters (?t - truck)
    :precondition (turning ?t)
    :effect (decrease (battery ?t) (* #t 0.2)))

  (:durative-action batch
    :parameters (?t - truck ?p - plant ?s - site)
    :duration (= ?duration (drum ?t))
    :condition (and (at start (at ?t ?p)) (at start (free ?t)) (at start (washed ?t))
                    (at start (chute-free ?p)) (at start (> (outstanding ?s) 0)))
    :effect (and (at start (not (free ?t))) (at start (not (washed ?t))) (at start (not (chute-free ?p)))
                 (at start (assign (batched-at ?t) (clock))) (at start (turning ?t))
                 (at end (loaded-for ?t ?s)) (at end (chute-free ?p)) (at end (free ?t))))

  (:durative-action drive
    :parameters (?t - truck ?a ?b - place)
    :duration (= ?duration (journey ?a ?b))
    :condition (and (at start (at ?t ?a)) (at start (free ?t)) (over all (>= (battery ?t) 20)))
    :effect (and (at start (not (at ?t ?a))) (at end (at ?t ?b))
                 (decrease (battery ?t) (* #t 0.9))
                 (increase (driven) (* #t 1))))

  ; A load must be placed within its working life, and before the last one has set into a cold joint.
  (:durative-action pour
    :parameters (?t - truck ?s - site)
    :duration (= ?duration (/ (drum ?t) (pour-rate ?s)))
    :condition (and (at start (at ?t ?s)) (at start (free ?t)) (at start (loaded-for ?t ?s)) (at start (pump-free ?s))
                    (at start (>= (clock) (opens ?s)))
                    (at start (or (not (begun ?s)) (<= (- (clock) (last-poured ?s)) (joint-limit))))
                    (over all (>= (battery ?t) 20))
                    (at end (<= (- (clock) (batched-at ?t)) (working-life)))
                    (at end (<= (clock) (closes ?s))))
    :effect (and (at start (not (free ?t))) (at start (not (pump-free ?s))) (at start (not (loaded-for ?t ?s)))
                 (at end (decrease (outstanding ?s) (drum ?t)))
                 (at end (assign (last-poured ?s) (clock))) (at end (begun ?s))
                 (at end (not (turning ?t))) (at end (dirty ?t)) (at end (pump-free ?s)) (at end (free ?t))))

  (:durative-action wash-out
    :parameters (?t - truck ?p - plant)
    :duration (= ?duration 6)
    :condition (and (at start (at ?t ?p)) (at start (free ?t)) (at start (dirty ?t)))
    :effect (and (at start (not (free ?t))) (at start (not (dirty ?t)))
                 (at end (washed ?t)) (at end (free ?t))))

  (:durative-action charge
    :parameters (?t - truck ?p - plant)
    :duration (and (>= ?duration 5) (<= ?duration 60))
    :condition (and (at start (at ?t ?p)) (at start (free ?t)) (at start (>= (sockets ?p) 1))
                    (at end (<= (battery ?t) (battery-size ?t))))
    :effect (and (at start (not (free ?t))) (at start (decrease (sockets ?p) 1))
                 (increase (battery ?t) (* #t 3))
                 (at end (increase (sockets ?p) 1)) (at end (free ?t)))))
