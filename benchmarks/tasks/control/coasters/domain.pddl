; Coasters carry cargoes between ports. The planner chooses the speed of each passage, and the burn goes with its cube.
; Time is in hours, distance in nautical miles, speed in knots, fuel in tonnes.
(define (domain coasters)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities
                 :timed-initial-literals)
  (:types ship port cargo)
  (:predicates
    (in-port ?s - ship ?p - port) (in-ballast ?s - ship) (carrying ?s - ship ?c - cargo)
    (on-quay ?c - cargo ?p - port) (consigned ?c - cargo ?p - port)
    (in-time ?c - cargo) (landed ?c - cargo)
    (berth-free ?p - port) (barge-free ?p - port))
  (:functions
    (miles ?a ?b - port) (handling ?c - cargo)
    (bunkers ?s - ship) (tankage ?s - ship) (top-speed ?s - ship) (hull ?s - ship) (burnt))

  (:durative-action sail
    :parameters (?s - ship ?a ?b - port)
    :control (?speed - number)
    :duration (= ?duration (/ (miles ?a ?b) ?speed))
    :condition (and (at start (in-port ?s ?a)) (at start (>= ?speed 7)) (at start (<= ?speed (top-speed ?s)))
                    (over all (>= (bunkers ?s) 3)))
    :effect (and (at start (not (in-port ?s ?a))) (at end (in-port ?s ?b))
                 (decrease (bunkers ?s) (* #t (* (hull ?s) (* ?speed (* ?speed ?speed)))))
                 (increase (burnt) (* #t (* (hull ?s) (* ?speed (* ?speed ?speed)))))))

  (:durative-action load
    :parameters (?s - ship ?c - cargo ?p - port)
    :duration (= ?duration (handling ?c))
    :condition (and (at start (on-quay ?c ?p)) (at start (in-ballast ?s)) (at start (berth-free ?p))
                    (over all (in-port ?s ?p)))
    :effect (and (at start (not (on-quay ?c ?p))) (at start (not (in-ballast ?s))) (at start (not (berth-free ?p)))
                 (at end (carrying ?s ?c)) (at end (berth-free ?p))))

  (:durative-action discharge
    :parameters (?s - ship ?c - cargo ?p - port)
    :duration (= ?duration (handling ?c))
    :condition (and (at start (carrying ?s ?c)) (at start (consigned ?c ?p)) (at start (berth-free ?p))
                    (over all (in-port ?s ?p)) (at end (in-time ?c)))
    :effect (and (at start (not (carrying ?s ?c))) (at start (not (berth-free ?p)))
                 (at end (landed ?c)) (at end (in-ballast ?s)) (at end (berth-free ?p))))

  ; Only some ports have a bunker barge.
  (:durative-action bunker
    :parameters (?s - ship ?p - port)
    :control (?tonnes - number)
    :duration (= ?duration (+ 1 (/ ?tonnes 10)))
    :condition (and (at start (barge-free ?p)) (at start (>= ?tonnes 2))
                    (at start (<= (+ (bunkers ?s) ?tonnes) (tankage ?s))) (over all (in-port ?s ?p)))
    :effect (and (at start (not (barge-free ?p))) (at end (increase (bunkers ?s) ?tonnes)) (at end (barge-free ?p)))))
