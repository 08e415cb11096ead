; Battery trolleys take meals from a hospital's kitchen to its wards. Minutes, metres and watt-hours.
; It is the model of docs/running.md, where the trolleys are slower and hungrier than it says.
(define (domain trolleys)
  (:requirements :typing :fluents :durative-actions :duration-inequalities :continuous-effects
                 :timed-initial-literals)
  (:types trolley room meal)
  (:predicates (in ?t - trolley ?r - room) (ready ?t - trolley) (bare ?t - trolley)
               (passage ?from ?to - room) (socket ?r - room)
               (cooked ?m - meal ?r - room) (on ?m - meal ?t - trolley) (ordered ?m - meal ?r - room)
               (warm ?m - meal) (served ?m - meal))
  (:functions (length ?from ?to - room) (energy ?t - trolley) (power ?t - trolley) (supply))

  (:durative-action roll
    :parameters (?t - trolley ?from ?to - room)
    :duration (= ?duration (/ (length ?from ?to) 20))
    :condition (and (at start (in ?t ?from)) (at start (ready ?t)) (at start (passage ?from ?to))
                    (over all (>= (energy ?t) 5)))
    :effect (and (at start (not (in ?t ?from))) (at end (in ?t ?to))
                 (decrease (energy ?t) (* #t (power ?t)))))

  (:durative-action plug-in
    :parameters (?t - trolley ?r - room)
    :duration (and (>= ?duration 1) (<= ?duration 30))
    :condition (and (at start (in ?t ?r)) (at start (ready ?t)) (at start (socket ?r))
                    (over all (<= (energy ?t) 80)))
    :effect (and (at start (not (ready ?t))) (at start (not (socket ?r)))
                 (at end (ready ?t)) (at end (socket ?r))
                 (increase (energy ?t) (* #t (supply)))))

  (:durative-action load
    :parameters (?t - trolley ?m - meal ?r - room)
    :duration (= ?duration 2)
    :condition (and (at start (cooked ?m ?r)) (at start (bare ?t)) (over all (in ?t ?r)))
    :effect (and (at start (not (cooked ?m ?r))) (at start (not (bare ?t))) (at end (on ?m ?t))))

  (:durative-action serve
    :parameters (?t - trolley ?m - meal ?r - room)
    :duration (= ?duration 3)
    :condition (and (at start (on ?m ?t)) (at start (ordered ?m ?r)) (over all (in ?t ?r)) (at end (warm ?m)))
    :effect (and (at start (not (on ?m ?t))) (at end (bare ?t)) (at end (served ?m)))))
