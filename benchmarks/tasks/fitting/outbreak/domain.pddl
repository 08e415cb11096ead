; An infection spreads through a town, whose schools close and open again as the cases rise and fall. Days, and shares of the people.
(define (domain outbreak)
  (:requirements :fluents :time :negative-preconditions :durative-actions :continuous-effects)
  (:predicates (closed))
  (:functions (susceptible) (ill) (contact) (school-contact) (recovery) (close-at) (open-at) (vaccination))

  (:durative-action vaccinate
    :parameters ()
    :duration (= ?duration 30)
    :condition (and)
    :effect (decrease (susceptible) (* #t (* (vaccination) (susceptible)))))

  (:process spread
    :parameters ()
    :precondition (and)
    :effect (and (decrease (susceptible) (* #t (* (contact) (susceptible) (ill))))
                 (increase (ill) (* #t (* (ill) (- (* (contact) (susceptible)) (recovery)))))))

  (:process spread-at-school
    :parameters ()
    :precondition (not (closed))
    :effect (and (decrease (susceptible) (* #t (* (school-contact) (susceptible) (ill))))
                 (increase (ill) (* #t (* (school-contact) (susceptible) (ill))))))

  (:event close :parameters () :precondition (and (not (closed)) (>= (ill) (close-at))) :effect (closed))
  (:event open :parameters () :precondition (and (closed) (<= (ill) (open-at))) :effect (not (closed))))
