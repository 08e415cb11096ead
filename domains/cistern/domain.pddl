; A cistern that is filled from a tap. The real one has a crack, which this model lacks: skua fit finds it in log.csv.
(define (domain cistern)
  (:requirements :fluents :time :negative-preconditions)
  (:predicates (running))
  (:functions (level) (inflow))

  (:action open-tap
    :parameters ()
    :precondition (not (running))
    :effect (running))

  (:action close-tap
    :parameters ()
    :precondition (running)
    :effect (not (running)))

  (:process fill
    :parameters ()
    :precondition (running)
    :effect (increase (level) (* #t (inflow)))))
