; A duel. The agent attacks only with enough health and ammunition, and otherwise keeps out of the way.
(define (domain arena)
  (:requirements :typing :fluents :negative-preconditions)
  (:types place)
  (:predicates
    (at ?p - place) (health-at ?p - place) (ammo-at ?p - place) (enemy-expected ?p - place) (hideout ?p - place)
    (just-moved) (attacked) (eluded))
  (:functions
    (distance ?from ?to - place) (health) (ammo) (health-needed) (ammo-needed) (health-bonus) (ammo-bonus)
    (total-cost))

  (:action move
    :parameters (?from ?to - place)
    :precondition (and (at ?from) (not (at ?to)) (not (just-moved)))
    :effect (and (not (at ?from)) (at ?to) (just-moved) (increase (total-cost) (distance ?from ?to))))

  (:action pick-health
    :parameters (?p - place)
    :precondition (and (at ?p) (health-at ?p))
    :effect (and (not (health-at ?p)) (not (just-moved)) (increase (health) (health-bonus))))

  (:action pick-ammo
    :parameters (?p - place)
    :precondition (and (at ?p) (ammo-at ?p))
    :effect (and (not (ammo-at ?p)) (not (just-moved)) (increase (ammo) (ammo-bonus))))

  (:action attack
    :parameters (?p - place)
    :precondition (and (at ?p) (enemy-expected ?p) (>= (health) (health-needed)) (>= (ammo) (ammo-needed)))
    :effect (attacked))

  (:action elude
    :parameters (?p - place)
    :precondition (and (at ?p) (hideout ?p))
    :effect (eluded)))
