; Battery ferries carry freight between quays. Minutes, kilometres and kilowatt-hours.
; A ferry chooses its speed for each crossing, and the power for each charge.
(define (domain ferries)
  (:requirements :typing :fluents :durative-actions :duration-inequalities :continuous-effects
                 :timed-initial-literals)
  (:types ferry quay crate)
  (:predicates (moored ?f - ferry ?q - quay) (lies ?c - crate ?q - quay) (aboard ?c - crate ?f - ferry)
               (empty ?f - ferry) (plug-free ?q - quay) (awaited ?c - crate))
  (:functions (distance ?a ?b - quay) (battery ?f - ferry) (capacity ?f - ferry) (cost))

  ; Drag grows with the square of the speed, so the power grows with its cube.
  (:durative-action sail
    :parameters (?f - ferry ?from ?to - quay)
    :control (?speed - number)
    :duration (= ?duration (/ (distance ?from ?to) ?speed))
    :condition (and (at start (moored ?f ?from)) (at start (>= ?speed 0.15)) (at start (<= ?speed 0.4))
                    (over all (>= (battery ?f) 20)))
    :effect (and (at start (not (moored ?f ?from))) (at end (moored ?f ?to))
                 (decrease (battery ?f) (* #t (* 120 ?speed ?speed ?speed)))))

  ; A kilowatt-hour costs 0.2, and fast charging wears the battery.
  (:durative-action charge
    :parameters (?f - ferry ?q - quay)
    :control (?power - number)
    :duration (and (>= ?duration 1) (<= ?duration 60))
    :condition (and (at start (plug-free ?q)) (at start (>= ?power 1)) (at start (<= ?power 8))
                    (over all (moored ?f ?q)) (over all (<= (battery ?f) (capacity ?f))))
    :effect (and (at start (not (plug-free ?q))) (at end (plug-free ?q))
                 (increase (battery ?f) (* #t ?power))
                 (increase (cost) (* #t (+ (* 0.2 ?power) (* 0.04 ?power ?power))))))

  (:durative-action load
    :parameters (?c - crate ?f - ferry ?q - quay)
    :duration (= ?duration 5)
    :condition (and (at start (lies ?c ?q)) (at start (empty ?f)) (over all (moored ?f ?q)))
    :effect (and (at start (not (lies ?c ?q))) (at start (not (empty ?f))) (at end (aboard ?c ?f))))

  (:durative-action unload
    :parameters (?c - crate ?f - ferry ?q - quay)
    :duration (= ?duration 5)
    :condition (and (at start (aboard ?c ?f)) (over all (moored ?f ?q)) (at end (awaited ?c)))
    :effect (and (at start (not (aboard ?c ?f))) (at end (empty ?f)) (at end (lies ?c ?q)))))
