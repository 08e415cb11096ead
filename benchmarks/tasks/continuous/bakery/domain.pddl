; A bakery's night shift. Dough is mixed, proves, is baked within a band of temperature, cools and is packed.
; Time is in minutes, temperature in degrees Celsius, rise in percent of a full proof, gas in kilowatt hours.
(define (domain bakery)
  (:requirements :typing :durative-actions :fluents :continuous-effects
                 :timed-initial-literals :negative-preconditions :time)
  (:types batch oven mixer)
  (:predicates
    (ordered ?b - batch) (proving ?b - batch) (proved ?b - batch) (spoilt ?b - batch)
    (on-rack ?b - batch) (packed ?b - batch)
    (van-waiting ?b - batch)          ; deleted when the batch's van leaves
    (clean ?m - mixer)
    (lit ?o - oven) (vacant ?o - oven))
  (:functions
    (rise ?b - batch) (rise-rate ?b - batch) (crumb ?b - batch)
    (mixing-time ?b - batch) (baking-time ?b - batch) (coolest ?b - batch) (hottest ?b - batch)
    (temperature ?o - oven) (burner ?o - oven) (leakage ?o - oven) (rating ?o - oven)
    (room) (gas))

  (:action light
    :parameters (?o - oven)
    :precondition (and (not (lit ?o)) (< (temperature ?o) 280))
    :effect (and (lit ?o) (increase (gas) 0.2)))

  (:action shut-off
    :parameters (?o - oven)
    :precondition (lit ?o)
    :effect (not (lit ?o)))

  (:process burn
    :parameters (?o - oven)
    :precondition (lit ?o)
    :effect (and (increase (temperature ?o) (* #t (burner ?o)))
                 (increase (gas) (* #t (/ (rating ?o) 60)))))

  (:process leak
    :parameters (?o - oven)
    :precondition (> (temperature ?o) (room))
    :effect (decrease (temperature ?o) (* #t (* (leakage ?o) (- (temperature ?o) (room))))))

  (:event cut-out
    :parameters (?o - oven)
    :precondition (and (lit ?o) (>= (temperature ?o) 300))
    :effect (not (lit ?o)))

  (:process prove
    :parameters (?b - batch)
    :precondition (proving ?b)
    :effect (increase (rise ?b) (* #t (rise-rate ?b))))

  (:event become-ready
    :parameters (?b - batch)
    :precondition (and (proving ?b) (not (proved ?b)) (>= (rise ?b) 100))
    :effect (proved ?b))

  (:event collapse
    :parameters (?b - batch)
    :precondition (and (proving ?b) (>= (rise ?b) 140))
    :effect (and (not (proving ?b)) (not (proved ?b)) (spoilt ?b)))

  (:process cool
    :parameters (?b - batch)
    :precondition (on-rack ?b)
    :effect (decrease (crumb ?b) (* #t (* 0.05 (- (crumb ?b) (room))))))

  (:durative-action mix
    :parameters (?b - batch ?m - mixer)
    :duration (= ?duration (mixing-time ?b))
    :condition (and (at start (ordered ?b)) (at start (clean ?m)))
    :effect (and (at start (not (ordered ?b))) (at start (not (clean ?m)))
                 (at end (clean ?m)) (at end (proving ?b))))

  ; The dough draws heat from the oven all the while.
  (:durative-action bake
    :parameters (?b - batch ?o - oven)
    :duration (= ?duration (baking-time ?b))
    :condition (and (at start (proved ?b)) (at start (vacant ?o))
                    (over all (>= (temperature ?o) (coolest ?b)))
                    (over all (<= (temperature ?o) (hottest ?b))))
    :effect (and (at start (not (proving ?b))) (at start (not (proved ?b))) (at start (not (vacant ?o)))
                 (decrease (temperature ?o) (* #t 1.2))
                 (at end (vacant ?o)) (at end (on-rack ?b)) (at end (assign (crumb ?b) 96))))

  (:action pack
    :parameters (?b - batch)
    :precondition (and (on-rack ?b) (<= (crumb ?b) 38) (van-waiting ?b))
    :effect (and (not (on-rack ?b)) (packed ?b))))
