; Green tea wants water that has boiled and then cooled to about 80 degrees.
; It shows processes whose rates add up, an event, and a window that opens between two steps.
(define (domain kettle)
  (:requirements :fluents :time :negative-preconditions)
  (:predicates (filled) (switched-on) (boiled) (tea-made))
  (:functions (temperature) (room-temperature) (heating-rate) (loss-rate))

  (:action fill
    :parameters ()
    :precondition (not (filled))
    :effect (and (filled) (assign (temperature) 12)))

  (:action switch-on
    :parameters ()
    :precondition (and (filled) (not (switched-on)) (not (boiled)))
    :effect (and (switched-on)))

  (:process heat
    :parameters ()
    :precondition (switched-on)
    :effect (and (increase (temperature) (* #t (heating-rate)))))

  ; Newton's law of cooling.
  (:process lose-heat
    :parameters ()
    :precondition (filled)
    :effect (and (decrease (temperature) (* #t (* (loss-rate) (- (temperature) (room-temperature)))))))

  (:event click-off
    :parameters ()
    :precondition (and (switched-on) (>= (temperature) 100))
    :effect (and (not (switched-on)) (boiled)))

  (:action pour
    :parameters ()
    :precondition (and (boiled) (>= (temperature) 79.9) (<= (temperature) 80))
    :effect (and (tea-made))))
