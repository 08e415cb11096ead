; Drones fly chilled blood and vaccines from a hub to clinics. Parcels warm on the way, and packs are swapped and recharged.
; Time is in minutes, charge in watt hours, mass in kilograms, temperature in degrees Celsius.
(define (domain drones)
  (:requirements :typing :durative-actions :fluents :continuous-effects :timed-initial-literals :negative-preconditions :time)
  (:types drone pack parcel site - object hub clinic - site)
  (:predicates (at ?d - drone ?s - site) (idle ?d - drone) (fitted ?b - pack ?d - drone) (racked ?b - pack ?h - hub)
    (crew-free ?h - hub) (ordered ?p - parcel) (chilled ?p - parcel ?h - hub) (aboard ?p - parcel ?d - drone)
    (exposed ?p - parcel) (spoilt ?p - parcel) (for ?p - parcel ?c - clinic) (wanted ?p - parcel) (delivered ?p - parcel))
  (:functions (charge ?b - pack) (full) (reserve) (rack-rate) (payload ?d - drone) (max-payload) (mass ?p - parcel)
    (base-draw) (draw-per-kg) (flight-time ?a ?b - site) (temp ?p - parcel) (leak ?p - parcel) (air) (limit) (airtime))

  (:process warm
    :parameters (?p - parcel)
    :precondition (exposed ?p)
    :effect (increase (temp ?p) (* #t (* (leak ?p) (- (air) (temp ?p))))))

  (:event spoil
    :parameters (?p - parcel)
    :precondition (and (exposed ?p) (>= (temp ?p) (limit)))
    :effect (and (not (exposed ?p)) (spoilt ?p)))

  (:process recharge
    :parameters (?b - pack ?h - hub)
    :precondition (and (racked ?b ?h) (< (charge ?b) (full)))
    :effect (increase (charge ?b) (* #t (rack-rate))))

  (:durative-action load
    :parameters (?d - drone ?p - parcel ?h - hub)
    :duration (= ?duration 2)
    :condition (and (at start (at ?d ?h)) (at start (idle ?d)) (at start (crew-free ?h)) (at start (ordered ?p))
                    (at start (chilled ?p ?h)) (at start (<= (+ (payload ?d) (mass ?p)) (max-payload))))
    :effect (and (at start (not (idle ?d))) (at start (not (crew-free ?h))) (at start (not (chilled ?p ?h))) (at start (exposed ?p))
                 (at end (aboard ?p ?d)) (at end (increase (payload ?d) (mass ?p))) (at end (idle ?d)) (at end (crew-free ?h))))

  (:durative-action fly
    :parameters (?d - drone ?b - pack ?from ?to - site)
    :duration (= ?duration (flight-time ?from ?to))
    :condition (and (at start (at ?d ?from)) (at start (idle ?d)) (at start (fitted ?b ?d)) (over all (>= (charge ?b) (reserve))))
    :effect (and (at start (not (at ?d ?from))) (at end (at ?d ?to)) (at end (increase (airtime) (flight-time ?from ?to)))
                 (decrease (charge ?b) (* #t (+ (base-draw) (* (draw-per-kg) (payload ?d)))))))

  (:durative-action hand-over
    :parameters (?d - drone ?p - parcel ?c - clinic)
    :duration (= ?duration 3)
    :condition (and (at start (at ?d ?c)) (at start (idle ?d)) (at start (aboard ?p ?d)) (at start (for ?p ?c))
                    (at end (not (spoilt ?p))) (at end (wanted ?p)))
    :effect (and (at start (not (idle ?d))) (at start (not (aboard ?p ?d))) (at end (decrease (payload ?d) (mass ?p)))
                 (at end (not (exposed ?p))) (at end (delivered ?p)) (at end (idle ?d))))

  (:durative-action swap
    :parameters (?d - drone ?old ?new - pack ?h - hub)
    :duration (= ?duration 3)
    :condition (and (at start (at ?d ?h)) (at start (idle ?d)) (at start (crew-free ?h))
                    (at start (fitted ?old ?d)) (at start (racked ?new ?h)))
    :effect (and (at start (not (idle ?d))) (at start (not (crew-free ?h))) (at start (not (fitted ?old ?d))) (at start (not (racked ?new ?h)))
                 (at end (fitted ?new ?d)) (at end (racked ?old ?h)) (at end (idle ?d)) (at end (crew-free ?h)))))
