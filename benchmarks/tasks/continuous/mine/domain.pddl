; Trucks haul ore from the faces of a pit to a hopper, which a crusher drains. The problem's constraints keep the
; hopper from running low or overflowing, and the trucks from running dry.
; Time is in minutes, ore in tonnes, fuel in litres.
(define (domain mine)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities
                 :timed-initial-literals :negative-preconditions :universal-preconditions :constraints :time)
  (:types truck place - object
          face - place)
  (:constants tip yard - place)
  (:predicates
    (at ?t - truck ?p - place) (ready ?t - truck) (empty ?t - truck) (full ?t - truck)
    (ramp ?a ?b - place)
    (shovel-free ?f - face) (safe ?f - face)    ; a face is cleared for blasting
    (tip-free) (pump-free) (crushing) (shift-over))
  (:functions
    (tare ?t - truck) (payload ?t - truck) (aboard ?t - truck) (fuel ?t - truck) (tank ?t - truck)
    (length ?a ?b - place) (resistance ?a ?b - place)
    (broken ?f - face) (dig-rate ?f - face)
    (hopper) (throughput) (diesel))

  (:process crush
    :parameters ()
    :precondition (and (crushing) (> (hopper) 0))
    :effect (decrease (hopper) (* #t (throughput))))

  ; Engines are stopped only in the yard.
  (:process idle
    :parameters (?t - truck)
    :precondition (not (at ?t yard))
    :effect (and (decrease (fuel ?t) (* #t 0.3)) (increase (diesel) (* #t 0.3))))

  ; Both the time and the burn grow with the weight.
  (:durative-action haul
    :parameters (?t - truck ?a ?b - place)
    :duration (= ?duration (* (length ?a ?b) (+ 2 (/ (aboard ?t) 100))))
    :condition (and (at start (at ?t ?a)) (at start (ready ?t)) (at start (ramp ?a ?b)))
    :effect (and (at start (not (at ?t ?a))) (at end (at ?t ?b))
                 (decrease (fuel ?t) (* #t (* (resistance ?a ?b) (+ (tare ?t) (aboard ?t)))))
                 (increase (diesel) (* #t (* (resistance ?a ?b) (+ (tare ?t) (aboard ?t)))))))

  (:durative-action load
    :parameters (?t - truck ?f - face)
    :duration (= ?duration (/ (payload ?t) (dig-rate ?f)))
    :condition (and (at start (at ?t ?f)) (at start (ready ?t)) (at start (empty ?t)) (at start (shovel-free ?f))
                    (at start (>= (broken ?f) (payload ?t))) (over all (safe ?f)))
    :effect (and (at start (not (ready ?t))) (at start (not (empty ?t))) (at start (not (shovel-free ?f)))
                 (at start (decrease (broken ?f) (payload ?t)))
                 (at end (assign (aboard ?t) (payload ?t)))
                 (at end (full ?t)) (at end (ready ?t)) (at end (shovel-free ?f))))

  (:durative-action dump
    :parameters (?t - truck)
    :duration (= ?duration 2)
    :condition (and (at start (at ?t tip)) (at start (ready ?t)) (at start (full ?t)) (at start (tip-free)))
    :effect (and (at start (not (ready ?t))) (at start (not (full ?t))) (at start (not (tip-free)))
                 (increase (hopper) (* #t (/ (payload ?t) 2)))
                 (at end (assign (aboard ?t) 0)) (at end (empty ?t)) (at end (ready ?t)) (at end (tip-free))))

  (:durative-action refuel
    :parameters (?t - truck)
    :duration (and (>= ?duration 2) (<= ?duration 15))
    :condition (and (at start (at ?t yard)) (at start (ready ?t)) (at start (pump-free))
                    (over all (<= (fuel ?t) (tank ?t))))
    :effect (and (at start (not (ready ?t))) (at start (not (pump-free)))
                 (increase (fuel ?t) (* #t 40))
                 (at end (ready ?t)) (at end (pump-free)))))
