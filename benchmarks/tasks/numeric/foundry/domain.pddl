; A barge links islands with pits, kilns and workshops. Picks wear out, and new ones are forged from the iron that they dig.
(define (domain foundry)
  (:requirements :typing :numeric-fluents)
  (:types island good)
  (:constants clay coal ore brick iron gear engine - good)
  (:predicates (moored ?i - island) (channel ?a ?b - island) (seam ?g - good ?i - island) (kiln ?i - island)
               (furnace ?i - island) (workshop ?i - island) (pumped ?i - island))
  (:functions (store ?g - good ?i - island) (aboard ?g - good) (room) (edge))
  (:action sail
    :parameters (?a ?b - island)
    :precondition (and (moored ?a) (channel ?a ?b))
    :effect (and (not (moored ?a)) (moored ?b)))
  (:action load
    :parameters (?g - good ?i - island)
    :precondition (and (moored ?i) (>= (store ?g ?i) 1) (>= (room) 1))
    :effect (and (decrease (store ?g ?i) 1) (increase (aboard ?g) 1) (decrease (room) 1)))
  (:action unload
    :parameters (?g - good ?i - island)
    :precondition (and (moored ?i) (>= (aboard ?g) 1))
    :effect (and (increase (store ?g ?i) 1) (decrease (aboard ?g) 1) (increase (room) 1)))
  (:action dig
    :parameters (?g - good ?i - island)
    :precondition (and (moored ?i) (seam ?g ?i) (>= (edge) 1))
    :effect (and (increase (store ?g ?i) 1) (decrease (edge) 1)))
  (:action fire-bricks
    :parameters (?i - island)
    :precondition (and (kiln ?i) (>= (store clay ?i) 2) (>= (store coal ?i) 1))
    :effect (and (decrease (store clay ?i) 2) (decrease (store coal ?i) 1) (increase (store brick ?i) 3)))
  (:action build-furnace
    :parameters (?i - island)
    :precondition (>= (store brick ?i) 5)
    :effect (and (decrease (store brick ?i) 5) (furnace ?i)))
  (:action smelt
    :parameters (?i - island)
    :precondition (and (furnace ?i) (>= (store ore ?i) 2) (>= (store coal ?i) 1))
    :effect (and (decrease (store ore ?i) 2) (decrease (store coal ?i) 1) (increase (store iron ?i) 2)))
  (:action forge-pick
    :parameters (?i - island)
    :precondition (and (moored ?i) (workshop ?i) (>= (store iron ?i) 1))
    :effect (and (decrease (store iron ?i) 1) (increase (edge) 25)))
  (:action cut-gear
    :parameters (?i - island)
    :precondition (and (workshop ?i) (>= (store iron ?i) 1))
    :effect (and (decrease (store iron ?i) 1) (increase (store gear ?i) 1)))
  (:action assemble
    :parameters (?i - island)
    :precondition (and (workshop ?i) (>= (store gear ?i) 3) (>= (store iron ?i) 2))
    :effect (and (decrease (store gear ?i) 3) (decrease (store iron ?i) 2) (increase (store engine ?i) 1)))
  (:action install-pump
    :parameters (?i - island)
    :precondition (and (>= (store engine ?i) 1) (>= (store brick ?i) 2))
    :effect (and (decrease (store engine ?i) 1) (decrease (store brick ?i) 2) (pumped ?i))))
