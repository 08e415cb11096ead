; Panels are sprayed in booths, whose fan must run all the while and whose filter clogs, and are then baked on the day
; shift. Minutes and grams.
(define (domain booths)
  (:requirements :typing :fluents :durative-actions :duration-inequalities :timed-initial-literals)
  (:types booth panel)
  (:predicates (bare ?p - panel) (wet ?p - panel) (baked ?p - panel) (clear ?b - booth) (still ?b - booth)
               (vented ?b - booth) (oven-free) (day-shift))
  (:functions (dust ?b - booth) (mist ?b - booth) (area ?p - panel) (fan-time))
  (:durative-action vent
    :parameters (?b - booth)
    :duration (and (>= ?duration 5) (<= ?duration 45))
    :condition (at start (still ?b))
    :effect (and (at start (not (still ?b))) (at start (vented ?b)) (at end (not (vented ?b))) (at end (still ?b))
                 (at end (increase (fan-time) ?duration))))
  (:durative-action spray
    :parameters (?b - booth ?p - panel)
    :duration (= ?duration (* 3 (area ?p)))
    :condition (and (at start (bare ?p)) (at start (clear ?b)) (over all (vented ?b)) (over all (<= (dust ?b) 60)))
    :effect (and (at start (not (bare ?p))) (at start (not (clear ?b))) (at end (clear ?b)) (at end (wet ?p))
                 (increase (dust ?b) (* #t (mist ?b)))))
  (:durative-action change-filter
    :parameters (?b - booth)
    :duration (= ?duration 8)
    :condition (and (at start (clear ?b)) (at start (still ?b)))
    :effect (and (at start (not (clear ?b))) (at start (not (still ?b))) (at end (clear ?b)) (at end (still ?b))
                 (at end (assign (dust ?b) 0))))
  (:durative-action bake
    :parameters (?p - panel)
    :duration (= ?duration 10)
    :condition (and (at start (wet ?p)) (at start (oven-free)) (over all (day-shift)))
    :effect (and (at start (not (oven-free))) (at start (not (wet ?p))) (at end (oven-free)) (at end (baked ?p)))))
