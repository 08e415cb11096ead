; Ploughs clear and salt streets while snow falls; deeper snow takes longer. The service levels are PDDL3 constraints in the problems.
; Time is in minutes, length in kilometres, snow in centimetres, salt in kilograms.
(define (domain ploughs)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities :negative-preconditions :constraints :time)
  (:types plough junction street)
  (:predicates (at ?p - plough ?j - junction) (joins ?s - street ?a ?b - junction) (untouched ?s - street) (treated ?s - street)
    (barn ?j - junction) (loader-free ?j - junction))
  (:functions (snow ?s - street) (snowfall ?s - street) (length ?s - street) (salt ?p - plough) (hopper ?p - plough)
    (spread-rate) (loading-rate) (dead-km))

  (:process settle
    :parameters (?s - street)
    :precondition (untouched ?s)
    :effect (increase (snow ?s) (* #t (snowfall ?s))))

  (:durative-action clear
    :parameters (?p - plough ?s - street ?a ?b - junction)
    :duration (= ?duration (* (length ?s) (+ 2.5 (* 0.2 (snow ?s)))))
    :condition (and (at start (at ?p ?a)) (at start (joins ?s ?a ?b)) (at start (untouched ?s)) (over all (>= (salt ?p) 0)))
    :effect (and (at start (not (at ?p ?a))) (at start (not (untouched ?s))) (at end (at ?p ?b))
                 (at end (treated ?s)) (at end (assign (snow ?s) 0)) (decrease (salt ?p) (* #t (spread-rate)))))

  (:durative-action drive
    :parameters (?p - plough ?s - street ?a ?b - junction)
    :duration (= ?duration (* 1.5 (length ?s)))
    :condition (and (at start (at ?p ?a)) (at start (joins ?s ?a ?b)) (at start (treated ?s)))
    :effect (and (at start (not (at ?p ?a))) (at end (at ?p ?b)) (at end (increase (dead-km) (length ?s)))))

  (:durative-action push-through
    :parameters (?p - plough ?s - street ?a ?b - junction)
    :duration (= ?duration (* 2.5 (length ?s)))
    :condition (and (at start (at ?p ?a)) (at start (joins ?s ?a ?b)))
    :effect (and (at start (not (at ?p ?a))) (at end (at ?p ?b)) (at end (increase (dead-km) (length ?s)))))

  (:durative-action reload
    :parameters (?p - plough ?j - junction)
    :duration (and (>= ?duration 1) (<= ?duration 15))
    :condition (and (at start (barn ?j)) (at start (loader-free ?j)) (at start (at ?p ?j)) (over all (<= (salt ?p) (hopper ?p))))
    :effect (and (at start (not (loader-free ?j))) (at start (not (at ?p ?j))) (at end (loader-free ?j)) (at end (at ?p ?j))
                 (increase (salt ?p) (* #t (loading-rate))))))
