; Hoists take jigs down a galvanising line. A jig must leave each tank done but not overdone; the acid weakens and the zinc is chilled.
; Time is in minutes, treatment in minutes at full strength, temperature in degrees Celsius.
(define (domain galvanising)
  (:requirements :typing :durative-actions :fluents :continuous-effects :timed-initial-literals :negative-preconditions :time)
  (:types hoist jig place - object rack tank - place kettle - tank)
  (:predicates (over ?h - hoist ?p - place) (reaches ?h - hoist ?p - place) (next ?a ?b - place) (vacant ?p - place)
    (wired ?j - jig ?r - rack) (dipped ?j - jig ?t - tank) (wash ?t - tank) (exit ?r - rack)
    (scrap ?j - jig) (lorry-waiting ?j - jig) (coated ?j - jig))
  (:functions (dose ?t - tank) (needed ?j - jig ?t - tank) (tolerated ?j - jig ?t - tank) (strength ?t - tank) (wear ?t - tank)
    (zinc ?k - kettle) (burner ?k - kettle) (chill ?j - jig) (run ?a ?b - place))

  (:process treat
    :parameters (?j - jig ?t - tank)
    :precondition (dipped ?j ?t)
    :effect (and (increase (dose ?t) (* #t (strength ?t))) (decrease (strength ?t) (* #t (wear ?t)))))

  (:event overdo
    :parameters (?j - jig ?t - tank)
    :precondition (and (dipped ?j ?t) (not (scrap ?j)) (> (dose ?t) (tolerated ?j ?t)))
    :effect (scrap ?j))

  (:process recover
    :parameters (?k - kettle)
    :precondition (< (zinc ?k) 455)
    :effect (increase (zinc ?k) (* #t (burner ?k))))

  (:durative-action travel
    :parameters (?h - hoist ?a ?b - place)
    :duration (= ?duration (run ?a ?b))
    :condition (and (at start (over ?h ?a)) (at start (reaches ?h ?b)))
    :effect (and (at start (not (over ?h ?a))) (at end (over ?h ?b))))

  (:durative-action feed
    :parameters (?h - hoist ?j - jig ?a - rack ?b - tank)
    :duration (= ?duration (+ 1 (run ?a ?b)))
    :condition (and (at start (over ?h ?a)) (at start (reaches ?h ?b)) (at start (next ?a ?b)) (at start (vacant ?b)) (at start (wired ?j ?a)))
    :effect (and (at start (not (over ?h ?a))) (at start (not (wired ?j ?a))) (at start (not (vacant ?b)))
                 (at end (over ?h ?b)) (at end (dipped ?j ?b)) (at end (assign (dose ?b) 0))))

  (:durative-action transfer
    :parameters (?h - hoist ?j - jig ?a ?b - tank)
    :duration (= ?duration (+ 1 (run ?a ?b)))
    :condition (and (at start (over ?h ?a)) (at start (reaches ?h ?b)) (at start (next ?a ?b)) (at start (wash ?b)) (at start (vacant ?b))
                    (at start (dipped ?j ?a)) (at start (>= (dose ?a) (needed ?j ?a))))
    :effect (and (at start (not (over ?h ?a))) (at start (not (dipped ?j ?a))) (at start (vacant ?a)) (at start (not (vacant ?b)))
                 (at end (over ?h ?b)) (at end (dipped ?j ?b)) (at end (assign (dose ?b) 0))))

  (:durative-action immerse
    :parameters (?h - hoist ?j - jig ?a - tank ?b - kettle)
    :duration (= ?duration (+ 1 (run ?a ?b)))
    :condition (and (at start (over ?h ?a)) (at start (reaches ?h ?b)) (at start (next ?a ?b)) (at start (vacant ?b))
                    (at start (dipped ?j ?a)) (at start (>= (dose ?a) (needed ?j ?a))) (at end (>= (zinc ?b) 449)))
    :effect (and (at start (not (over ?h ?a))) (at start (not (dipped ?j ?a))) (at start (vacant ?a)) (at start (not (vacant ?b)))
                 (at end (over ?h ?b)) (at end (dipped ?j ?b)) (at end (assign (dose ?b) 0)) (at end (decrease (zinc ?b) (chill ?j)))))

  (:durative-action withdraw
    :parameters (?h - hoist ?j - jig ?a - kettle ?b - rack)
    :duration (= ?duration (+ 1 (run ?a ?b)))
    :condition (and (at start (over ?h ?a)) (at start (reaches ?h ?b)) (at start (exit ?b)) (at start (dipped ?j ?a))
                    (at start (>= (dose ?a) (needed ?j ?a))) (at start (not (scrap ?j))) (at end (lorry-waiting ?j)))
    :effect (and (at start (not (over ?h ?a))) (at start (not (dipped ?j ?a))) (at start (vacant ?a))
                 (at end (over ?h ?b)) (at end (coated ?j)))))
