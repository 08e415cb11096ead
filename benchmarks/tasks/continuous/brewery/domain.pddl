; A brewery. One electric boiler's steam is divided among the kettles that are heating, at a tariff that changes.
; The problem's constraints limit how long a kettle stays soiled and how long beer stays on its yeast.
; Time is in hours, temperature in degrees Celsius, extract in degrees Plato, power in kilowatts, money in euros.
(define (domain brewery)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities
                 :timed-initial-literals :negative-preconditions :universal-preconditions :constraints :time)
  (:types brew vessel - object
          kettle fermenter - vessel)
  (:predicates
    (planned ?b - brew) (in ?b - brew ?v - vessel) (boiled ?b - brew)
    (fermenting ?b - brew) (fermented ?b - brew) (kegged ?b - brew)
    (clean ?v - vessel) (soiled ?v - vessel) (unattended ?k - kettle)
    (chiller-free) (rinser-free) (line-free) (day-shift))
  (:functions
    (wort ?k - kettle)                ; its temperature
    (heat-capacity ?k - kettle) (boil-time ?b - brew)
    (extract ?b - brew) (limit-extract ?b - brew) (vigour ?b - brew)
    (boiler) (valves-open) (tariff) (cost))

  (:process ferment
    :parameters (?b - brew)
    :precondition (fermenting ?b)
    :effect (and (decrease (extract ?b) (* #t (* (vigour ?b) (- (extract ?b) (limit-extract ?b)))))
                 (increase (cost) (* #t (* 2 (tariff))))))

  (:event attenuate
    :parameters (?b - brew)
    :precondition (and (fermenting ?b) (<= (extract ?b) (+ (limit-extract ?b) 0.5)))
    :effect (and (not (fermenting ?b)) (fermented ?b)))

  (:process stand
    :parameters (?b - brew ?k - kettle)
    :precondition (and (in ?b ?k) (unattended ?k))
    :effect (decrease (wort ?k) (* #t (* 0.05 (- (wort ?k) 18)))))

  (:durative-action mash
    :parameters (?b - brew ?k - kettle)
    :duration (= ?duration 2)
    :condition (and (at start (planned ?b)) (at start (clean ?k)) (at start (day-shift)))
    :effect (and (at start (not (planned ?b))) (at start (not (clean ?k)))
                 (at end (in ?b ?k)) (at end (assign (wort ?k) 72))))

  (:durative-action heat
    :parameters (?b - brew ?k - kettle)
    :duration (and (>= ?duration 0.1) (<= ?duration 4))
    :condition (and (at start (in ?b ?k)) (at start (unattended ?k)) (over all (<= (wort ?k) 100)))
    :effect (and (at start (not (unattended ?k))) (at start (increase (valves-open) 1))
                 (increase (wort ?k) (* #t (/ (boiler) (* (valves-open) (heat-capacity ?k)))))
                 (increase (cost) (* #t (/ (* (boiler) (tariff)) (valves-open))))
                 (at end (decrease (valves-open) 1)) (at end (unattended ?k))))

  ; A kettle's own element holds the boil.
  (:durative-action boil
    :parameters (?b - brew ?k - kettle)
    :duration (= ?duration (boil-time ?b))
    :condition (and (at start (in ?b ?k)) (at start (unattended ?k)) (at start (>= (wort ?k) 98)))
    :effect (and (at start (not (unattended ?k)))
                 (increase (cost) (* #t (* 90 (tariff))))
                 (at end (boiled ?b)) (at end (unattended ?k))))

  ; Wort that has fallen below 80 degrees is no longer sterile.
  (:durative-action knock-out
    :parameters (?b - brew ?k - kettle ?f - fermenter)
    :duration (= ?duration 1)
    :condition (and (at start (in ?b ?k)) (at start (boiled ?b)) (at start (unattended ?k)) (at start (>= (wort ?k) 80))
                    (at start (clean ?f)) (at start (chiller-free)))
    :effect (and (at start (not (in ?b ?k))) (at start (not (clean ?f))) (at start (not (chiller-free)))
                 (increase (cost) (* #t (* 60 (tariff))))
                 (at end (in ?b ?f)) (at end (fermenting ?b)) (at end (soiled ?k)) (at end (chiller-free))))

  (:durative-action keg
    :parameters (?b - brew ?f - fermenter)
    :duration (= ?duration 3)
    :condition (and (at start (in ?b ?f)) (at start (fermented ?b)) (at start (line-free)) (over all (day-shift)))
    :effect (and (at start (not (in ?b ?f))) (at start (not (line-free)))
                 (at end (kegged ?b)) (at end (soiled ?f)) (at end (line-free))))

  (:durative-action rinse
    :parameters (?v - vessel)
    :duration (= ?duration 1)
    :condition (and (at start (soiled ?v)) (at start (rinser-free)))
    :effect (and (at start (not (soiled ?v))) (at start (not (rinser-free)))
                 (at end (clean ?v)) (at end (rinser-free)))))
