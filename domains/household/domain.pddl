; Collecting things in a room. The room's cells are no part of the task: walking is one action, whose length an
; external function gives.
(define (domain household)
  (:requirements :typing :fluents :negative-preconditions)
  (:types place - object thing - place)
  (:predicates (at ?p - place) (lies ?t - thing) (carrying ?t - thing) (brought ?t - thing) (just-walked))
  (:functions (distance ?from ?to - place) (weight ?t - thing) (room-left) (total-cost))

  (:action walk
    :parameters (?from - place ?to - thing)
    :precondition (and (at ?from) (lies ?to) (not (just-walked)) (<= (weight ?to) (room-left)))
    :effect (and (not (at ?from)) (at ?to) (just-walked) (increase (total-cost) (distance ?from ?to))))

  (:action pick-up
    :parameters (?t - thing)
    :precondition (and (at ?t) (lies ?t) (not (brought ?t)) (<= (weight ?t) (room-left)))
    :effect (and
      (not (lies ?t)) (carrying ?t) (not (just-walked)) (decrease (room-left) (weight ?t)) (increase (total-cost) 1)))

  ; Only what was carried from the start is ever worth putting down, and then it stays down.
  (:action put-down
    :parameters (?t - thing)
    :precondition (and (carrying ?t) (brought ?t))
    :effect (and (not (carrying ?t)) (increase (room-left) (weight ?t)) (increase (total-cost) 1))))
