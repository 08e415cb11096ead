; Boats climb a canal lock while its keeper is on duty.
; It shows durative actions, a duration that the planner chooses, timed facts and a derived predicate.
(define (domain lock)
  (:requirements :adl :fluents :durative-actions :duration-inequalities :continuous-effects
                 :timed-initial-literals :derived-predicates)
  (:types boat)
  (:predicates (below ?b - boat) (inside ?b - boat) (above ?b - boat) (idle) (keeper-on-duty) (occupied))
  (:functions (level) (upper-level) (fill-rate) (drain-rate) (passage-time ?b - boat))

  (:derived (occupied) (exists (?b - boat) (inside ?b)))

  (:durative-action enter
    :parameters (?b - boat)
    :duration (= ?duration (passage-time ?b))
    :condition (and (at start (and (idle) (below ?b) (not (occupied))))
                    (over all (<= (level) 0.05)))
    :effect (and (at start (and (not (idle)) (not (below ?b))))
                 (at end (and (idle) (inside ?b)))))

  (:durative-action leave
    :parameters (?b - boat)
    :duration (= ?duration (passage-time ?b))
    :condition (and (at start (and (idle) (inside ?b)))
                    (over all (>= (level) (- (upper-level) 0.05))))
    :effect (and (at start (not (idle)))
                 (at end (and (idle) (not (inside ?b)) (above ?b)))))

  ; Water flows with the square root of the head, so the last few centimetres are slow.
  (:durative-action fill
    :parameters ()
    :duration (<= ?duration 15)
    :condition (and (at start (idle)) (over all (keeper-on-duty)))
    :effect (and (at start (not (idle)))
                 (increase (level) (* #t (* (fill-rate) (sqrt (- (upper-level) (level))))))
                 (at end (idle))))

  (:durative-action drain
    :parameters ()
    :duration (<= ?duration 15)
    :condition (and (at start (idle)) (over all (keeper-on-duty)))
    :effect (and (at start (not (idle)))
                 (decrease (level) (* #t (* (drain-rate) (sqrt (level)))))
                 (at end (idle)))))
