; A milling machine holds a few tools at a time. Each part needs three, and each tool takes its own time to mount.
(define (domain magazine)
  (:requirements :typing :action-costs)
  (:types slot tool part)
  (:predicates (vacant ?s - slot) (holds ?s - slot ?t - tool) (shelved ?t - tool) (mounted ?t - tool)
               (needs ?p - part ?first ?second ?third - tool) (milled ?p - part))
  (:functions (mounting-time ?t - tool) (total-cost))

  (:action mount
    :parameters (?t - tool ?s - slot)
    :precondition (and (shelved ?t) (vacant ?s))
    :effect (and (not (shelved ?t)) (not (vacant ?s)) (holds ?s ?t) (mounted ?t)
                 (increase (total-cost) (mounting-time ?t))))

  (:action shelve
    :parameters (?t - tool ?s - slot)
    :precondition (holds ?s ?t)
    :effect (and (not (holds ?s ?t)) (not (mounted ?t)) (shelved ?t) (vacant ?s) (increase (total-cost) 1)))

  (:action mill
    :parameters (?p - part ?first ?second ?third - tool)
    :precondition (and (needs ?p ?first ?second ?third) (mounted ?first) (mounted ?second) (mounted ?third))
    :effect (and (milled ?p) (increase (total-cost) 2))))
