; A laundry runs its loads when electricity is cheap. The loads, the machines and the prices are in CSV files:
; docs/data.md has the command.
(define (domain laundry)
  (:requirements :typing :fluents :durative-actions :continuous-effects :time :universal-preconditions)
  (:types load machine)
  (:predicates (dirty ?l - load) (clean ?l - load) (free ?m - machine))
  (:functions (hours ?l - load ?m - machine) ; None if the machine cannot take the load.
              (due ?l - load)
              (power ?m - machine)           ; kW
              (price ?t - number)            ; Cents for a kWh, by the hour of the day.
              (clock) (cost))

  (:process tick
    :parameters ()
    :precondition (and)
    :effect (increase (clock) (* #t 1)))

  (:durative-action wash
    :parameters (?l - load ?m - machine)
    :duration (= ?duration (hours ?l ?m))
    :condition (and (at start (dirty ?l)) (at start (free ?m)) (at end (<= (clock) (due ?l))))
    :effect (and (at start (not (dirty ?l))) (at start (not (free ?m)))
                 (increase (cost) (* #t (* (power ?m) (price (clock)))))
                 (at end (clean ?l)) (at end (free ?m)))))
