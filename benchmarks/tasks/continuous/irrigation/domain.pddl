; Fields are watered from a pond that a borehole refills, through mains that each carry a limited flow. All actions are instantaneous.
; Time is in hours, soil water in millimetres, area in hectares, volume in cubic metres, money in euros.
(define (domain irrigation)
  (:requirements :typing :fluents :timed-initial-literals :negative-preconditions :time)
  (:types field main)
  (:predicates (fed-by ?f - field ?m - main) (watering ?f - field) (pumping) (crew-in ?f - field)
    (damaged ?f - field) (pond-fault) (spell-over) (signed-off))
  (:functions (water ?f - field) (wilting-point ?f - field) (saturation ?f - field) (crop-factor ?f - field) (area ?f - field)
    (flow ?f - field) (spare ?m - main) (evaporation) (pond) (pond-size) (borehole-flow) (tariff) (cost))

  (:process transpire
    :parameters (?f - field)
    :precondition (not (damaged ?f))
    :effect (decrease (water ?f) (* #t (* (crop-factor ?f) (evaporation)))))

  (:process sprinkle
    :parameters (?f - field)
    :precondition (watering ?f)
    :effect (and (increase (water ?f) (* #t (/ (flow ?f) (* 10 (area ?f))))) (decrease (pond) (* #t (flow ?f)))))

  (:process refill
    :parameters ()
    :precondition (pumping)
    :effect (and (increase (pond) (* #t (borehole-flow))) (increase (cost) (* #t (* (tariff) (borehole-flow))))))

  (:event wilt
    :parameters (?f - field)
    :precondition (and (not (damaged ?f)) (< (water ?f) (wilting-point ?f)))
    :effect (damaged ?f))

  (:event waterlog
    :parameters (?f - field)
    :precondition (and (not (damaged ?f)) (> (water ?f) (saturation ?f)))
    :effect (damaged ?f))

  (:event drench-crew
    :parameters (?f - field)
    :precondition (and (not (damaged ?f)) (watering ?f) (crew-in ?f))
    :effect (damaged ?f))

  (:event run-dry
    :parameters ()
    :precondition (and (not (pond-fault)) (< (pond) 0))
    :effect (pond-fault))

  (:event float-switch
    :parameters ()
    :precondition (and (pumping) (>= (pond) (pond-size)))
    :effect (not (pumping)))

  (:action open-valve
    :parameters (?f - field ?m - main)
    :precondition (and (fed-by ?f ?m) (not (watering ?f)) (>= (spare ?m) (flow ?f)))
    :effect (and (watering ?f) (decrease (spare ?m) (flow ?f)) (increase (cost) 4)))

  (:action close-valve
    :parameters (?f - field ?m - main)
    :precondition (and (fed-by ?f ?m) (watering ?f))
    :effect (and (not (watering ?f)) (increase (spare ?m) (flow ?f))))

  (:action start-pump
    :parameters ()
    :precondition (and (not (pumping)) (< (pond) (pond-size)))
    :effect (and (pumping) (increase (cost) 6)))

  (:action stop-pump
    :parameters ()
    :precondition (pumping)
    :effect (not (pumping)))

  (:action sign-off
    :parameters ()
    :precondition (and (spell-over) (not (pumping)) (not (signed-off)))
    :effect (signed-off)))
