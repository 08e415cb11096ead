; Electric vans drive rounds from a depot and charge in between. The planner chooses the power and the length of
; each charge. The chargers and the building share one connection to the grid.
; Time is in hours, energy in kilowatt hours, power in kilowatts, money in euros.
(define (domain vans)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities
                 :timed-initial-literals)
  (:types van round)
  (:predicates
    (in-depot ?v - van) (unplugged ?v - van) (empty ?v - van) (loaded ?v - van ?r - round)
    (sorted ?r - round)               ; its parcels are ready
    (in-time ?r - round) (driven ?r - round) (dock-free))
  (:functions
    (energy ?v - van) (capacity ?v - van) (most-power ?v - van)
    (hours ?r - round) (draw ?r - round)
    (sockets) (charging-load) (building-load) (site-limit) (tariff) (cost))

  (:durative-action charge
    :parameters (?v - van)
    :control (?power - number)
    :duration (and (>= ?duration 0.25) (<= ?duration 10))
    :condition (and (at start (unplugged ?v)) (at start (>= (sockets) 1))
                    (at start (>= ?power 3)) (at start (<= ?power (most-power ?v)))
                    (over all (in-depot ?v)) (over all (<= (energy ?v) (capacity ?v)))
                    (over all (<= (+ (charging-load) (building-load)) (site-limit))))
    :effect (and (at start (not (unplugged ?v))) (at start (decrease (sockets) 1))
                 (at start (increase (charging-load) ?power))
                 (increase (energy ?v) (* #t (* 0.9 ?power)))
                 (increase (cost) (* #t (* (tariff) ?power)))
                 (at end (decrease (charging-load) ?power))
                 (at end (increase (sockets) 1)) (at end (unplugged ?v))))

  (:durative-action load
    :parameters (?v - van ?r - round)
    :duration (= ?duration 0.25)
    :condition (and (at start (empty ?v)) (at start (sorted ?r)) (at start (dock-free)) (over all (in-depot ?v)))
    :effect (and (at start (not (empty ?v))) (at start (not (sorted ?r))) (at start (not (dock-free)))
                 (at end (loaded ?v ?r)) (at end (dock-free))))

  (:durative-action drive
    :parameters (?v - van ?r - round)
    :duration (= ?duration (hours ?r))
    :condition (and (at start (in-depot ?v)) (at start (unplugged ?v)) (at start (loaded ?v ?r))
                    (over all (>= (energy ?v) 6)) (at end (in-time ?r)))
    :effect (and (at start (not (in-depot ?v))) (at start (not (loaded ?v ?r)))
                 (decrease (energy ?v) (* #t (draw ?r)))
                 (at end (in-depot ?v)) (at end (empty ?v)) (at end (driven ?r)))))
